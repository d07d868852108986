"""Every version of a trial's protocol and what each changed, and verifying, printing and exporting a version."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from criteria.authoring.comparison import compare
from criteria.base.dates import show_day
from criteria.base.messages import Message, data_text, joined, msg, tr, verbatim
from criteria.protocols.protocol import Protocol
from screener.accounts.roles import Permission
from screener.actions.protocols import VersionView, verification_meaning
from screener.reports.criteria_document import criteria_document
from screener.reports.document import Document, file_stem
from screener.reports.workspace_reports import stamp_of
from screener.store.saving import check_target, save_report
from screener.workspace import Workspace
from ui.kit.dialogs.form import FormDialog, ReasonDialog, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.protocols.rich_text import Reader, comparison, heading, paragraph, table
from ui.printing.preview import PreviewDialog, auditing
from ui.printing.save_dialog import SaveDialog


class VersionsTab(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._versions: list[VersionView] = []
        self._may_decide = False
        columns: list[Column[VersionView]] = [
            Column(tr("Version"), lambda each: each.protocol.version, strong=True),
            Column(tr("State"), lambda each: _state(each)[1], tone=lambda each: _state(each)[0]),
            Column(tr("Effective"), _effective, order=lambda each: self._versions.index(each), stretch=True),
        ]
        self.table = Table(tr("Versions"), columns, lambda each: each.protocol.digest)
        self.detail = Reader(tr("The chosen version"))
        self.export = Button(tr("Export…"), self._export)
        self.print_button = Button(tr("Print…"), lambda: preview_criteria(page, self._chosen.protocol, self._chosen))
        self.verify = Button(tr("Verify…"), lambda: VerifyDialog(self, page.workspace, self._chosen.protocol).open())
        self.withdraw = Button(tr("Withdraw…"), self._withdraw)
        left = column(
            (self.table, 1), row(self.export, self.print_button, self.verify, self.withdraw, None), spacing=10
        )
        self.setLayout(row((left, 2), (self.detail, 3), spacing=12))
        self.table.selected.connect(self._describe)

    @property
    def _chosen(self) -> VersionView:
        return self.table.current() or self._versions[-1]

    def load(self, versions: list[VersionView]) -> None:
        self._versions, self._may_decide = versions, self._page.workspace.user.may(Permission.DECIDE)
        self.table.set_rows(versions[::-1])
        if self.table.current() is None:
            self.table.selectRow(0)

    def _describe(self) -> None:
        version, protocol = self._chosen, self._chosen.protocol
        self.verify.setVisible(self._may_decide and version.is_ahead and not version.verified)
        self.withdraw.setVisible(self._may_decide and version.is_ahead)
        verified = version.verified
        parts = [
            heading(tr("Version {version}", version=protocol.version)),
            paragraph(tr("Activated by {name}: {reason}", name=version.activated_by, reason=version.reason))
            if version.activated_by
            else paragraph(tr("It came with Screener.")),
            paragraph(tr("Verified against {approved}: {who}.", approved=verified.approved, who=verified))
            if verified
            else paragraph(joined("space", [tr("Not verified."), data_text(protocol.provenance)]), "aside"),
        ]
        if position := self._versions.index(version):
            earlier = self._versions[position - 1].protocol
            parts += [paragraph(tr("Compared with version {version}", version=earlier.version), "caption")]
            parts += [comparison(compare(earlier, protocol))]
        if protocol.sources:
            sources = ((paragraph(name, "strong"), paragraph(text)) for name, text in protocol.sources.items())
            parts += [paragraph(tr("Sources"), "caption"), table((20, 80), sources)]
        self.detail.show_parts(*parts)

    def _export(self) -> None:
        protocol = self._chosen.protocol
        export_text(self._page, protocol.id, verbatim(f"{protocol.id} v{protocol.version}"), protocol.source)

    def _withdraw(self) -> None:
        protocol, amendments = self._chosen.protocol, self._page.workspace.amendments
        title = tr("Withdraw version {version}?", version=protocol.version)
        intro = tr("It will never take effect. Its text becomes the draft again, unless there is another.")
        ReasonDialog(self, title, tr("Withdraw"), intro, lambda why: amendments.withdraw(protocol.id, why)).open()


def _state(version: VersionView) -> tuple[Tone, str]:
    if version.is_in_force:
        return Tone.GOOD, tr("In force")
    return (Tone.WAIT, tr("To come")) if version.is_ahead else (Tone.NEUTRAL, tr("Replaced"))


def _effective(version: VersionView) -> str:
    return show_day(version.effective_on) if version.effective_on else tr("From the start")


class VerifyDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, protocol: Protocol) -> None:
        intro = tr(
            "Print the criteria and check them against the approved protocol first. Once you sign, new summaries say "
            "that the site has verified version {version} of {id}.",
            version=protocol.version,
            id=protocol.id,
        )
        super().__init__(parent, tr("Verify these criteria"), tr("Sign"), intro, width=600)
        self._workspace, self._protocol = workspace, protocol
        self.approved = TextField(tr("Approved protocol"))
        self.password = TextField(tr("Password"), tr("Sign as {name}", name=workspace.user.name), secret=True)
        self.form.add(self.approved, tr("Its number, version and date."))
        self.form.add(self.password)
        self.body.insertWidget(0, Label(f"“{verification_meaning()}”", "strong", wrap=True))

    def save(self) -> None:
        approved, password = required_text(self.approved), required_text(self.password)
        self.password.selectAll()
        sign = partial(self._workspace.protocols.verify, self._protocol.id, self._protocol.digest, approved, password)
        wait_for(self, tr("Signing"), sign)


def preview_criteria(page: Page, protocol: Protocol, version: VersionView | None) -> None:
    """`version` is None for a draft."""
    workspace = page.workspace

    def make() -> Document:
        if protocol.id not in workspace.protocols.all():
            return criteria_document(protocol, stamp_of(workspace))
        windows, settlements = workspace.protocols.windows(protocol.id), workspace.protocols.settlements(protocol.id)
        return criteria_document(protocol, stamp_of(workspace), version, windows, settlements)

    with page.message.reporting():
        PreviewDialog(page, tr("Eligibility criteria"), {"": make}, auditing(workspace, protocol_id=protocol.id)).open()


def export_text(page: Page, protocol_id: str, name: Message, text: str) -> None:
    def save(path: Path) -> None:
        with page.message.reporting():
            check_target(path, ".yaml")
            page.workspace.outputs.record_export(msg("Protocol file · {name}", name=name), protocol_id=protocol_id)
            save_report(path, ".yaml", text.encode())
            page.message.say(tr("Saved {file}", file=path), Tone.GOOD)

    SaveDialog(page, f"{file_stem(str(name))}.yaml", tr("Protocol file"), save).open()
