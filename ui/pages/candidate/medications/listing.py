"""The medication list, laid out to be read at a glance. `criteria.results.medication_list` says in which order.

A treatment of several steps, such as a taper, is one line that opens to its steps. Lines are kept from one refresh to
the next, so that the one which has the focus stays where it is.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import groupby
from typing import TypeVar, cast

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from criteria.base.messages import capitalized, listed, tr, trn
from criteria.cases.dose_changes import last_dose_of
from criteria.cases.medications import Medication
from criteria.evaluation.courses import Course
from criteria.results.cautions import medication_caution
from criteria.results.dose_chart import DoseChart, dose_charts
from criteria.results.medication_list import Phase, Treatment, phase_of, treatments
from criteria.results.planner import Plan, plan
from criteria.wording.phrases import as_typed, dates_text, dose_text, dosing_text
from ui.kit.editors.entry_text import class_text, span_text, telling_equivalent, with_dots
from ui.kit.theme import Tone
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import column, order_tabs, row
from ui.kit.widgets.panels import Rule
from ui.kit.widgets.text import Button, Label, unbroken_dates
from ui.pages.candidate.field import Actions, MoreButton, Note, SavedLine
from ui.pages.candidate.record import OpenRecord

Part = TypeVar("Part", bound=QWidget)

_WIDTHS = (9, 8, 11)
_INDENT = 14
# The room above a drug and above a heading. What is said of a drug stands closer to it than the next drug does.
_ABOVE_DRUG, _ABOVE_HEADING = 6, 12


class _GroupTitle(QWidget):
    def __init__(self, *extras: QWidget) -> None:
        super().__init__()
        self.label, font = Label("", "muted"), QFont()
        font.setWeight(QFont.Weight.DemiBold)
        self.label.setFont(font)
        self.setContentsMargins(0, 0 if extras else _ABOVE_HEADING, 0, 0)
        self.setLayout(column(row(self.label, None, *extras), Rule(), spacing=2))


class _Remark(QWidget):
    """Words under a line, which may follow a badge."""

    def __init__(self) -> None:
        super().__init__()
        self.badge, self.words = Badge(), Note("small")
        self.setContentsMargins(_INDENT, 0, 0, 0)
        self.setLayout(row(self.badge, (self.words, 1), spacing=6))

    def say(self, words: str, tone: Tone | None = None, badge: str = "") -> None:
        self.badge.set(tone or Tone.NEUTRAL, badge)
        self.badge.setVisible(tone is not None)
        self.words.say(unbroken_dates(words), tone)


class MedicationList(QWidget):
    def __init__(self, record: OpenRecord, actions_for: Callable[[int], Actions]) -> None:
        super().__init__()
        self._record, self._actions_for = record, actions_for
        self.lines: dict[int, SavedLine] = {}  # Those on show, by their entry. A closed taper shows its current step.
        self._parts: dict[Hashable, QWidget] = {}
        self._opened: set[Hashable] = set()
        self._shows_notes = False
        self._ids: dict[Medication, int] = {}
        self._treatments: list[Treatment] = []
        self.notes = Button("", self._toggle_notes, "link")
        self._top = _GroupTitle(self.notes)
        self._body = column(spacing=1)
        self.setLayout(column(self._top, self._body, spacing=0))

    def refresh(self) -> None:
        record = self._record
        self._ids = {saved.item: saved.id for saved in record.medications}
        case = replace(record.assessment.case, medications=tuple(self._ids))
        self.lines.clear()
        wanted = list(self._parts_for(plan(case, record.assessment.windows))) if self._ids else []
        for key in [key for key, part in self._parts.items() if part not in wanted]:
            part = self._parts.pop(key)
            self._body.removeWidget(part)
            part.hide()
            part.deleteLater()
        for index, part in enumerate(wanted):
            if self._body.indexOf(part) != index:
                self._body.removeWidget(part)
                self._body.insertWidget(index, part)
                part.show()
        self.notes.rename(tr("Hide notes") if self._shows_notes else tr("Show notes"))
        self.notes.setVisible(any(map(_notes_of, self._ids)))
        self.setVisible(bool(self._ids))

    def course_of(self, entry_id: int) -> list[int]:
        """The entries of all the steps of the treatment that this entry is a part of."""
        courses = ([self._ids.get(row) for row in each.rows] for each in self._treatments)
        return next((list(filter(None, ids)) for ids in courses if entry_id in ids), [entry_id])

    def _part(self, key: Hashable, make: Callable[[], Part]) -> Part:
        if key not in self._parts:
            self._parts[key] = make()
        return cast(Part, self._parts[key])

    def _parts_for(self, planned: Plan) -> Iterator[QWidget]:
        found, charts = treatments(planned), dose_charts(planned)
        self._treatments = found

        def title(treatment: Treatment) -> str:
            """The chart follows the first group. Drugs that no rule reads would push it out of sight, so they wait."""
            if treatment.phase is Phase.PAST:
                return tr("Past")
            is_other = charts and found[0].is_read and not treatment.is_read
            return tr("Other current and planned") if is_other else tr("Current and planned")

        for index, (words, group) in enumerate(groupby(found, key=title)):
            heading = self._part(("heading", words), _GroupTitle) if index else self._top
            heading.label.setText(words)
            if index:
                yield heading
            for treatment in group:
                yield from self._treatment(treatment)
            if not index:
                if found[0].phase is not Phase.PAST:
                    yield from self._ended_obstacles()
                yield from self._charts(charts)

    def _ended_obstacles(self) -> Iterator[QWidget]:
        """Past drugs are at the foot of the list, where one that still holds up a washout would be overlooked."""
        ended = [each.rows[0] for each in self._treatments if each.phase is Phase.PAST and each.obstacles]
        if names := list(dict.fromkeys(str(capitalized(each.typed_name)) for each in ended)):
            remark = self._part("ended", _Remark)
            remark.setContentsMargins(0, _ABOVE_HEADING, 0, 0)
            remark.say(tr("Ended, but may still hold up a washout: {drugs}. See Past.", drugs=listed(names)), Tone.WAIT)
            yield remark

    def _charts(self, charts: Iterable[DoseChart]) -> Iterator[QWidget]:
        for chart in charts:
            from ui.pages.candidate.medications.dose_chart_view import DoseChartView

            heading = self._part(("heading", chart.heading), _GroupTitle)
            heading.label.setText(str(chart.heading))
            view = self._part(("chart", chart.heading), partial(DoseChartView, chart))
            view.show_chart(chart)
            yield from (heading, view)

    def _treatment(self, treatment: Treatment) -> Iterator[QWidget]:
        first, leading = treatment.rows[0], _leading(treatment, self._record.as_of)
        course = (first.identity, first.route, first.start)  # Unlike the id of a row, this outlasts a change of dose.
        is_open = len(treatment.steps) > 1 and course in self._opened
        yield self._line(leading, first.typed_name, self._drug_cell(leading.row, treatment))
        if len(treatment.steps) > 1:
            steps = self._part(("steps", self._ids[first]), lambda: _Steps(partial(self._toggle_steps, course)))
            steps.show_course(treatment, is_open=is_open)
            yield steps
        notes = [note for each in treatment.rows for note in _notes_of(each)] if self._shows_notes else []
        # What is said of several steps, such as the line that they were read from, is said once.
        shared = [note for note in notes if notes.count(note) > 1 or not is_open]
        yield from self._remark("notes", first, shared)
        for step in treatment.steps if is_open else ():
            yield self._line(step, with_dots(step.row.typed_name, step.row.start))
            own = (note for note in _notes_of(step.row) if note in notes and note not in shared)
            yield from self._remark("own notes", step.row, own)
        if any(each.is_sure for each in treatment.obstacles):
            yield from self._remark("washouts", first, _washout_texts(treatment), Tone.WAIT, tr("In the way"))
        else:
            yield from self._remark("washouts", first, _washout_texts(treatment), Tone.REVIEW, tr("May be in the way"))
        cautions = (text for each in treatment.rows for text in self._cautions(each))
        yield from self._remark("cautions", first, (*cautions, self._unconfirmed_text(treatment)), Tone.MISSING)

    def _cautions(self, item: Medication) -> Iterator[str]:
        if item.is_unread_order:
            yield tr("Some words were not understood, so its dose and frequency count as unknown.")
            item = replace(item, unread_dose="", frequency="")
        yield str(medication_caution(item, self._record.protocol.catalog))

    def _drug_cell(self, item: Medication, treatment: Treatment) -> tuple[str, str]:
        generic = item.name if item.name.casefold() != item.typed_name.casefold() else ""
        kind = class_text(item, self._record.protocol.catalog) or tr("not recognized")
        # The class of a drug that no rule reads would only make the list longer.
        return str(capitalized(item.typed_name)), with_dots(generic, kind if treatment.is_read else "")

    def _line(self, step: Course, name: str, drug: tuple[str, str] | None = None) -> SavedLine:
        """Without `drug`, it is one step of an open taper."""
        item, entry_id, phase = step.row, self._ids[step.row], phase_of(step, self._record.as_of)
        actions = partial(self._actions_for, entry_id)
        line = self._part((entry_id, name), lambda: SavedLine(_WIDTHS, MoreButton(name, actions)))
        line.setContentsMargins(0, _ABOVE_DRUG if drug else 0, 0, 0)
        self.lines[entry_id] = line
        line.sign.show_for(self._record, entry_id)
        line.sources.show_citations(self._record, name, [item.cites])
        ignored = "" if item.counts else tr("study treatment") if item.study_treatment else tr("not systemic")
        if step.lapsed:
            remark = tr("Its planned end has passed: confirm or move it")
        elif phase is Phase.PLANNED:
            remark = tr("Planned: not begun yet")
        else:
            remark = tr("Its last dose is only planned") if item.planned else ""
        line.fill(
            drug or ("", ""),
            (_dosing_cell(item), ignored or telling_equivalent(item, self._record.protocol.catalog)),
            (unbroken_dates(span_text(replace(item, planned=False) if item.stop else item)), remark),
            counts=item.counts and (drug is not None or phase is not Phase.PAST),
            tone=Tone.MISSING if step.lapsed else Tone.INFO,
        )
        return line

    def _remark(
        self, kind: str, item: Medication, texts: Iterable[str], tone: Tone | None = None, badge: str = ""
    ) -> Iterator[QWidget]:
        if words := "\n".join(dict.fromkeys(filter(None, texts))):
            remark = self._part((kind, self._ids[item]), _Remark)
            remark.say(words, tone, badge)
            yield remark

    def _unconfirmed_text(self, treatment: Treatment) -> str:
        """A lapsed step may be hidden in a closed taper, while it still keeps a washout from passing."""
        hidden = (step.row for step in treatment.steps if step.lapsed and self._ids[step.row] not in self.lines)
        days = list(filter(None, map(last_dose_of, hidden)))
        return tr("Open the steps to confirm the last doses planned for {days}.", days=listed(days)) if days else ""

    def _toggle_steps(self, key: Hashable) -> None:
        self._opened ^= {key}
        self._rearrange()

    def _toggle_notes(self) -> None:
        self._shows_notes = not self._shows_notes
        self._rearrange()

    def _rearrange(self) -> None:
        self.refresh()
        order_tabs(self)


class _Steps(QWidget):
    """The whole of a taper in a few words, and the button that opens it."""

    def __init__(self, toggle: Callable[[], object]) -> None:
        super().__init__()
        self.button, self.words = Button("", toggle, "link"), Note("small")
        self.setContentsMargins(_INDENT - 5, 0, 0, 0)
        self.setLayout(row(self.button, (self.words, 1), spacing=4))

    def show_course(self, treatment: Treatment, *, is_open: bool) -> None:
        rows, count = treatment.rows, len(treatment.steps)
        action = (
            trn("Hide {count} step", "Hide {count} steps", count)
            if is_open
            else trn("Show {count} step", "Show {count} steps", count)
        )
        self.button.rename(action)
        self.button.setAccessibleName(tr("{field}: {action}", field=rows[0].typed_name, action=action))
        last = rows[-1]
        whole = replace(last, start=rows[0].start, stop=last_dose_of(last))
        doses = [dose_text(each) or "?" for each in rows]
        if all(each.dose and each.unit == last.unit for each in rows):
            doses[:-1] = [each.dose_text for each in rows[:-1]]  # The unit is said once.
        self.words.say(unbroken_dates(with_dots(" → ".join(doses), dates_text(whole))))


def _dosing_cell(item: Medication) -> str:
    if item.is_unread_order:
        return str(as_typed(item.as_written.removeprefix(item.typed_name).strip()))
    return str(dosing_text(item))


def _leading(treatment: Treatment, day: date) -> Course:
    """The step that stands for a closed taper: the latest to have begun, or else the first."""
    begun = [step for step in treatment.steps if phase_of(step, day) is not Phase.PLANNED]
    return begun[-1] if begun else treatment.steps[0]


def _washout_texts(treatment: Treatment) -> Iterator[str]:
    """A day that is counted from an assumed date is no deadline, and is not given."""
    for window, day, _ in (each for each in treatment.obstacles if not each.window.assumed):
        yield tr("Last allowed {day} ({code}: {drugs})", day=day, code=window.code, drugs=window.forbids)
    if codes := list(dict.fromkeys(each.window.code for each in treatment.obstacles if each.window.assumed)):
        yield trn(
            "{codes}: no last allowed day until its step has a date",
            "{codes}: no last allowed day until their steps have dates",
            len(codes),
            codes=listed(codes),
        )


def _notes_of(item: Medication) -> list[str]:
    notes = (
        item.as_written and tr("As written: {text}", text=item.as_written),
        item.indication and tr("Indication: {text}", text=item.indication),
        item.comment and tr("Comment: {text}", text=item.comment),
        item.source and tr("Source: {text}", text=item.source),
    )
    return [note for note in notes if note]
