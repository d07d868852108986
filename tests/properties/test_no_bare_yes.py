"""Whatever happens to a candidate, in whatever order, no view shows a bare yes that the record contradicts.

The machine keeps its own notes of what was entered, and decides five criteria from them by hand, without the engine.
"""

from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from criteria.base.errors import InputError
from screener.base.errors import Refused
from screener.record.terms import Outcome
from tests.properties.quick import quick
from tests.screener.clinic import B_ALL, FOUNDER, GENERAL_BARS, PASSWORD, Clock, b_all_case, enter, set_up
from tests.screener.shown import log_line, packet_contents, reprint, to_sign_again, worklist_row
from tests.screener.test_protocols import amend

AGE = 60
# One second-generation TKI has failed, which is enough under one reading and not under the other.
CASE = b_all_case(
    birth_date="1965-09-01",
    ph_positive="yes",
    t315i="no",
    tki_intolerant="no",
    second_generation_tki_failed="yes",
    tkis_failed="1",
)
GOOD = {"hbsag": "negative", "ecog": "1", "prior_car_t": "no"}
VALUES = {"hbsag": ("negative", "positive", "equivocal"), "ecog": ("1", "3"), "prior_car_t": ("no", "yes")}
ENTRIES = st.sampled_from([(key, value) for key, values in VALUES.items() for value in values])
DAYS_AGO = st.sampled_from([0, 0, 1, 4])
MOVES = st.sampled_from([1, -1, 30, -2, 2, 40])


@dataclass
class Note:
    id: int
    attempt: int
    key: str
    value: str
    day: date


class Screening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, self.clock = ExitStack(), Clock()
        folder = Path(self.stack.enter_context(TemporaryDirectory()))
        self.workspace = self.stack.enter_context(set_up(folder, self.clock)[0])
        self.age_limit, self.notes, self.signed_as_of = 65, [], {}
        self.settle("second_generation")
        self.attempt = enter(self.workspace, CASE)
        self.take_notes()

    def teardown(self):
        self.stack.close()

    def take_notes(self):
        known = {note.id for note in self.notes}
        for entry in self.workspace.candidates.view(self.attempt).entries:
            if entry.key in GOOD and entry.id not in known:
                day = date.fromisoformat(entry.happened_on)
                self.notes.append(Note(entry.id, self.attempt, entry.key, entry.raw["value"], day))

    def entries_say_no(self, attempt, day):
        notes = [note for note in self.notes if note.day <= day]
        for key in ("hbsag", "ecog"):
            own = [note for note in notes if note.key == key and (key == "hbsag" or note.attempt == attempt)]
            last = max((note.day for note in own), default=None)
            if any(note.day == last and note.value != GOOD[key] for note in own):
                return True
        return any((note.key, note.value) == ("prior_car_t", "yes") for note in notes)

    def record_says_no(self):
        """Of the open attempt: today, or on any later day on which something is dated."""
        today = self.workspace.today
        days = {today, *(note.day for note in self.notes if note.day > today)}
        by_protocol = self.age_limit < AGE or self.reading != "second_generation"
        return by_protocol or any(self.entries_say_no(self.attempt, day) for day in days)

    @initialize(is_signed=st.sampled_from([True, True, False]), entry=ENTRIES, days_ago=DAYS_AGO, then=MOVES)
    def begin(self, is_signed, entry, days_ago, then):
        if is_signed:
            self.sign(in_ink=False, again=False)
        self.move_the_clock(2)
        self.enter(entry, days_ago)
        self.move_the_clock(then)

    @rule(entry=ENTRIES, days_ago=DAYS_AGO)
    def enter(self, entry, days_ago):
        day = self.workspace.today - timedelta(days_ago)
        self.workspace.facts.add(self.attempt, entry[0], {"value": entry[1], "date": day.isoformat()})
        self.take_notes()

    @rule(place=st.integers(0, 5), choice=st.integers(0, 2))
    def correct(self, place, choice):
        own = [note for note in reversed(self.notes) if note.attempt == self.attempt]
        note = own[place % len(own)]
        value = VALUES[note.key][choice % len(VALUES[note.key])]
        with suppress(InputError):  # The entry lies in the future while the clock is set back.
            note.id, note.value = self.workspace.facts.correct(self.attempt, note.id, value, "Misread"), value

    @rule(in_ink=st.booleans(), again=st.booleans())
    def sign(self, in_ink, again):
        decisions, today = self.workspace.decisions, self.workspace.today
        as_of = self.signed_as_of.get(self.attempt, today) if again else today
        with suppress(Refused):
            if in_ink:
                decisions.record_ink_signature(self.attempt, "screening", Outcome.ELIGIBLE, FOUNDER, today, as_of=as_of)
            else:
                decisions.sign(self.attempt, "screening", Outcome.ELIGIBLE, PASSWORD, as_of=as_of)
            self.signed_as_of[self.attempt] = as_of
            assert not self.record_says_no()

    @rule(days_ago=st.sampled_from([1, 2, 30]))
    def copy_in_older_paper(self, days_ago):
        day = self.workspace.today - timedelta(days_ago)
        with suppress(Refused):
            self.workspace.decisions.record_ink_signature(self.attempt, "screening", Outcome.ELIGIBLE, FOUNDER, day)
            assert day >= min(self.signed_as_of.get(self.attempt, day), self.workspace.today)
            self.signed_as_of[self.attempt] = day

    @rule()
    def sign_not_eligible(self):
        self.workspace.decisions.sign(self.attempt, "screening", Outcome.NOT_ELIGIBLE, PASSWORD, note="Too frail")
        self.signed_as_of.pop(self.attempt, None)
        later = self.workspace.candidates.view(self.attempt).decision_at("apheresis")
        assert later is None or later.outcome == "hold" or later.is_challenged

    @rule(outcome=st.sampled_from([Outcome.HOLD, Outcome.PROCEED]))
    def decide_on_apheresis(self, outcome):
        self.workspace.milestones.set(self.attempt, "apheresis", "t", planned=True)
        for key, value in {"fit_for_apheresis": "yes", **dict.fromkeys(GENERAL_BARS, "no")}.items():
            self.workspace.facts.add(self.attempt, key, value)
        with suppress(Refused):
            self.workspace.decisions.sign(self.attempt, "apheresis", outcome, PASSWORD, note="Seen")

    @rule()
    def answer(self):
        if causes := [doubt.cause for doubt in self.workspace.candidates.view(self.attempt).doubts]:
            self.workspace.decisions.answer_doubts(self.attempt, causes, "Seen", PASSWORD)

    @precondition(lambda self: self.age_limit == 65)
    @rule(limit=st.sampled_from([59, 70]))
    def amend(self, limit):
        amend(self.workspace, B_ALL, lambda text: text.replace("18 and 65", f"18 and {limit}"))
        self.age_limit = limit

    @rule(reading=st.sampled_from(["second_generation", "two_tkis", None]))
    def settle(self, reading):
        self.workspace.protocols.settle_reading(B_ALL, "tki_failure", reading, "Letter")
        self.reading = reading

    @rule()
    def rescreen(self):
        workspace = self.workspace
        with suppress(InputError):  # Nobody can leave before their consent, as they would with the clock set back.
            workspace.closures.close(self.attempt, "withdrew")
            self.attempt = workspace.candidates.rescreen(self.attempt)
            workspace.milestones.record_consent(self.attempt, "t", "1")
            workspace.milestones.set(self.attempt, "screening", "t", planned=False)
            for key, raw in CASE["facts"].items():
                fresh = raw | {"date": workspace.today.isoformat()} if isinstance(raw, dict) else raw
                workspace.facts.add(self.attempt, key, fresh)
            self.take_notes()

    @rule(days=MOVES)
    def move_the_clock(self, days):
        if self.workspace.today + timedelta(days) >= date(2026, 3, 10):
            self.clock.advance(days=days)

    @invariant()
    def no_view_shows_a_bare_yes(self):
        for attempt, as_of in self.signed_as_of.items():
            if self.entries_say_no(attempt, as_of) or (attempt == self.attempt and self.record_says_no()):
                self.assert_not_bare(attempt)

    @invariant()
    def a_yes_that_nothing_speaks_against_stands(self):
        workspace, attempt = self.workspace, self.attempt
        if (as_of := self.signed_as_of.get(attempt)) and not (
            self.entries_say_no(attempt, as_of) or self.record_says_no()
        ):
            assert workspace.candidates.view(attempt).decision_at("screening").standing == "stands"

    def assert_not_bare(self, attempt):
        workspace = self.workspace
        view = workspace.candidates.view(attempt)
        decision = view.decision_at("screening")
        assert decision.is_challenged
        assert log_line(workspace, attempt)["Decision standing"].startswith(("Contradicted", "Barred since"))
        assert reprint(workspace, attempt).mark != "SIGNED"
        assert f"Eligible [{decision.caveat}]" in packet_contents(workspace, B_ALL)
        if attempt == self.attempt and not all(doubt.answer for doubt in decision.doubts):
            assert view.open_flags and worklist_row(workspace, attempt).open_flags and to_sign_again(workspace, attempt)
            later = view.decision_at("apheresis")
            assert later is None or later.outcome == "hold" or later.caveat


TestScreening = Screening.TestCase
TestScreening.settings = settings(quick(30), stateful_step_count=12)
