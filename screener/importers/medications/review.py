"""What saving a list would do: each line read as an order, and compared with the record and with the lines above it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum, auto
from functools import lru_cache

from criteria.base.date_text import is_unknown_date, read_date
from criteria.base.errors import InputError, quoted
from criteria.base.messages import listed, tr
from criteria.base.ranges import ABOVE_ZERO
from criteria.base.text import NO_ANSWER, folded
from criteria.cases.medications import ONGOING_WORDS, Medication
from criteria.cases.prescribing.orders import Order, read_order
from criteria.catalog.catalog import Catalog
from criteria.evaluation.courses import Course, course_of, overlaps
from criteria.results.cautions import medication_caution
from criteria.wording.phrases import row_text
from screener.importers.medications.lines import ONGOING, ListLine

_LINES_REMEMBERED = 2000


class LineState(IntEnum):
    """In the order in which they need the user. The first two keep the list from being saved."""

    REFUSED = auto()
    IN_DOUBT = auto()
    CAUTION = auto()
    NEW = auto()
    PRESENT = auto()
    LEFT_OUT = auto()


@dataclass(frozen=True)
class ReviewedLine:
    line: ListLine
    rows: tuple[Medication, ...] = ()
    new: tuple[Medication, ...] = ()  # Those of its rows that saving adds.
    unread: tuple[tuple[int, int], ...] = ()
    error: str = ""
    doubts: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    unknown_name: str = ""  # Of a drug that is not recognized.
    nearest: tuple[str, ...] = ()
    may_go_on: bool = False  # It has no last dose, and nothing in the list suggests that it has ended.

    @property
    def state(self) -> LineState:
        if self.line.is_left_out:
            return LineState.LEFT_OUT
        if self.error:
            return LineState.REFUSED
        if self.doubts and not self.line.is_checked:
            return LineState.IN_DOUBT
        return LineState.PRESENT if not self.new else LineState.CAUTION if self.cautions else LineState.NEW

    @property
    def lacks_start(self) -> bool:
        return bool(self.new) and self.rows[0].start is None

    @property
    def lacks_stop(self) -> bool:
        """A single dose has no need of one."""
        return bool(self.new) and not (self.rows[-1].stop or self.rows[-1].ongoing or self.rows[-1].schedule.is_once)

    @property
    def may_be_ongoing(self) -> bool:
        return self.lacks_stop and self.may_go_on


class ListReviewer:
    """It remembers how each line reads, so that reviewing the list again after a keystroke is quick."""

    def __init__(self, catalog: Catalog, today: date) -> None:
        self.catalog, self.today = catalog, today
        self._read = lru_cache(_LINES_REMEMBERED)(self._read_afresh)
        self._nearest = lru_cache(_LINES_REMEMBERED)(catalog.drugs.nearest)

    def review(self, lines: Sequence[ListLine], on_record: Sequence[Medication]) -> list[ReviewedLine]:
        unclaimed = list(on_record)
        # The rows so far, by drug, each with the number of its line. That is None for a row on record.
        earlier: dict[str, list[tuple[Medication, int | None]]] = {}
        for row in on_record:
            earlier.setdefault(row.identity, []).append((row, None))
        reviewed = []
        for line in lines:
            read = ReviewedLine(line) if line.is_left_out else self._read(line)
            new, doubts, cautions = [], [each.text for each in line.doubts], list(read.cautions)
            for row in read.rows:
                # Words that are not understood may be news, unless the row on record was read from the very same.
                alike = (old for old in unclaimed if not read.unread or old.as_written == row.as_written)
                if same := next((old for old in alike if _adds_nothing(row, old)), None):
                    unclaimed.remove(same)
                    if line.has_ended and same.ongoing:
                        doubts.append(tr("It may have ended, but is ongoing on the list. If it has, stop that row."))
                    continue
                new.append(row)
                doubts += self._repeats(row, earlier.get(row.identity, []))
                cautions += self._overlaps(row, earlier.get(row.identity, []))
            for row in new:
                earlier.setdefault(row.identity, []).append((row, line.number))
            doubts, cautions = list(dict.fromkeys(doubts)), list(dict.fromkeys(cautions if new else ()))
            reviewed.append(replace(read, new=tuple(new), doubts=tuple(doubts), cautions=tuple(cautions)))
        return reviewed

    def _read_afresh(self, line: ListLine) -> ReviewedLine:
        try:
            order = self._order(line)
        except InputError as error:
            return ReviewedLine(line, error=error.advice)
        # Reading the line as if it had other dates shows what its words allow. "x 5 days" rules out "ongoing".
        dated = line if order.rows[0].start else replace(line, start=self.today.isoformat())
        may_go_on = not (line.stop or line.has_ended or order.unread) and self._is_clear(replace(dated, stop=ONGOING))
        unknown = next((row for row in order.rows if row.drug is None), None)
        name = unknown.typed_name if unknown else ""
        # Putting one drug's name in place of words that name several would drop the others.
        is_one_drug = unknown and not unknown.possible_classes
        return ReviewedLine(
            line,
            order.rows,
            unread=order.unread,
            cautions=tuple(filter(None, self._cautions(order, dated))),
            unknown_name=name,
            nearest=tuple(self._nearest(name)) if is_one_drug else (),
            may_go_on=may_go_on,
        )

    def _order(self, line: ListLine) -> Order:
        remarks = {"indication": line.indication, "comment": line.comment, "source": line.source}
        given = {"start": self._iso(line.start), "stop": self._iso(line.stop), "class": line.drug_class, **remarks}
        return read_order(line.text, self.catalog, {key: text for key, text in given.items() if text}, self.today)

    def _is_clear(self, line: ListLine) -> bool:
        try:
            return not self._order(line).unread
        except InputError:
            return False

    def _cautions(self, order: Order, dated: ListLine) -> Iterator[str]:
        rows = order.rows
        if words := [quoted(order.text[start:end]) for start, end in order.unread]:
            if self._is_clear(dated):
                yield tr("Give its first dose, so that its steps can be dated. Until then its dose is unknown.")
            else:
                yield tr("Not understood: {words}. What this could change counts as unknown.", words=listed(words))
            # The row's own caution would name the words again.
            rows = tuple(map(without_unread, rows))
        yield from (own := [str(medication_caution(row, self.catalog)) for row in rows])
        if not (words or any(own)) and any(map(_lacks_dosing, rows)):
            yield tr("Its doses are added up, so rules will ask for its dose, frequency and route.")

    def _iso(self, text: str) -> str:
        """A date beside the words may be "t-3", which must not be stored as that."""
        is_a_word = folded(text) in NO_ANSWER or folded(text) in ONGOING_WORDS or is_unknown_date(text)
        return text if is_a_word else read_date(text, today=self.today).iso()

    def _repeats(self, row: Medication, others: list[tuple[Medication, int | None]]) -> Iterator[str]:
        """It may have been copied twice, or be the evening's dose after the morning's. Only the user knows."""
        for other, number in others:
            if _adds_nothing(row, other):
                if number is None:
                    yield tr("It may repeat a row on the list. Leave it out unless both are taken.")
                else:
                    yield tr("It repeats line {number}. Leave it out unless both are taken.", number=number)
                return

    def _overlaps(self, row: Medication, others: list[tuple[Medication, int | None]]) -> Iterator[str]:
        for other, number in others:
            if row.counts != other.counts or _adds_nothing(row, other):
                continue
            if any(overlaps((self._at_its_longest(row), self._at_its_longest(other)))):
                if number is None:
                    yield tr(
                        "It overlaps {row}. Both would count, unless you stop that row on the list.",
                        row=row_text(other, with_dose=True),
                    )
                else:
                    yield tr("It may overlap line {number}, and both would count.", number=number)
                return

    def _at_its_longest(self, row: Medication) -> Course:
        """A row with no last dose may still be taken."""
        course = course_of(row, self.today, self.today)
        return course._replace(earliest_stop=course.latest_stop, as_needed=False)


def without_unread(row: Medication) -> Medication:
    """For showing beside a line whose unread words are marked already."""
    return replace(row, unread_dose="", unread_route="", frequency="" if row.unread_frequency else row.frequency)


def _lacks_dosing(row: Medication) -> bool:
    return row.is_dosed and row.counts and (row.peak == ABOVE_ZERO or not (row.frequency and row.route))


def _adds_nothing(new: Medication, old: Medication) -> bool:
    """Whether `old` says all that `new` does. A line with no dates is an old row only if that is still taken."""
    if new.identity != old.identity or new.counts != old.counts or new.drug != old.drug:
        return False
    ends = [row.stop or (row.start if row.schedule.is_once else None) or row.ongoing for row in (new, old)]
    details = (
        (
            new.milligrams or folded(f"{new.dose_text} {new.unit}"),
            old.milligrams or folded(f"{old.dose_text} {old.unit}"),
        ),
        (new.frequency, old.frequency),
        (new.route or new.unread_route, old.route or old.unread_route),
        (new.start, old.start),
        ends,
    )
    is_same_amount = not new.milligrams or new.unit.endswith("/day") == old.unit.endswith("/day")
    may_be_a_new_course = not new.start and not ends[0] and ends[1] not in (True, False)
    return all(not own or own == theirs for own, theirs in details) and is_same_amount and not may_be_a_new_course
