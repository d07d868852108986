"""What a section will hold, and how far it has got. Neither needs its widgets, which are slow to make."""

from collections.abc import Collection
from dataclasses import dataclass

from criteria.base.messages import tr
from criteria.base.statuses import Status
from criteria.cases.sheets import Sheet
from ui.kit.theme import Tone, tone_of_status
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.section_list import Completion


@dataclass(frozen=True)
class Outline:
    title: str
    keys: tuple[str, ...]

    def progress(self, record: OpenRecord) -> Completion:
        """By the record alone: until the section is built, nothing can have been typed in it."""
        needed = [key for key in self.keys if key in record.needed]
        answered = [key for key in self.keys if record.is_answered(key)]
        return progress_of(record, self.keys, needed, answered, self._sheet_tally(record))

    def _sheet_tally(self, record: OpenRecord) -> str:
        for fact in filter(None, map(record.protocol.catalog.facts.get, self.keys)):
            if fact.type == "score":
                sheet = next((each.item.value for each in record.entries(fact) if record.counts(each.item)), None)
                answered = len(sheet.present) + len(sheet.absent) if isinstance(sheet, Sheet) else 0
                return f"{answered}/{len(fact.items)}"
        return ""


def progress_of(
    record: OpenRecord, keys: Collection[str], needed: Collection[str], answered: Collection[str], sheet_tally: str
) -> Completion:
    done = len(set(answered) - set(needed))
    tally = sheet_tally or (f"{done}/{done + len(needed)}" if needed else "")
    for status, words in (
        (Status.FAIL, tr("A criterion fails on what is entered here")),
        (Status.WAIT, tr("A washout is not clear")),
    ):
        if not record.keys_behind(status).isdisjoint(keys):
            return Completion(tone_of_status(status), tally, words)
    if needed:
        return Completion(Tone.MISSING if done else None, tally, tr("{count} still needed", count=len(needed)))
    return Completion(Tone.GOOD if done else Tone.NEUTRAL, tally, tr("Nothing more is needed here"))
