"""What a signer should hear of: how the record has moved on from what they signed."""

from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from criteria.assessment import CriterionResult
from criteria.translation import tr
from criteria.values.date_text import read_date
from criteria.vocabulary import CHECKPOINTS, Status, milestone_label
from screener.record.dossier import Dossier
from screener.record.terms import AttemptStatus, EntryKind, Outcome
from screener.record.wording import entry_label
from screener.store.rows import DecisionRow, EntryRow, SnapshotRow
from screener.store.transaction import Transaction


class Alert(NamedTuple):
    cause: str  # Graver news has another cause, so that an open alert never hides it.
    message: str


def watched_decision(dossier: Dossier) -> DecisionRow | None:
    """The one furthest along the path, which is not the last signed if an earlier step was signed again."""
    furthest = next(filter(None, map(dossier.latest_decision, reversed(CHECKPOINTS))), None)
    return furthest if furthest and dossier.status is AttemptStatus.OPEN and dossier.stands(furthest) else None


class SinceSigning:
    def __init__(self, rows: Transaction, dossier: Dossier, decision: DecisionRow) -> None:
        self._rows, self._dossier, self._decision = rows, dossier, decision
        self._checkpoint = milestone_label(decision.checkpoint)

    def news_of(self, entry: EntryRow, today: date) -> Alert | None:
        decision, cause = self._decision, f"new:{self._decision.id}:{entry.kind}:{entry.key}"
        words = {"checkpoint": self._checkpoint, "label": entry_label(self._dossier.protocol, entry.kind, entry.key)}
        worse = [result for result in self._worse(today) if entry.key in result.reads]
        if codes := ", ".join(result.code for result in worse if result.status is not Status.MISSING):
            message = tr("{checkpoint}: “{label}” is new since signing, and bars {codes}.", codes=codes, **words)
            return Alert(f"{cause}:bars {codes}", message)
        if codes := ", ".join(result.code for result in worse if self._passed_without(entry, result.code, today)):
            message = tr("{checkpoint}: “{label}” is new since signing, and leaves {codes} open.", codes=codes, **words)
            return Alert(f"{cause}:opens {codes}", message)
        if entry.kind == EntryKind.MILESTONE and entry.key == decision.checkpoint != "screening":
            signed_for = self._signed["case"].get("dates", {}).get(entry.key, decision.as_of.isoformat())
            if entry.happened_on[:10] != signed_for[:10]:
                return Alert(cause, tr("{checkpoint} was signed for another date.", **words))
        return Alert(cause, tr("{checkpoint}: “{label}” is new since signing.", **words)) if entry.shared else None

    def unheard(self, today: date) -> Alert | None:
        """What came in while nobody was watching: before the decision was recorded, or while the attempt was closed."""
        codes = ", ".join(result.code for result in self._worse(today) if result.status is not Status.MISSING)
        message = tr("{checkpoint}: later entries bar {codes}.", checkpoint=self._checkpoint, codes=codes)
        return Alert(f"unheard:{self._decision.id}:{codes}", message) if codes else None

    def is_undone_by(self, entry: EntryRow) -> bool:
        """A drug signed as ongoing had stopped by then, and that matters: so it is a correction."""
        if entry.kind != EntryKind.MEDICATION or (stop := (entry.value or {}).get("stop", "ongoing")) == "ongoing":
            return False
        as_of, signed_ids = self._decision.as_of, self._decision.entry_ids
        signed = (row.value or {} for row in self._dossier.lineage(entry.id) if row.id in signed_ids)
        had_stopped = any(value.get("stop") == "ongoing" for value in signed) and read_date(stop).first < as_of
        return had_stopped and any(entry.key in result.reads for result in self._worse(as_of))

    @cached_property
    def _signed(self) -> dict[str, Any]:
        return self._rows.all(SnapshotRow, id=self._decision.snapshot_id)[0].content

    def _worse(self, day: date) -> list[CriterionResult]:
        if not Outcome(self._decision.outcome).goes_on:
            return []
        now = [
            each for each in self._dossier.assessment(self._decision.checkpoint, day).criteria if not each.status.passes
        ]
        then = {line["code"]: line["status"] for line in self._signed["snapshot"]["criteria"]} if now else {}
        return [result for result in now if result.status != then.get(result.code)]

    def _passed_without(self, entry: EntryRow, code: str, today: date) -> bool:
        """Or else it is missing only because its evidence has expired, which is no news."""
        before = replace(self._dossier, entries=tuple(row for row in self._dossier.entries if row.id != entry.id))
        results = before.assessment(self._decision.checkpoint, today).criteria
        return all(result.status.passes for result in results if result.code == code)
