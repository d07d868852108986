"""The self-test's round trip: example patients go into a temporary workspace, and must come back unchanged."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from datetime import datetime, time
from functools import partial
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import NamedTuple

from criteria.base.messages import joined, tr, trn
from criteria.base.statuses import SCREENING, Verdict
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment, assess
from criteria.results.examples import read_examples
from screener.accounts.context import system_clock
from screener.base.errors import DamagedFile, WrongPassword
from screener.record.frozen import FrozenAssessment
from screener.record.terms import DocumentKind, Outcome
from screener.reports.document import Document
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import signed_summary, stamp_of
from screener.selftest.checks import Check, CheckResult, Unmet, checked, expect
from screener.store import layout, schema
from screener.store.database import Database
from screener.store.keys import new_key
from screener.workspace import Workspace

LOGIN = "selftest"
PATIENT = "Zoë Synthetic & <Example>"
# This byte is in the database's second page, which is always in use, so damage to it must be noticed.
DAMAGED_BYTE = 6000
DARKEST_GREY = 32


class StoredExample(NamedTuple):
    expected: Assessment
    attempt_id: int
    decision_id: int
    signed: FrozenAssessment


class RoundTrip:
    _workspace: Workspace
    _folder: Path

    def __init__(self, protocols: Sequence[Protocol]) -> None:
        self.summaries: dict[str, Document] = {}
        self._protocols = protocols
        self._password = token_hex(16)
        self._now = system_clock()
        self._stored: list[StoredExample] = []
        self._documents: dict[int, bytes] = {}
        self._cleanup = ExitStack()

    def steps(self) -> dict[str, Callable[[], str]]:
        return {
            tr("Set up a temporary workspace"): self._set_up,
            tr("Store and sign a patient in each trial"): self._store,
            tr("Attach and draw source documents"): self._attach,
            tr("The files are encrypted"): self._look_for_plain_text,
            tr("A wrong password is refused"): self._try_wrong_password,
            tr("What was stored comes back"): self._read_back,
            tr("A correction supersedes a signature"): self._correct,
            tr("The audit trail verifies"): self._verify,
            tr("A backup can be restored"): self._back_up_and_restore,
            tr("A damaged file is noticed"): self._damage,
            tr("The upgrade scripts run"): self._migrate,
        }

    def checks(self) -> Iterator[Check]:
        """Each step builds on those before it, so none runs after a failure. Closing this removes the workspace."""
        with self._cleanup:
            has_failed = False
            for name, step in self.steps().items():
                not_run = Check(name, CheckResult.FAILED, tr("Not run, because an earlier step failed."))
                check = not_run if has_failed else checked(name, step)
                has_failed = check.result is CheckResult.FAILED
                yield check

    def _clock(self) -> datetime:
        return self._now

    def _open(self, name: str = "workspace", password: str = "") -> Workspace:
        opened = Workspace.open(self._folder / name, LOGIN, password or self._password, clock=self._clock)
        return self._cleanup.enter_context(opened)

    def _set_up(self) -> str:
        temporary = TemporaryDirectory(prefix="screener-selftest-", ignore_cleanup_errors=True)
        self._folder = Path(self._cleanup.enter_context(temporary))
        self._examples = sorted(map(_eligible_example, self._protocols), key=lambda example: example.case.as_of)
        self._go_to_day_of(self._examples[0])
        name = tr("Self-test")
        workspace, _ = Workspace.set_up(
            self._folder / "workspace", site=name, name=name, login=LOGIN, password=self._password, clock=self._clock
        )
        self._workspace = self._cleanup.enter_context(workspace)
        return tr("With the same keys and ciphers as a site's own.")

    def _go_to_day_of(self, example: Assessment) -> None:
        """An example is eligible only around its own date, so the workspace's clock is set to that day."""
        self._now = datetime.combine(example.case.as_of, time(12), self._now.tzinfo)

    def _store(self) -> str:
        workspace = self._workspace
        for example in self._examples:
            self._go_to_day_of(example)
            case = example.case
            attempt_id = workspace.candidates.open_from_case(case, name=PATIENT, consent_form_version="1").attempt_id
            decision_id = workspace.decisions.sign(attempt_id, case.checkpoint, Outcome.ELIGIBLE, self._password)
            signed = workspace.decisions.frozen(attempt_id, decision_id)
            self._stored.append(StoredExample(example, attempt_id, decision_id, signed))
        return tr("Signed as eligible: {numbers}.", numbers=", ".join(each.signed.number for each in self._stored))

    def _attach(self) -> str:
        # The imports happen during the check, so that if a library cannot be loaded, the report says so.
        from PIL import Image

        from screener.documents.rendering import render_page

        documents, attempt_id = self._workspace.documents, self._stored[0].attempt_id
        for file_format in ("PDF", "PNG", "JPEG", "TIFF", "BMP", "WEBP"):
            Image.new("RGB", (60, 80), "black").save(saved := BytesIO(), file_format)
            number = documents.attach(attempt_id, PATIENT, saved.getvalue(), DocumentKind.OTHER, self._workspace.today)
            self._documents[number] = saved.getvalue()
            pixels = render_page(documents.read(attempt_id, number), 1, 60).pixels
            is_black = pixels[len(pixels) // 2] < DARKEST_GREY
            expect(is_black, tr("A {format} file was drawn wrongly.", format=file_format))
        return tr("A PDF, and a picture of each kind.")

    def _look_for_plain_text(self) -> str:
        self._workspace.close()
        secrets = [
            "SQLite format",
            "/MediaBox",
            PATIENT,
            self._password,
            *(each.signed.number for each in self._stored),
        ]
        for file in filter(Path.is_file, self._folder.rglob("*")):
            content = file.read_bytes()
            is_readable = any(secret.encode() in content for secret in secrets)
            expect(not is_readable, tr("{file} can be read without a password.", file=file.name))
        return tr("No name, screening number, document or password can be read in them.")

    def _try_wrong_password(self) -> str:
        try:
            self._open(password=token_hex(16))
        except WrongPassword:
            return tr("The workspace stayed closed.")
        raise Unmet(tr("The workspace opened."))

    def _read_back(self) -> str:
        workspace = self._workspace = self._open()
        for expected, attempt_id, decision_id, _ in self._stored:
            view = workspace.candidates.view(attempt_id)
            found = view.assessment(expected.case.checkpoint, expected.case.as_of)
            is_same = view.name == PATIENT and _statuses(found) == _statuses(expected)
            expect(is_same, tr("{number} differs from the example that was stored.", number=view.number))
            summary = signed_summary(workspace, view, decision_id)
            self.summaries[view.protocol.id] = summary_document(summary, Copy.SITE, stamp_of(workspace))
        self._expect_signed_content(workspace)
        count = sum(len(each.expected.criteria) for each in self._stored)
        return trn(
            "After closing and reopening, {count} criterion has the example's status.",
            "After closing and reopening, all {count} criteria have the examples' statuses.",
            count,
        )

    def _expect_signed_content(self, workspace: Workspace) -> None:
        for _, attempt_id, decision_id, signed in self._stored:
            found = workspace.decisions.frozen(attempt_id, decision_id)
            expect(found == signed, tr("What was signed for {number} has changed.", number=signed.number))
        for number, data in self._documents.items():
            expect(workspace.documents.read(self._stored[0].attempt_id, number) == data, tr("A document has changed."))

    def _correct(self) -> str:
        attempt_id, reason = self._stored[-1].attempt_id, tr("Withdrawn by the self-test")
        view = partial(self._workspace.candidates.view, attempt_id)
        read = {each.fact.key for result in self._stored[-1].expected.criteria for each in result.evidence}
        entry = next(entry for entry in view().entries if entry.key in read)
        self._workspace.facts.withdraw(attempt_id, entry.id, reason)
        expect(view().decisions[-1].is_superseded, tr("The signature still stands."))
        history = self._workspace.audit.history(attempt_id, entry.key)
        expect(any(line.reason == reason and line.old for line in history), tr("The audit trail lacks the change."))
        self._expect_signed_content(self._workspace)
        return tr("The old value and the reason are in the audit trail, and what was signed is kept.")

    def _verify(self) -> str:
        found = self._workspace.backups.verify()
        expect(found.is_clean, str(joined("space", (problem.message for problem in found.problems))))
        expect(found.signatures_checked >= len(self._stored), tr("A signature was not checked."))
        return tr(
            "Rows: {rows}; signatures: {signatures}.", rows=found.rows_checked, signatures=found.signatures_checked
        )

    def _back_up_and_restore(self) -> str:
        file = self._workspace.backups.back_up(self._folder / "copy.backup").path
        found = Workspace.restore(
            file, self._folder / "restored", login=LOGIN, secret=self._password, clock=self._clock
        )
        expect(found.is_clean, str(joined("space", (problem.message for problem in found.problems))))
        with self._open("restored") as restored:
            self._expect_signed_content(restored)
        return tr("The copy verifies, and holds what was signed.")

    def _damage(self) -> str:
        file = self._folder / "restored" / layout.DATABASE
        content = bytearray(file.read_bytes())
        content[DAMAGED_BYTE] ^= 1
        file.write_bytes(content)
        try:
            self._open("restored").backups.verify()
        except DamagedFile:
            return tr("One bit of the restored copy was changed, and it was reported as damaged.")
        raise Unmet(tr("A changed file was taken as sound."))

    def _migrate(self) -> str:
        """A new workspace is made without the upgrade scripts, so a missing one would go unnoticed until an upgrade."""
        (self._folder / layout.DATABASE).touch()
        with closing(Database(self._folder, new_key())) as database:
            with database.writing() as transaction:
                schema.run_migrations(transaction.connection)
            with database.reading() as transaction:
                expect(transaction.head().id == 0, tr("The new audit trail is not empty."))
        return tr("They build the tables in an empty database.")


def _eligible_example(protocol: Protocol) -> Assessment:
    for example in read_examples(protocol):
        assessment = assess(example.case)
        if assessment.verdict is Verdict.ELIGIBLE and example.case.checkpoint == SCREENING:
            return assessment
    raise Unmet(tr("{protocol} has no example that is eligible at screening.", protocol=protocol.id))


def _statuses(assessment: Assessment) -> dict[str, str]:
    return {result.code: result.status for result in assessment.criteria}
