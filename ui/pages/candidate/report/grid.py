"""The grid in which a whole report is typed: its heading once, and then a line for each test."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted
from criteria.base.messages import data_text, joined, tr, trn
from criteria.cases.entries import Entry
from screener.accounts.roles import Permission
from screener.actions.lab_reports import ReportOffers
from screener.actions.laboratories import LONGEST_NAME
from screener.base.errors import WorkspaceError
from screener.importers.labs.typed import SexAndAge, TypedReport, sighting_of, twin_report
from screener.record.dossier import facts_read_by
from screener.site.laboratories import ADULT_FROM, Laboratory, lab_tests, laboratory_named, site_key
from ui.kit.dialogs.form import ConfirmDialog
from ui.kit.editors.choices import ENTER_KEYS
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import column, order_tabs, row, scrolling
from ui.kit.widgets.panels import Card, Rule
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.candidate.field import Note, pop_up
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.report.laboratory_dialog import LaboratoryDialog
from ui.pages.candidate.report.lessons import Lessons
from ui.pages.candidate.report.line import ResultEntryLine, sized
from ui.pages.candidate.report.picking import Picker, StartChooser, matching_laboratories, matching_tests, order_title
from ui.pages.candidate.report.sections import REPORT_DRAFT

_DRAFT_DELAY_MS = 1500


class ReportGrid(Card):
    def __init__(self, record: OpenRecord) -> None:
        self._record, self._tests = record, lab_tests(record.protocol)
        self.lines: list[ResultEntryLine] = []
        self._line_in_hand: ResultEntryLine | None = None
        self._laboratories: list[Laboratory] = []
        self._offers = ReportOffers(SexAndAge(), {})
        self._starts: dict[str, Sequence[str]] = {}  # The tests of each choice in `start`.
        self._started_for = ""  # The laboratory whose kinds of report `start` offers.
        self._warned_of: object = None  # The report as it was when the user was asked to look at it again.
        self._draft: Mapping[str, Any] | None = None
        self._is_typed_here = False  # As against only taken from a draft.
        self._make_controls()
        super().__init__(margin=2)
        self.setAccessibleName(tr("Enter a report"))
        self._lay_out()
        self._connect()
        self._take_draft(record.draft(REPORT_DRAFT))

    def _make_controls(self) -> None:
        self.collected = DateEdit(tr("Date collected"), self._record.today, partial=True, timed=True)
        self.laboratory = Picker(
            tr("Laboratory"), tr("Its name, if any"), lambda typed: matching_laboratories(typed, self._laboratories)
        )
        self.laboratory.setMaxLength(LONGEST_NAME)
        self.start = StartChooser(tr("Start from"), {}, self._start_chosen)
        self.start.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.source = TextField(tr("Source of the report"), tr("Number, if any"))
        self.as_adult = CheckBox(tr("It prints the adult ranges"))
        self.adder = Picker(tr("Add a test"), tr("Add a test, by any name"), partial(matching_tests, tests=self._tests))
        self.about, self.note, self.lessons = Note("small"), Note(), Lessons()
        self.manage = Button(tr("Laboratories…"), self._offer_laboratories, "link")
        self.save_button = Button(tr("Save the report"), self.save, "primary")
        self.save_button.setToolTip(QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText))
        self.discard_button = Button(tr("Discard"), self._ask_to_discard, "link")

    def _lay_out(self) -> None:
        def captioned(caption: str, control: QWidget, share: int) -> tuple[Any, int]:
            return column(Label(caption, "small"), control, spacing=2), share

        heading = row(
            captioned(tr("Collected"), self.collected, 0),
            captioned(tr("Laboratory"), self.laboratory, 4),
            captioned(tr("Start from"), self.start, 4),
            captioned(tr("Source"), self.source, 3),
            spacing=6,
        )
        captions = sized(*(Label(text, "small") for text in (tr("Test"), tr("Result"), tr("Unit"), tr("Range"))))
        head = column(
            row(Label(tr("Enter a report"), "heading"), None, self.manage),
            heading,
            row((self.about, 1), self.as_adult),
            Rule(),
            row(*captions, None, spacing=6),
            spacing=5,
        )
        head.setContentsMargins(16, 8, 12, 0)
        self._lines_layout = column(spacing=2)
        self.adder.setFixedWidth(captions[0].maximumWidth() + captions[1].maximumWidth() + 6)
        self._hint = Note("small")
        body = column(self._lines_layout, row(self.adder, (self._hint, 100), None), None, spacing=4)
        body.setContentsMargins(16, 0, 4, 4)
        self._area = scrolling(body)
        buttons = row((self.lessons, 1), column(None, row(self.discard_button, self.save_button)))
        foot = column(Rule(), self.note, buttons, spacing=5)
        foot.setContentsMargins(16, 0, 12, 8)
        self.body.setSpacing(2)
        self.body.addLayout(head)
        self.body.addWidget(self._area, 1)
        self.body.addLayout(foot)

    def _connect(self) -> None:
        self._draft_timer = QTimer(self, singleShot=True, interval=_DRAFT_DELAY_MS)
        self._draft_timer.timeout.connect(self.keep_draft)
        # Scrolling waits for the event loop, by which time the layout has caught up with a new line or an error.
        self._scroll_timer = QTimer(self, singleShot=True, interval=0)
        self._scroll_timer.timeout.connect(self._scroll_to_focus)
        self._area.verticalScrollBar().rangeChanged.connect(self._scroll_soon)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._scroll_soon)
            app.focusChanged.connect(self._turn_to_page_of_line)
        for field in (self.collected, self.laboratory, self.source, self.adder):
            field.textEdited.connect(self._edited)
        for control in (self.collected, self.start, self.source):
            control.installEventFilter(self)
        self.collected.editingFinished.connect(self.refresh)
        self.collected.picked.connect(self.refresh)
        self.as_adult.clicked.connect(self.refresh)
        self.laboratory.editingFinished.connect(self.refresh)
        self.laboratory.picked.connect(self._laboratory_given)
        self.laboratory.passed.connect(lambda: self._laboratory_given(self.laboratory.text()))
        self.adder.picked.connect(self._add_test)
        self.adder.passed.connect(self._passed_the_end)
        self._record.citing_declined.connect(self._cite_no_page_on_show)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            saving = QShortcut(QKeySequence(keys), self, self.save)
            saving.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            saving.setAutoRepeat(False)  # A key that is held down must not answer a warning too.

    @property
    def is_unsaved(self) -> bool:
        typed = any(field.text().strip() for field in (self.collected, self.laboratory, self.source))
        return typed or not all(line.is_blank for line in self.lines)

    def showEvent(self, event: QShowEvent) -> None:
        """An empty grid takes up a draft that another copy of the app has kept, or typing here would replace it."""
        with suppress(WorkspaceError):
            if not self.is_unsaved and self._draft is None and (draft := self._stored_draft()):
                self._take_draft(draft)

    def _stored_draft(self) -> Mapping[str, Any] | None:
        return self._record.workspace.drafts.of(self._record.attempt_id).get(REPORT_DRAFT)

    def enter(self) -> None:
        """Take the focus: at the top of a new report, or where a draft stops."""
        if self._day() is None:
            self.collected.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._go_to(max((at + 1 for at, line in enumerate(self.lines) if line.typed.value), default=0))

    def refresh(self) -> None:
        """Carries into every line what the laboratory, the date and the record now call for."""
        record, name, day = self._record, self.laboratory.text().strip(), self._day()
        try:
            self._laboratories = record.workspace.laboratories.all()
            self._offers = record.workspace.lab_reports.offers(
                record.attempt_id, name, day or PartialDate.on(record.today()), as_adult=self.as_adult.isChecked()
            )
        except (InputError, WorkspaceError) as error:
            self._offers = ReportOffers(SexAndAge(), {})
            self.note.say(str(error), Tone.BAD)
        was_for = self._started_for
        self._offer_starts()
        for line in self.lines:
            self._fill(line, is_same_lab=was_for == self._started_for)
        self._show_state()

    def _fill(self, line: ResultEntryLine, *, is_same_lab: bool = True) -> None:
        patient, offers = self._offers
        line.follow(offers.get(line.fact.key), patient.sex, self._day(), is_same_lab=is_same_lab)

    def _day(self) -> PartialDate | None:
        with suppress(InputError):
            return self.collected.value()
        return None

    def _named(self) -> Laboratory | None:
        name = " ".join(self.laboratory.text().split())
        return laboratory_named(name, self._laboratories) or (Laboratory(name) if name else None)

    def _orders(self) -> tuple[tuple[str, ...], ...]:
        named = self._named()
        return named.orders if named and not named.is_retired else ()

    def _offer_starts(self) -> None:
        protocol, named = self._record.protocol, self._named()
        own = {f"own {at}": order for at, order in enumerate(self._orders())}
        titles = {choice: order_title(order, protocol.catalog.panels) for choice, order in own.items()}
        labels = {
            choice: trn("{title} ({count} test)", "{title} ({count} tests)", len(own[choice]), title=title)
            for choice, title in titles.items()
        }
        labels["trial"] = tr("This trial's tests")
        labels |= {f"panel {title}": str(data_text(title)) for title in protocol.catalog.panels}
        read = [key for key, fact in self._tests.items() if fact.key in facts_read_by(protocol)]
        self._starts = {f"panel {title}": keys for title, keys in protocol.catalog.panels.items()}
        self._starts |= {**own, "trial": read}
        self.start.offer({"": "", **labels})
        if (name := named.name if named else "") != self._started_for:
            self._started_for = name
            # The lines of the last laboratory's report go, but those of a panel are as good for this one.
            if own or self.start.value.startswith("own"):
                self.start.choose("own 0" if len(own) == 1 else "")
                self._start_chosen()

    def _start_chosen(self) -> None:
        """Lines that have been typed in stay."""
        keys = [self._tests[key].key for key in self._starts.get(self.start.value, ()) if key in self._tests]
        self._arrange(
            [*(line.fact.key for line in self.lines if not line.is_blank and line.fact.key not in keys), *keys]
        )

    def _arrange(self, keys: Sequence[str]) -> None:
        had = {line.fact.key: line for line in self.lines}
        self.lines = [had.pop(key) if key in had else self._new_line(key) for key in keys]
        for line in had.values():
            self._lines_layout.removeWidget(line)
            line.hide()
            line.deleteLater()
        for at, line in enumerate(self.lines):
            if self._lines_layout.indexOf(line) != at:
                self._lines_layout.removeWidget(line)
                self._lines_layout.insertWidget(at, line)
                line.show()
        order_tabs(self)
        self._show_state()

    def _new_line(self, key: str) -> ResultEntryLine:
        line = ResultEntryLine(self._record, self._record.protocol.catalog.facts[key])
        line.edited.connect(self._edited)
        line.stepped.connect(partial(self._step, line))
        line.shifted.connect(partial(self._shift, line))
        self._fill(line)
        return line

    def _go_to(self, at: int) -> None:
        target = self.source if at < 0 else self.lines[at].value if at < len(self.lines) else self.adder
        target.setFocus(Qt.FocusReason.TabFocusReason)

    def _step(self, line: ResultEntryLine, by: int) -> None:
        self._go_to(self.lines.index(line) + by)

    def _shift(self, line: ResultEntryLine, by: int) -> None:
        keys, at = [each.fact.key for each in self.lines], self.lines.index(line)
        keys.insert(max(at + by, 0), keys.pop(at))
        self._arrange(keys)
        self._edited()

    def _add_test(self, key: str) -> None:
        keys, key = [line.fact.key for line in self.lines], self._tests[key].key
        self.adder.clear()
        self._arrange(keys := list(dict.fromkeys([*keys, key])))
        self._go_to(keys.index(key))

    def _passed_the_end(self) -> None:
        if self.adder.text().strip() or any(line.typed.value for line in self.lines):
            self.save()

    def _laboratory_given(self, name: str) -> None:
        self.laboratory.setText(name)
        self.refresh()
        self._edited()
        (self.source if len(self._orders()) == 1 else self.start).setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER_KEYS):
            return False
        if watched is self.source:
            self._go_to(0)
        elif watched is self.start:
            self.source.setFocus(Qt.FocusReason.TabFocusReason)
        elif self._checked_day():
            self.laboratory.setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def _checked_day(self) -> PartialDate | None:
        if (day := self._day()) is None:
            self.collected.setFocus()
            self._say_what_the_date_lacks()
        return day

    def _say_what_the_date_lacks(self) -> None:
        problem = tr("Give the day on which it was collected. Type t for today.")
        try:
            self.collected.value()
        except InputError as error:
            problem = error.advice
        restyle(self.collected, invalid=True)
        self.about.say(problem, Tone.BAD)

    def _turn_to_page_of_line(self) -> None:
        """Going back to a line shows the page that it was typed from, or mending a slip would cite whichever is up."""
        focused = QApplication.focusWidget()
        if focused and self.isAncestorOf(focused):
            line = next((each for each in self.lines if each.isAncestorOf(focused)), None)
            is_newly_entered, self._line_in_hand = line is not self._line_in_hand, line
            cited = line.cites if line and is_newly_entered else None
            if cited and self._record.citing not in (None, cited):
                self._record.page_wanted.emit(cited)

    def _cite_no_page_on_show(self) -> None:
        for line in self.lines:
            if line.cites and line.cites == self._record.citing:
                line.cites = None
                self._fill(line)
                self._edited()

    def _readable(self) -> Iterator[tuple[ResultEntryLine, Entry]]:
        for line in self.lines:
            with suppress(InputError):
                if entry := line.read():
                    yield line, entry

    def _edited(self) -> None:
        self._is_typed_here = True
        self.note.clear()
        self._show_state()
        self._draft_timer.start()

    def _show_state(self) -> None:
        patient, protocol = self._offers.patient, self._record.protocol
        seen = [
            sighting_of(site_key(line.fact, protocol), entry, line.typed, patient) for line, entry in self._readable()
        ]
        self.lessons.show_lessons(self._named(), seen, patient.sex, self._tests)
        restyle(self.collected, invalid=False)
        if self.collected.text().strip() and self._day() is None and not self.collected.hasFocus():
            self._say_what_the_date_lacks()
        else:
            self._show_whose_ranges()
        hint = tr("Enter here, with nothing typed, saves the report.")
        self._hint.say(hint if seen else "" if self.lines else tr("Or choose a panel under Start from."))
        self.discard_button.setVisible(self.is_unsaved)

    def _show_whose_ranges(self) -> None:
        """It follows the laboratory that was last settled on, so that the lines do not jump while a name is typed."""
        named, patient = laboratory_named(self._started_for, self._laboratories), self._offers.patient
        has_ranges = bool(named and not named.is_retired and any(test.ranges for test in named.tests.values()))
        self.as_adult.setVisible(has_ranges and not patient.is_adult)
        tone: Tone | None = Tone.MISSING if has_ranges else None
        if not self._started_for:
            words, tone = tr("Name the laboratory, and its units, ranges and order are kept for next time."), None
        elif named and named.is_retired:
            words = tr("This laboratory is retired, so it offers nothing and learns nothing.")
        elif patient.is_adult is None and not self.as_adult.isChecked():
            words = tr("Not known to be an adult, so only their own earlier ranges are offered, and none is kept.")
        elif not (patient.is_adult or self.as_adult.isChecked()):
            words = tr("Under {age}, so only their own earlier ranges are offered, and none is kept.", age=ADULT_FROM)
        elif not patient.sex:
            words = tr("Sex is not recorded, so only ranges that are for both sexes are offered, and none is kept.")
        elif named:
            words, tone = tr("What is in italics is carried forward. Check it against the report."), None
        else:
            words = tr("A new laboratory. Type each unit and range as it is printed, such as 3.5-9.5 or <40.")
        self.about.say(words, tone)

    def _scroll_soon(self) -> None:
        self._scroll_timer.start()

    def _scroll_to_focus(self) -> None:
        focused = QApplication.focusWidget()
        if focused and self._area.isAncestorOf(focused):
            self._area.ensureWidgetVisible(focused, 0, 60)

    def save(self) -> None:
        if self._record.may_write and (report := self._whole_report()):
            record, lessons = self._record, self.lessons
            learn, change = lessons.learn.isChecked(), lessons.change.isChecked()
            try:
                # The draft goes in the same transaction, so that a crash cannot leave both it and the results.
                with record.workspace.transaction():
                    entered = record.workspace.lab_reports.enter(record.attempt_id, report, learn=learn, change=change)
                    record.workspace.drafts.save(record.attempt_id, REPORT_DRAFT, {})
            except (InputError, WorkspaceError) as error:
                self.note.say(error.advice if isinstance(error, InputError) else str(error), Tone.BAD)
                return
            self._empty()
            record.reload()
            saved, again = entered
            parts = (
                trn("{count} result saved.", "{count} results saved.", saved),
                trn("{count} was on record already.", "{count} were on record already.", again) if again else "",
            )
            self.note.say(str(joined("space", parts)), Tone.GOOD if saved else Tone.INFO)

    def _whole_report(self) -> TypedReport | None:
        """None if something must be mended or looked at first, which is then shown."""
        carried = [line.typed for line in self.lines if line.typed.value]
        self.refresh()
        if (day := self._checked_day()) is None:
            return None
        if culprits := list(filter(None, [line.check() for line in self.lines])):
            culprits[0].setFocus(Qt.FocusReason.TabFocusReason)
            words = trn(
                "Nothing is saved yet. Mend {count} line.", "Nothing is saved yet. Mend {count} lines.", len(culprits)
            )
            self.note.say(words, Tone.BAD)
            return None
        if typed := self.adder.text().strip():
            self.adder.setFocus()
            self.note.say(
                tr("{text} is not a test that was added. Choose one, or clear it.", text=quoted(typed)), Tone.BAD
            )
            return None
        lines = tuple(line.typed for line in self.lines if line.typed.value)
        warning, on_file = self._warning(is_as_seen=set(carried) == set(lines)), self._record.is_on_file
        lines = tuple(line if line.cites and on_file(line.cites) else line._replace(cites=None) for line in lines)
        report = TypedReport(day, lines, self.laboratory.text(), self.source.text())
        if warning and self._warned_of != (report, warning):
            self._warned_of = report, warning
            self.note.say(tr("{warning} If it is right, save again.", warning=warning), Tone.MISSING)
            return None
        return report

    def _warning(self, *, is_as_seen: bool) -> str:
        if not is_as_seen:
            return tr("A unit or range that is carried forward has just changed. Look at the report again.")
        return str(joined("space", list(self._doubts())))

    def _doubts(self) -> Iterator[str]:
        entries, day = dict(self._readable()), self._day()
        stored = (saved.item for line in entries for saved in self._record.entries(line.fact))
        if twin := twin_report(list(entries.values()), stored):
            yield tr("Every one of these numbers is on record for {day}. Check the date.", day=twin)
        # This happens when the last report is left on show while the next is typed from paper.
        cited = {line.cites.document for line in entries if line.cites}
        for each in (each for each in self._record.documents if each.number in cited):
            if not each.is_readable:
                yield tr(
                    "Document {number} has been withdrawn or erased, and will not be cited.", number=str(each.number)
                )
            elif day and each.dated_on < day.first:
                said = {"number": str(each.number), "day": each.dated_on}
                yield tr("It cites document {number}, which is dated {day}, before the collection.", **said)
        if doubted := [data_text(line.fact.label) for line, entry in entries.items() if line.doubt(entry)]:
            yield tr("Look again at: {tests}.", tests=joined("comma", doubted))

    def _ask_to_discard(self) -> None:
        if all(line.is_blank for line in self.lines):
            self._discard()
        else:
            intro = tr("Nothing of it is in the record, and what you typed will be lost.")
            ConfirmDialog(self, tr("Discard this report?"), tr("Discard"), intro, self._discard).open()

    def _discard(self) -> None:
        kept = self._draft
        self._empty()
        self._draft = kept
        self.keep_draft()

    def _empty(self) -> None:
        self.collected.setFocus()
        self._arrange([])
        self._take_draft(None)

    def keep_draft(self) -> bool:
        """Returns False if that failed, so that leaving the page would lose what is typed."""
        self._draft_timer.stop()
        draft = self._as_draft() if self.is_unsaved else None
        try:
            # Another copy of the app may have replaced the draft since, or cleared it by saving a report of its own.
            kept = self._stored_draft() if draft and self._is_typed_here else self._draft
            if draft != kept and self._record.user.may(Permission.RECORD):
                self._record.keep_draft(REPORT_DRAFT, draft)
                self._draft = draft
                self._record.unsaved_changed.emit()
        except WorkspaceError as error:
            self.note.say(str(error), Tone.BAD)
            return False
        return True

    def _as_draft(self) -> dict[str, Any]:
        return {
            "collected": str(self._day() or self.collected.text()),  # Tomorrow, "t-3" would be another day.
            "laboratory": self.laboratory.text(),
            "source": self.source.text(),
            "as_adult": self.as_adult.isChecked(),
            "learn": self.lessons.learn.isChecked(),
            "lines": [line.as_draft() for line in self.lines],
        }

    def _take_draft(self, draft: Mapping[str, Any] | None) -> None:
        self._draft, self._warned_of, self._is_typed_here, given = draft, None, False, draft or {}
        for name, field in (("collected", self.collected), ("laboratory", self.laboratory), ("source", self.source)):
            field.setText(given.get(name, ""))
        self.adder.clear()
        self.start.choose("")
        self.as_adult.setChecked(given.get("as_adult", False))
        self.lessons.learn.setChecked(given.get("learn", True))
        self.refresh()
        keys = {fact.key for fact in self._tests.values()}
        drafted = {each["key"]: each for each in given.get("lines", ()) if each["key"] in keys}
        if drafted:
            self._arrange(list(drafted))
            for line in self.lines:
                line.take_draft(drafted[line.fact.key])
            self.refresh()
        self.note.say(tr("Draft: not in the record yet.") if draft else "", Tone.MISSING)

    def _offer_laboratories(self) -> None:
        def opening(laboratory: Laboratory) -> None:
            dialog = LaboratoryDialog(self, self._record.workspace, laboratory, self._record.protocol.catalog.panels)
            start = self.start.value
            dialog.accepted.connect(lambda: self._follow_edit(laboratory.name, dialog.name.text(), start))
            dialog.open()

        ordered = sorted(self._laboratories, key=lambda each: (each.is_retired, each.name.casefold()))
        named = {tr("{name} (retired)", name=each.name) if each.is_retired else each.name: each for each in ordered}
        named[tr("Add a laboratory…")] = Laboratory("")
        pop_up(self.manage, {text: partial(opening, each) for text, each in named.items()})

    def _follow_edit(self, old_name: str, new_name: str, start: str) -> None:
        if old_name and old_name == self._started_for:
            self.laboratory.setText(new_name)
            self._draft_timer.start()
        self.refresh()
        self.start.choose(start)
