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

from criteria.base.date_text import is_unknown_date, read_date
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import NO, NO_ANSWER, YES, folded, read_number, tidied
from criteria.cases.medications import ONGOING_WORDS, Medication, read_medication
from criteria.cases.prescribing.orders import read_order
from criteria.catalog.catalog import Catalog
from criteria.catalog.drugs import OTHER
from screener.importers.choices import Choices, Undecided
from screener.importers.medications.headings import heads_medications
from screener.importers.medications.lines import ONGOING, LineDoubt, ListLine, may_bear_on_dosing, may_tell_of_an_end
from screener.importers.tables.columns import DASHES, DateColumn, FileColumn, notes_on_numbers, number_columns
from screener.importers.tables.grid import FoundTable, GridLine, NumberCell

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
_STRENGTH_IN_NAME = re.compile(r"(\D+)(\d+(?:\.\d+)? ?m?g)((?![a-z])[^\d/]*)", re.IGNORECASE)
_TOTAL = re.compile(r"(?:(?:sub|grand )?total|sum|[合总小]计) ?:?")
# A spreadsheet may show a thousand as 1 000 or as 1.0E+03.
_FORMATTED = re.compile(r"[1-9]\d{0,2}(?: \d00)+|\d(?:\.\d+)?e[+-]0?\d", re.IGNORECASE)
# A pharmacy adds the size of the pack to a strength, as in 5mg*100片/瓶.
_PACK = re.compile(r" ?[*x×] ?\d+ ?(?:[片粒支袋]|tab(?:let)?s?|cap(?:sule)?s?|[st])(?:/[盒瓶板袋])?$", re.IGNORECASE)
_NAMES_A_FORM = re.compile(_A_COUNT + "|胶囊|注射[液用]")
# Databases fill a cell that has no value with a code, or with the first or the last day that they can hold.
_CODE_FOR_NO_DOSE = re.compile(r"9{2,4}(?![\d.])")
_CODE_FOR_NO_DATE = re.compile(r"1[0-8]|190[01]|1970-01-01|2099|2[1-9]")
_IN_UTC = re.compile(r"\d:\d\d(?::[\d.]+)? ?(?:z|utc|gmt|\+00:?00)$")
# Under these headings a date need not be the end: the drug may have been taken again, or prescribed again.
_OF_THE_LATEST_DOSE = re.compile(r"last dose")
_OF_PRESCRIPTIONS = re.compile(r"refill|repeats|dispens|supply|处方")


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
        # These two are of the row that is being read. A dose is set aside if the directions have one of their own.
        self._doubts: list[LineDoubt] = []
        self._doses_aside: list[str] = []

    @property
    def notes(self) -> list[str]:
        return notes_on_numbers(self._table, self._numbers)

    def read(self, line: GridLine) -> ListLine:
        """Raises Undecided if a date or a number can be read two ways."""
        whole, self._doubts, self._doses_aside = _joined(*line.cells), [], []
        if heads_medications(line.cells):
            if line is not self._table.lines[0]:
                cause = tr("A second table, with other headings, begins here.")
                raise InputError(cause, tr("Import one table at a time."), line=line.number)
            return ListLine(line.number, whole, is_left_out=True, why_left_out=tr("It holds more headings."))
        if _TOTAL.fullmatch(folded(next(filter(None, line.cells)))) and not self._catalog.drugs.classes_hinted_by(
            whole
        ):
            return ListLine(line.number, whole, is_left_out=True, why_left_out=tr("It is a total."))
        if sum(map(bool, line.cells)) == 1 and len(self._table.headings) > 1:
            if not any(row.drug for row in self._rows(whole)):
                self._doubt(tr("It fills one cell only, and may be a heading or a footer."), "drug_class")
            return ListLine(line.number, whole, source=self._source(line), doubts=tuple(self._doubts))
        try:
            self._table.check_width(line)
        except InputError as error:
            error.line = line.number
            raise
        text, kept = self._words(line)
        rows = self._rows(text)
        self._check_doses(line, rows)
        for comment in (comments := self._all(line, "comment")):
            self._check_remark(comment, rows)
        for indication in self._all(line, "indication"):
            if _HAS_AMOUNT.search(folded(indication)):
                self._check_remark(indication, rows)
        remarks = [*comments, *kept]
        order = ListLine(
            line.number,
            text,
            start=self._date(line, "start"),
            stop=self._date(line, "stop"),
            drug_class=self._class(line, rows, remarks),
            indication="; ".join(self._all(line, "indication")),
            source=self._source(line),
        )
        order = self._with_status(order, line, remarks)
        self._check_stop(order, rows)
        has_ended = order.has_ended or any(map(may_tell_of_an_end, comments))
        return replace(order, has_ended=has_ended, comment="; ".join(remarks), doubts=tuple(self._doubts))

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
        """The order, and the remarks that keep the cells which have no place in it."""
        name, other_names = self._drug(line)
        cells = [cell for cell in (name, *self._all(line, "order")) if cell]
        # Whatever its heading, the first cell may name a product, or be a whole order.
        is_product = bool(cells) and not any(row.frequency for row in self._rows(cells[0]))
        product, directions = (cells[0], _joined(*cells[1:])) if is_product else ("", _joined(*cells))
        product, dose, remarks = self._product_and_dose(line, product, directions)
        said = self._rows(_joined(product, directions)) if directions else ()
        timing = [self._unless_said(line, target, said) for target in ("route", "frequency")]
        text = _joined(product, dose, directions, *timing) if is_product else _joined(directions, dose, *timing)
        for other in other_names:
            self._check_remark(other, self._rows(text))
        return self._with_need(text, self._cell(line, "as_needed")), [*other_names, *remarks]

    def _product_and_dose(self, line: GridLine, product: str, directions: str) -> tuple[str, str, list[str]]:
        """A strength is a dose only when it is multiplied by a number of tablets. Otherwise it becomes a remark."""
        single, daily, strength = (self._amount(line, target) for target in ("dose", "daily_dose", "strength"))
        dose, form = single or _per_day(daily), self._cell(line, "form")
        remarks = [tr("Daily dose {dose}", dose=daily)] if single and daily else []
        if dose and (_HAS_AMOUNT.search(folded(directions)) or _HAS_COUNT.search(folded(directions))):
            # The directions have a dose of their own. "10 mg" before "take 2 tablets" would be read as 20 mg.
            remarks.append(tr("Dose {dose}", dose=dose))
            self._doses_aside.append(dose)
            dose = ""
        in_name = _STRENGTH_IN_NAME.fullmatch(product)
        if not (single or daily or _HAS_AMOUNT.search(folded(directions)) or _HAS_COUNT.search(folded(directions))):
            self._check_lone_strength(product, form)
        strengths = {self._milligrams(each) for each in (in_name[2] if in_name else "", _PACK.sub("", strength))}
        if len(strengths - {None}) > 1:
            self._doubt(tr("The table also gives the strength {text}, unlike the name.", text=quoted(strength)))
        if in_name and (own := self._milligrams(in_name[2])) and own <= (self._milligrams(dose) or 0):
            product = _joined(in_name[1].strip(), in_name[3].strip())
            remarks.append(tr("Strength {strength}", strength=in_name[2]))
        is_counted = _HAS_COUNT.search(folded(dose or directions)) and not _HAS_AMOUNT.search(
            folded(f"{product} {dose}")
        )
        if product and is_counted:
            product = _joined(product, _PACK.sub("", strength))
        elif strength:
            remarks.append(tr("Strength {strength}", strength=strength))
        form = "" if folded(form) in folded(product or directions) else form
        return (_joined(product, form), dose, remarks) if product else ("", _joined(form, dose), remarks)

    def _check_lone_strength(self, product: str, form: str) -> None:
        """Pharmacies name a product like "prednisone 5 mg tablet", however many of them are taken at a time."""
        is_a_strength = form or _NAMES_A_FORM.search(folded(product)) or self._columns["dose"]
        if is_a_strength and _HAS_AMOUNT.search(folded(product)) and _may_be_read(self._rows(product)):
            self._doubt(
                tr("The amount in its name may be the strength, and no dose is given. Check how much is taken.")
            )

    def _unless_said(self, line: GridLine, target: str, said: tuple[Medication, ...]) -> str:
        """The route or the frequency, if the directions do not give one. If they do, the two must agree."""
        cell = self._cell(line, target)
        if not cell or not any(getattr(row, target) for row in said):
            return cell
        if getattr(said[0], target) != getattr(read_medication({"drug": "?", target: cell}, self._catalog), target):
            self._doubt(tr("The table also says {text}, unlike the directions.", text=quoted(cell)))
        return ""

    def _with_need(self, text: str, as_needed: str) -> str:
        """The cell may hold a yes or a no, or the reason for which the drug may be needed."""
        word = folded(as_needed)
        if word in YES | _TICKS | {"prn"}:
            rows = self._rows(text)
            return text if rows and all(row.schedule.as_needed for row in rows) else _joined(text, "PRN")
        if word in NO and any(row.schedule.as_needed for row in self._rows(text)):
            self._doubt(tr("The table also says that it is not taken as needed."))
        return text if not word or word in NO else _joined(text, "" if "prn" in word else "PRN", as_needed)

    def _check_remark(self, remark: str, rows: tuple[Medication, ...]) -> None:
        """No list of words could catch every remark that matters, so all do if a rule may read the drug."""
        if may_bear_on_dosing(remark) or _may_be_read(rows):
            self._doubt(tr("The table also says “{text}”, which may change the dose or the dates.", text=remark))

    def _drug(self, line: GridLine) -> tuple[str, list[str]]:
        """Of several names, the first that is known. The others are returned too, unless they are of the same drug."""
        names, find = self._all(line, "drug"), self._catalog.drugs.find
        if len(names) < 2:
            return "".join(names), []
        known = ((name, row.drug) for name in names for row in self._rows(name) if row.drug)
        name, drug = next(known, (names[0], None))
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
        if _FORMATTED.fullmatch(amount):
            amount = read_number(amount.replace(" ", "")).text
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
        single, daily = self._amount(line, "dose"), _per_day(self._amount(line, "daily_dose"))
        understood = {}
        if rows and (milligrams := rows[0].milligrams):
            times = (1, 1) if rows[0].unit.endswith("/day") else rows[0].schedule.doses_a_day
            understood = {single: milligrams, daily: milligrams * times[1] if times else None}
        for amount in filter(None, (single, daily)):
            if _CODE_FOR_NO_DOSE.match(amount):
                self._doubt(tr("{text} may be a code that means “no value”.", text=quoted(amount)))
            stated, found = self._milligrams(amount), understood.get(amount)
            if stated != found if stated and found else amount in self._doses_aside:
                self._doubt(tr("The table also gives the dose {dose}, which may not fit.", dose=quoted(amount)))

    def _milligrams(self, amount: str) -> Fraction | None:
        with suppress(InputError):
            return read_medication({"drug": "?", "dose": amount}, self._catalog).milligrams
        return None

    def _date(self, line: GridLine, target: str) -> str:
        """A cell that cannot be read is handed on as it is, for the user to mend."""
        if not (cell := self._cell(line, target)) or is_unknown_date(cell):
            return ""
        place = self._columns[target][0].place
        if target == "stop" and folded(line(place)) in ONGOING_WORDS:
            return ONGOING
        if isinstance(line(place), NumberCell) and cell.endswith(".1"):
            # A spreadsheet takes 2024.10 for a number, and drops its zero.
            self._doubt(tr("{text} could be January or October.", text=quoted(cell)), target)
        try:
            day = read_date(self._dates[place](line(place)))
        except Undecided:
            raise
        except InputError as error:
            self._doubt(error.advice, target)
            return line(place)
        if _CODE_FOR_NO_DATE.match(day.iso()):
            self._doubt(tr("{text} may be a code that means “no value”.", text=quoted(cell)), target)
        elif _IN_UTC.search(folded(cell)):
            self._doubt(tr("{text} is in UTC, and may be another day at your site.", text=quoted(cell)), target)
        return str(day)

    def _check_stop(self, order: ListLine, rows: tuple[Medication, ...]) -> None:
        """A date that is wrongly taken for the last dose would clear a washout while the drug is still taken."""
        if order.stop in ("", ONGOING) or not _may_be_read(rows) or rows[-1].schedule.is_once:
            return
        if order.stop == order.start and ":" in order.stop:
            # A hospital closes the order for drugs to take home at the moment when it is given.
            self._doubt(tr("It stops at the minute when it starts, so that may only be the order's end."), "stop")
        elif order.has_ended:
            return
        elif _OF_THE_LATEST_DOSE.search(folded(self._columns["stop"][0].heading)):
            self._doubt(tr("This may only be the latest dose of a drug that is still taken."), "stop")
        elif any(_OF_PRESCRIPTIONS.search(folded(heading)) for heading in self._table.headings):
            self._doubt(tr("The table lists prescriptions, so its end may only be the day when one runs out."), "stop")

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
            words = tr(
                "The drug is not known, so rules will go by the table's class for it, {name}.", name=quoted(cell)
            )
            self._doubt(words, "drug_class")
            return name
        return "" if name in {OTHER, *rows[0].sure_classes} else name

    def _with_status(self, order: ListLine, line: GridLine, remarks: list[str]) -> ListLine:
        is_current: dict[str, bool] = {}
        for name, cell, target in self._statuses(line):
            word, said = folded(cell), f"{name}: {cell}"
            if target == "taken" and word in YES | _TICKS:
                continue
            if target != "taken" and (word in _CURRENT or (target == "ongoing" and word in YES | _TICKS)):
                is_current[said] = True
            elif target != "taken" and (word in _ENDED or (target == "ongoing" and word in NO)):
                is_current[said] = False
                remarks += [] if order.stop else [said]
            else:
                remarks.append(said)
                self._doubt(tr("The table says “{text}”. Leave the line out if it was never taken.", text=said))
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


def _may_be_read(rows: tuple[Medication, ...]) -> bool:
    """Whether the drug is unknown, or has a class that rules can ask about."""
    return any(row.sure_classes | row.possible_classes != {OTHER} for row in rows)


def _per_day(amount: str) -> str:
    return amount if not amount or re.search(r"(?:day|/d|[日天])$", folded(amount)) else f"{amount}/day"


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))
