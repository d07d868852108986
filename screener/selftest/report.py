"""The self-test's report, for the site's validation file."""

import platform
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from criteria.base.messages import tr, trn
from criteria.protocols.protocol import Protocol
from screener.base import notices
from screener.base.edition import app_version
from screener.reports.document import Document, show_moment
from screener.reports.rendering import render
from screener.selftest.checks import Check, CheckResult


@dataclass(frozen=True)
class SelfTestReport:
    started: datetime
    protocols: Sequence[Protocol]
    checks: Sequence[Check]

    @property
    def title(self) -> str:
        return tr("Screener self-test")

    @property
    def has_passed(self) -> bool:
        return not self._count(CheckResult.FAILED)

    @property
    def conclusion(self) -> str:
        failed, warned, count = self._count(CheckResult.FAILED), self._count(CheckResult.WARNING), len(self.checks)
        if failed:
            return trn(
                "Failed: {failed} of {count} check. Do not rely on this installation until the cause is mended.",
                "Failed: {failed} of {count} checks. Do not rely on this installation until the cause is mended.",
                count,
                failed=failed,
            )
        if warned:
            return trn(
                "The {count} check did not fail. Warnings: {warned}.",
                "None of the {count} checks failed. Warnings: {warned}.",
                count,
                warned=warned,
            )
        return trn("The {count} check passed.", "All {count} checks passed.", count)

    @property
    def scope(self) -> str:
        return tr(
            "This tests the software on this computer, with synthetic patients and the protocols that come with it. "
            "It opens no workspace of the site's, sends nothing to a printer, and is no clinical validation of the "
            "criteria."
        )

    @property
    def installation(self) -> dict[str, str]:
        return {
            tr("Run on"): show_moment(self.started),
            tr("Screener"): app_version(),
            tr("Computer"): platform.node(),
            tr("System"): platform.platform(),
            tr("Python"): platform.python_version(),
            tr("Libraries"): ", ".join(f"{each.name} {each.version}" for each in notices.libraries()),
        }

    @property
    def protocol_lines(self) -> dict[str, str]:
        """By id, each protocol's description, and on a second line its hash."""
        return {each.id: f"{_described(each)}\nSHA-256 {each.digest}" for each in self.protocols}

    def document(self) -> Document:
        return Document(
            title=self.title,
            subtitle=f"{platform.node()} · {show_moment(self.started)}",
            mark=tr("PASSED") if self.has_passed else tr("FAILED"),
            html=render("selftest.html", report=self),
            file_name=f"screener-selftest-{self.started.date().isoformat()}",
        )

    def _count(self, result: CheckResult) -> int:
        return sum(check.result is result for check in self.checks)


def _described(protocol: Protocol) -> str:
    return tr(
        "{title}, version {version}; catalog {catalog}",
        title=protocol.short_title,
        version=protocol.version,
        catalog=protocol.catalog.version,
    )
