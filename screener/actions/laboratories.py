"""Looking at the site's named laboratories, and correcting, renaming or retiring one. Every change is audited."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from criteria.base.errors import InputError, inside, quoted
from criteria.base.messages import Message, data_text, joined, msg, tr
from criteria.catalog.facts import Fact
from criteria.wording.phrases import labelled
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.errors import Conflict
from screener.importers.labs.typed import TypedResult, range_text, read_line, read_range
from screener.site.laboratories import (
    BOTH,
    FEMALE,
    MALE,
    KnownTest,
    Laboratory,
    lab_tests,
    laboratory_named,
    laboratory_setting,
    stored_laboratories,
)
from screener.site.settings import active_protocols
from screener.store.chain import Event
from screener.store.rows import SettingRow

LONGEST_NAME = 80


class Laboratories(WorkspacePart):
    def all(self) -> list[Laboratory]:
        """Retired ones too."""
        with self._context.reading() as work:
            return stored_laboratories(work.rows)

    def tests(self) -> dict[str, Fact]:
        """Every test that a laboratory can know, by its key at this site."""
        with self._context.reading() as work:
            return _site_tests(work)

    def save(self, laboratory: Laboratory) -> None:
        """Adds a laboratory, or replaces the one with its number. An error in a test is placed at (key, part)."""
        with self._context.writing(Permission.RECORD) as work:
            last = work.rows.last(SettingRow, name=laboratory_setting(laboratory.number))
            if last and last.audit_id != laboratory.revision:
                raise Conflict(last.recorded_by)
            facts, tests = _site_tests(work), dict(laboratory.tests)
            old = _stored_as(work, laboratory)
            for key, test in tests.items():
                if key in facts and test != old.tests.get(key):
                    with inside(key):
                        tests[key] = _checked(facts[key], test)
            store_laboratory(work, replace(laboratory, tests=tests, orders=tuple(filter(None, laboratory.orders))))


def _site_tests(work: Work) -> dict[str, Fact]:
    return {key: fact for each in active_protocols(work.rows).values() for key, fact in lab_tests(each).items()}


def _stored_as(work: Work, laboratory: Laboratory) -> Laboratory:
    return next((each for each in stored_laboratories(work.rows) if each.number == laboratory.number), Laboratory(""))


def _checked(fact: Fact, test: KnownTest) -> KnownTest:
    """In the spelling that is stored. A range that no laboratory would give in that unit is refused."""
    with inside("unit"):
        unit = fact.units.find(test.unit, fact.label).name if test.unit or fact.type == "result" else ""
    ranges = dict(test.ranges)
    for sex, printed in test.ranges.items():
        if printed:
            with inside(sex):
                if sex != BOTH and not fact.negative_by_group:
                    raise InputError(tr("A range for one sex cannot decide this test."), tr("Give it for both."))
                limits = read_range(fact, printed)
                ranges[sex] = range_text(limits.low, limits.high)
                # One of its own limits stands in for a result, so that the range is checked as a report's would be.
                figure = (limits.high or limits.low).lstrip("<=")
                entry = read_line(fact, TypedResult(fact.key, figure, unit, printed)) if figure else None
                if entry and (entry.unlikely_low or entry.unlikely_high):
                    cause = tr("No laboratory would give {text} in this unit.", text=quoted(printed))
                    raise InputError(cause, tr("Check the range and the unit."))
    return KnownTest(unit, ranges)


def checked_name(name: str) -> str:
    if len(name := " ".join(name.split())) > LONGEST_NAME:
        fix = tr("Keep it to {most} characters.", most=LONGEST_NAME)
        raise InputError(tr("The laboratory's name is too long."), fix, place=("laboratory",))
    return name


def store_laboratory(work: Work, laboratory: Laboratory) -> None:
    """The audit entry says only what changed."""
    stored, old = stored_laboratories(work.rows), _stored_as(work, laboratory)
    new = replace(laboratory, name=checked_name(laboratory.name), number=old.number or len(stored) + 1)
    if not new.name:
        raise InputError(tr("A laboratory needs a name."), place=("laboratory",))
    if (namesake := laboratory_named(new.name, stored)) and namesake.number != new.number:
        cause = tr("There is already a laboratory called {name}.", name=quoted(namesake.name))
        raise InputError(cause, tr("Choose another name."), place=("laboratory",))
    if new != old:
        facts = _site_tests(work)
        was, now = (joined("semicolon", [a.name, *differences(a, b, facts)]) for a, b in ((old, new), (new, old)))
        event = Event(Action.LABORATORY_CHANGED, old=was or None, new=now)
        work.note(event, {laboratory_setting(new.number): new.as_raw()})


def differences(laboratory: Laboratory, other: Laboratory, facts: Mapping[str, Fact]) -> Iterator[Message]:
    """What this state of a laboratory holds that the other does not."""

    def label(key: str) -> Message:
        return data_text(facts[key].label if key in facts else key)

    if laboratory.is_retired != other.is_retired and laboratory.name:
        yield msg("retired") if laboratory.is_retired else msg("in use")
    for key, test in laboratory.tests.items():
        if test != other.tests.get(key):
            yield labelled(label(key), _test_text(test))
    for order in laboratory.orders:
        if order not in other.orders:
            yield msg("order: {tests}", tests=joined("comma", map(label, order)))


def _test_text(test: KnownTest) -> Message:
    ranges = {sex: printed or msg("no range") for sex, printed in test.ranges.items()}
    return joined(
        "comma",
        [
            test.unit,
            msg("women {range}", range=ranges[FEMALE]) if FEMALE in ranges else None,
            msg("men {range}", range=ranges[MALE]) if MALE in ranges else None,
            msg("both sexes {range}", range=ranges[BOTH]) if BOTH in ranges else None,
        ],
    )
