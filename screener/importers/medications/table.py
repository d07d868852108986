"""Joins each row of a table of medications into one order, as a prescriber would have written it.

Every cell of a matched column ends up in the words, the dates or the remarks of the row, or else in a doubt.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from fractions import Fraction

from criteria.base.date_text import read_date
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import NO, NO_ANSWER, YES, folded, tidied
from criteria.cases.medications import ONGOING_WORDS, Medication, read_medication
from criteria.cases.prescribing.orders import read_order
from criteria.catalog.catalog import Catalog
from criteria.catalog.drugs import OTHER
from screener.importers.choices import Choices, Undecided
from screener.importers.medications.headings import heads_medications
from screener.importers.medications.lines import ONGOING, LineDoubt, OrderLine, may_bear_on_dosing
from screener.importers.tables.columns import DASHES, DateColumn, FileColumn, notes_on_numbers, number_columns
from screener.importers.tables.grid import FoundTable, GridLine

_TICKS = frozenset({"x", "✓", "✔", "√", "checked"})
_BLANKS = NO_ANSWER | DASHES | {"unchecked"}
_CURRENT = ONGOING_WORDS | {"active", "taking", "在用", "使用中", "服用中", "执行中"}
_ENDED = frozenset(
    {"stopped", "discontinued", "completed", "finished", "ended", "past", "inactive", "before"}
    | {"停用", "已停用", "停止", "已停止", "已停", "停药", "已停药", "已停嘱", "已完成", "已结束"}
)
_AN_AMOUNT = r"\d ?(?:(?:[mμu]|mc)?g|iu|units?)(?![a-z])|\d ?[毫微]?克"
_A_COUNT = r"(?<![a-z])(?:tab(?:let)?s?|cap(?:sule)?s?|pills?|vials?|amp(?:ou?le|ule)?s?|ml)(?![a-z])|[片粒支瓶袋]|毫升"
_HAS_AMOUNT, _HAS_COUNT = re.compile(_AN_AMOUNT), re.compile(_A_COUNT)
# A pharmacy adds the size of the pack to a strength, as in 5mg*100片/瓶.
_PACK = re.compile(r" ?[*x×] ?\d+ ?(?:[片粒支袋]|tab(?:let)?s?|cap(?:sule)?s?|[st])(?:/[盒瓶板袋])?$", re.IGNORECASE)


class MedicationTable:
    """`label` names the file, for rows that give no source of their own."""

    def __init__(
        self, table: FoundTable, columns: list[FileColumn], catalog: Catalog, choices: Choices, today: date, label: str
    ) -> None:
        self._table, self._catalog, self._today, self._label = table, catalog, today, label
        self._columns: dict[str, list[FileColumn]] = defaultdict(list)
        for column in columns:
            self._columns[column.target].append(column)
        self._dates = {
            each.place: DateColumn(each.heading, table.column(each.place), table.grid, choices, today)
            for each in columns
            if each.target in ("start", "stop")
        }
        numeric = (each.place for each in columns if each.target in ("dose", "daily_dose", "strength"))
        self._numbers = number_columns({place: table.column(place) for place in numeric}, table.grid, choices)
        self._doubts: list[LineDoubt] = []  # Those of the row that is being read.

    @property
    def notes(self) -> list[str]:
        return notes_on_numbers(self._table, self._numbers)

    def read(self, line: GridLine) -> OrderLine:
        """Raises Undecided if a date or a number can be read two ways."""
        whole, self._doubts = " ".join(filter(None, line.cells)), []
        if heads_medications(line.cells):
            if line is not self._table.lines[0]:
                cause = tr("A second table, with other headings, begins here.")
                raise InputError(cause, tr("Import one table at a time."), line=line.number)
            return OrderLine(line.number, whole, is_left_out=True, why_left_out=tr("It holds more headings."))
        if sum(map(bool, line.cells)) == 1 and len(self._table.headings) > 1:
            return OrderLine(line.number, whole, source=self._source(line))
        try:
            self._table.check_width(line)
        except InputError as error:
            error.line = line.number
            raise
        text, kept = self._words(line)
        rows = self._rows(text)
        self._check_doses(line, rows)
        remarks = [*self._all(line, "comment"), *kept]
        is_read_by_rules = any(row.sure_classes | row.possible_classes != {OTHER} for row in rows)
        for remark in remarks:
            if is_read_by_rules or may_bear_on_dosing(remark):
                self._doubt(tr("The table also says {text}, which may change the dose or the dates.", text=_whole(remark)))
        if (strength := self._amount(line, "strength")) and _PACK.sub("", strength) not in text:
            remarks.append(tr("Strength {strength}", strength=strength))
        if self._cell(line, "dose") and (daily := self._amount(line, "daily_dose")):
            remarks.append(tr("Daily dose {dose}", dose=daily))
        order = OrderLine(
            line.number,
            text,
            start=self._date(line, "start"),
            stop=self._date(line, "stop"),
            drug_class=self._class(line, rows, remarks),
            indication="; ".join(self._all(line, "indication")),
            source=self._source(line),
        )
        order = self._with_status(order, line, remarks)
        return replace(order, comment="; ".join(remarks), doubts=tuple(self._doubts))

    def _all(self, line: GridLine, target: str) -> list[str]:
        cells = (" ".join(line(column.place).split()) for column in self._columns[target])
        # U is a unit, though elsewhere it stands for "unknown".
        blanks = _BLANKS - {"u"} if target == "unit" else _BLANKS
        return list(dict.fromkeys(cell for cell in cells if folded(cell) not in blanks))

    def _cell(self, line: GridLine, target: str) -> str:
        return next(iter(self._all(line, target)), "")

    def _doubt(self, text: str, about: str = "") -> None:
        self._doubts.append(LineDoubt(text, about))

    def _source(self, line: GridLine) -> str:
        place = tr("{file}, line {number}", file=self._label, number=line.number) if self._label else ""
        return "; ".join(filter(None, (*self._all(line, "source"), place)))

    def _rows(self, text: str) -> tuple[Medication, ...]:
        try:
            return read_order(text, self._catalog, today=self._today).rows
        except InputError:
            return ()  # The preview says what is wrong with it.

    def _words(self, line: GridLine) -> tuple[str, list[str]]:
        """The order, and the cells that have no place in it."""
        drug, kept = self._drug(line)
        form, directions = self._cell(line, "form"), " ".join(self._all(line, "order"))
        dose = self._amount(line, "dose") or _per_day(self._amount(line, "daily_dose"))
        if _HAS_AMOUNT.search(folded(directions)) or (drug and _HAS_COUNT.search(folded(directions))):
            # The directions have a dose of their own. "10 mg" before "take 2 tablets" would be read as 20 mg.
            is_strength = not self._cell(line, "strength") and not _HAS_AMOUNT.search(folded(f"{drug} {directions}"))
            if dose and is_strength:
                self._doubt(tr("The dose {dose} may be that of one tablet, or of them all.", dose=quoted(dose)))
                kept.append(dose)
            dose = ""
        # A strength is a dose only when it is multiplied by a number of tablets.
        strength = _PACK.sub("", self._amount(line, "strength"))
        is_counted = _HAS_COUNT.search(folded(dose or directions)) and not _HAS_AMOUNT.search(folded(f"{drug} {dose}"))
        if folded(form) in folded(drug):
            form = ""
        parts = [drug, strength if is_counted else "", form, dose] if drug else [directions, form, dose]
        said = self._rows(" ".join(filter(None, (*parts, directions if drug else "")))) if directions else ()
        for target in ("route", "frequency"):
            if not (cell := self._cell(line, target)):
                continue
            if not any(getattr(row, target) for row in said):
                parts.append(cell)
            elif getattr(said[0], target) != getattr(read_medication({"drug": "?", target: cell}, self._catalog), target):
                self._doubt(tr("The table also says {text}, unlike the directions.", text=quoted(cell)))
        parts.append(directions if drug else "")
        if folded(as_needed := self._cell(line, "as_needed")) in YES | _TICKS | {"prn"}:
            rows = self._rows(" ".join(filter(None, parts)))
            parts.append("" if rows and all(row.schedule.as_needed for row in rows) else "PRN")
        elif as_needed and folded(as_needed) not in NO:
            parts.append(as_needed if "prn" in folded(as_needed) else f"PRN {as_needed}")
        return " ".join(filter(None, parts)), kept

    def _drug(self, line: GridLine) -> tuple[str, list[str]]:
        """Of several names, the first that is known. The others are returned too, unless they are of the same drug."""
        names, find = self._all(line, "drug"), self._catalog.drugs.find
        known = (name for name in names if any(row.drug for row in self._rows(name)))
        name = next(known, names[0] if names else "") if len(names) > 1 else "".join(names)
        drug = find(name) or next((row.drug for row in self._rows(name)), None) if len(names) > 1 else None
        return name, [each for each in names if each != name and not (drug and find(each) == drug)]

    def _amount(self, line: GridLine, target: str) -> str:
        """A dose or a strength, with its unit."""
        column = next((each for each in self._columns[target] if folded(line(each.place)) not in _BLANKS), None)
        if column is None:
            return ""
        try:
            amount = self._numbers[column.place](line(column.place))
        except Undecided:
            raise
        except InputError:
            amount = tidied(line(column.place))  # The reader of orders will not take it either.
        # The column of units belongs to the dose. A strength or a daily dose may be in another.
        shares_unit = target == "dose" or (target == "daily_dose" and not column.unit)
        units = dict.fromkeys(filter(None, (column.unit, self._cell(line, "unit") if shares_unit else "")))
        has_own_unit = not amount[-1].isdigit()
        for unit in units:
            if not folded(amount).endswith(folded(unit)) and (target == "dose" or not has_own_unit):
                amount += f" {unit}"
        return amount

    def _check_doses(self, line: GridLine, rows: tuple[Medication, ...]) -> None:
        """The joined words must give the dose that the columns of doses give."""
        if not rows or rows[0].milligrams is None:
            return
        row, times = rows[0], rows[0].schedule.doses_a_day
        is_total = row.unit.endswith("/day")
        a_day = row.milligrams if is_total else row.milligrams * times[1] if times and row.milligrams else None
        for target, understood in (("dose", row.milligrams), ("daily_dose", a_day)):
            stated = self._milligrams(amount := self._amount(line, target))
            if stated is not None and understood is not None and stated != understood:
                self._doubt(tr("The table also gives the dose {dose}, which does not fit.", dose=quoted(amount)))

    def _milligrams(self, amount: str) -> Fraction | None:
        with suppress(InputError):
            return read_medication({"drug": "?", "dose": amount}, self._catalog).milligrams
        return None

    def _date(self, line: GridLine, target: str) -> str:
        """A cell that cannot be read is handed on as it is, for the user to mend."""
        if not self._cell(line, target):
            return ""
        place = self._columns[target][0].place
        if target == "stop" and folded(line(place)) in ONGOING_WORDS:
            return ONGOING
        try:
            return str(read_date(self._dates[place](line(place))))
        except Undecided:
            raise
        except InputError as error:
            self._doubt(error.advice, target)
            return line(place)

    def _class(self, line: GridLine, rows: tuple[Medication, ...], remarks: list[str]) -> str:
        """Tables class drugs in ways of their own. A class that is not one of the trial's is only kept as a remark."""
        if not (cell := self._cell(line, "class")) or not rows:
            return ""
        try:
            name = self._catalog.drugs.find_class(cell)
        except InputError:
            remarks.append(cell)
            return ""
        if rows[0].drug is None:
            words = tr("The drug is not known, so rules will go by the table's class for it, {name}.", name=quoted(cell))
            self._doubt(words, "drug_class")
            return name
        return "" if name in {OTHER, *rows[0].sure_classes} else name

    def _with_status(self, order: OrderLine, line: GridLine, remarks: list[str]) -> OrderLine:
        is_current: dict[str, bool] = {}
        for name, cell, target in self._statuses(line):
            word, said = folded(cell), f"{name}: {cell}"
            if target == "taken" and word in YES | _TICKS:
                continue
            if target != "taken" and (word in _CURRENT or (target == "ongoing" and word in YES | _TICKS)):
                is_current[said] = True
            elif target != "taken" and (word in _ENDED or (target == "ongoing" and word in NO)):
                is_current[said] = False
            else:
                remarks.append(said)
                self._doubt(tr("The table says {text}. Leave the line out if it was never taken.", text=_whole(said)))
                order = replace(order, has_ended=True)
        if all(is_current.values()) and is_current and not order.stop and not order.has_ended:
            return replace(order, stop=ONGOING)
        for said, goes_on in is_current.items():
            if self._goes_on(order.stop) is (not goes_on) or (goes_on and not all(is_current.values())):
                self._doubt(tr("The table says {text}, which does not fit the last dose.", text=quoted(said)), "stop")
        return replace(order, has_ended=order.has_ended or not all(is_current.values()))

    def _statuses(self, line: GridLine) -> Iterator[tuple[str, str, str]]:
        for target in ("status", "ongoing", "taken"):
            for column in self._columns[target]:
                if folded(cell := line(column.place)) not in _BLANKS:
                    yield column.name, cell, target

    def _goes_on(self, stop: str) -> bool | None:
        """Whether a row with this last dose is still taken. None if that could be either way."""
        if stop == ONGOING:
            return True
        with suppress(InputError):
            day = read_date(stop)
            return True if day.first > self._today else False if day.last < self._today else None
        return None


def _per_day(amount: str) -> str:
    return amount if not amount or re.search(r"(?:day|/d|[日天])$", folded(amount)) else f"{amount}/day"


def _whole(text: str) -> str:
    """Unlike `quoted`, this does not cut off the end of a comment, which may be the part that matters."""
    return f"“{text}”"
