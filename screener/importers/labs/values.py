"""Reads one printed value, with its unit and reference range, as an entry. Referral lists use this too."""

import re
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import Message, msg, tr
from criteria.base.text import NO_ANSWER, PENDING, folded, tidied, with_plain_exponents
from criteria.base.truth import FALSE, REVIEW, TRUE
from criteria.cases.entries import Entry, read_entry
from criteria.cases.lab_words import (
    LabCall,
    calls_in_prose,
    calls_of_comment,
    calls_of_flag,
    denies_positive,
    gray_zones,
    without_names,
)
from criteria.cases.positivity import WORDS, has_titer
from criteria.catalog.facts import Fact
from screener.importers.patients import sex_of

_NUMBER = r"(\d[\d.,]*(?:e[+-]?\d+)?)"
_BETWEEN = re.compile(rf"{_NUMBER} ?%? ?(?:-{{1,2}}|~|—{{1,2}}|to|至|\.\.) ?{_NUMBER} ?(.*)", re.IGNORECASE)
_ONE_SIDED = re.compile(rf"(<=?|>=?|up to) ?{_NUMBER} ?(.*)", re.IGNORECASE)
_WITH_UNIT = re.compile(rf"([<>]?=? ?{_NUMBER}) ?([^:/].*|/\D.*|)", re.IGNORECASE)
_CUT_OFF = re.compile(r"(<=?)? ?1 ?[:∶/] ?(\d+)(?: tit(?:er|re))?", re.IGNORECASE)
_NORMAL_IS = re.compile(r"(?:negative|neg|non-?reactive|not detected|normal|阴性)(?: at| if)? ?[:=,]?", re.IGNORECASE)
_OR_POSITIVE = re.compile(r"(<=? ?([\d.]+))[ ,;]+(?:positive|reactive|阳性) ?:? ?>=? ?\2", re.IGNORECASE)
_IN_WORDS = {"less than": "<", "小于": "<", "greater than": ">", "大于": ">"}
_COMPARATOR = re.compile(rf"^({'|'.join(_IN_WORDS)}) ?(?=\d)", re.IGNORECASE)
_LIKE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_FLAG = r"(?:(?:hh?|ll?)\*?|high|low|[↑↓▲▼*]{1,2}|偏[高低])"
_FLAGGED = re.compile(
    r"(?:(?P<before>[↑↓*]{1,2}|(?:hh?|ll?)(?= )) ?)?(?P<figure>[<>]?=? ?\.?\d(?:[\d.,:e^×x*+ -]*\d)?%?)"
    rf"(?: ?\(?(?P<after>{_FLAG})\)?(?= |$))?(?: ?(?P<unit>[^\s↑↓]*[^\s↑↓/*]))??"
    rf"(?:(?: |(?=[↑↓(]))\(?(?P<last>{_FLAG})\)?)?",
    re.IGNORECASE,
)
_ONE_POWER = re.compile(r"[\d.]*[1-9][\d.]*[^\de.]+[\d.]+e", re.IGNORECASE)
_POWER_IN_UNIT = re.compile(r"10 ?[\^*e~]")
_FOR_A_SEX = re.compile(r"(?<![a-z/])(male|female|m|f|男|女)性? ?:? ?(?=[<>\d])", re.IGNORECASE)
SEX_AND_RANGE = re.compile(
    r"(?:\b(?:(?:fe)?males?|(?:wo)?men)\b|(?<![\w/])[mf] ?:|[男女]性?)[^.;]{0,24}?"
    r"(?:[<>≤≥]=? ?\d|(?<![\d-])[\d.]++ ?[-–~～]+ ?[\d.]++(?!-))",  # A date is no range.
    re.IGNORECASE,
)
_BEFORE_RANGES = re.compile(
    r"^(?:\W|ref(?:erence)?|normal|ranges?|intervals?|adults?|参考(?:范围|区间|值)|成人)+", re.I
)
# "(<40)" alone could be the laboratory's word on the result, so one limit counts only after a label.
_WITH_ITS_RANGE = re.compile(
    r"(?P<value>[<>]?\d[^(（\[]*?) ?[(（\[](?:(?:ref(?:erence)?\.?|normal)(?: range)?:? ?|参考(?:范围|值)[:：]? ?"
    rf"|(?=[\d.]+ ?[-–~]))(?P<range>[<>≤≥]?=? ?\d[^()\[\]]*)[)）\]](?P<flag> ?{_FLAG})?",
    re.IGNORECASE,
)


SNOMED_RESULTS = {
    "10828004": "positive",
    "260373001": "detected",
    "11214006": "reactive",
    "260385009": "negative",
    "260415000": "not detected",
    "131194007": "non-reactive",
    "42425007": "equivocal",
}
_NO_UNIT = re.compile(r"\{.*\}|1|n/?a|none|ratio|inr|score")
_TITER_UNIT = re.compile(r"\{?tit(?:er|re)\}?|滴度")
_MISSING_CODE = re.compile(r"(-?9{2,4})(?:[.,]00?)?")
_PLAIN_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LIKE_A_CODE = re.compile(r"\d{8,}")


class RangeGroup(NamedTuple):
    """The people to whom a range applies. `is_other` marks a group that no file can show a patient to be in, such as
    pregnant women.
    """

    sex: str = ""
    youngest: Fraction | None = None  # In years.
    oldest: Fraction | None = None
    is_other: bool = False

    def includes(self, sex: str, age: int | None) -> bool:
        if self.is_other or (self.sex and self.sex != sex_of(sex)):
            return False
        if self.youngest is None and self.oldest is None:
            return True
        return age is not None and (self.youngest or 0) <= age and (self.oldest is None or age <= self.oldest)


class Limits(NamedTuple):
    low: str = ""
    high: str = ""
    units: tuple[str, ...] = ()  # The units that are printed with the limits themselves.
    group: RangeGroup | None = None
    problem: Message | str = ""  # Why the range that was printed cannot be used.


@lru_cache(maxsize=1024)
def read_ranges(text: str) -> tuple[Limits, ...]:
    """One range, or one for each sex, as in "M: 9-50 F: 7-40"."""
    before, *parts = _FOR_A_SEX.split(tidied(text[:200]))
    if before or not parts:
        return (_read_range(text),)
    return tuple(
        _read_range(part.strip(" ,;/"))._replace(group=RangeGroup(sex_of(sex) or ""))
        for sex, part in zip(parts[::2], parts[1::2], strict=True)
    )


def _read_range(text: str) -> Limits:
    plain = _NORMAL_IS.sub("", with_plain_exponents(tidied(text[:200]))).replace("()", "").strip()
    plain = _with_sign(re.sub("(?i)(?<=[<>]) or =", "=", plain))
    if found := _OR_POSITIVE.fullmatch(plain):
        plain = found[1]
    if plain[:1] + plain[-1:] in ("()", "[]"):
        plain = plain[1:-1].strip()
    if found := _CUT_OFF.fullmatch(plain):
        return Limits(high=f"{found[1] or ''}1:{found[2]}")
    # In 4.0-10.0×10^3 the power may be of both limits or of the upper alone.
    if ":" not in plain and (found := _BETWEEN.fullmatch(plain)) and not _ONE_POWER.match(plain):
        return Limits(found[1], found[2], (_unbracketed(found[3]),))
    if ":" not in plain and (found := _ONE_SIDED.fullmatch(plain)):
        if found[1].startswith(">"):
            return Limits(low=found[2], units=(_unbracketed(found[3]),))
        return Limits(high=found[1].lower().replace("up to", "<=") + found[2], units=(_unbracketed(found[3]),))
    if not re.search(r"\d", plain):
        return Limits()  # "Negative" says what is normal, but sets no limit for a number.
    return Limits(problem=msg("{text} is not one reference range.", text=quoted(text)))


def _unbracketed(unit: str) -> str:
    return re.sub(r"^\((.*)\)$", r"\1", unit)


def _with_sign(text: str) -> str:
    """Turns "less than 40" into "<40"."""
    return _COMPARATOR.sub(lambda found: _IN_WORDS[folded(found[1])], text)


def read_limits(low: str, high: str, both: str = "") -> tuple[Limits, ...]:
    """Reads a table's cells for the two limits or, if both are empty, its cell for the whole range."""
    if not (low or high):
        return read_ranges(both) if both else ()
    (low, low_unit), (high, high_unit) = _figure_and_unit(low), _figure_and_unit(high)
    return (Limits(low, high, (low_unit, high_unit)),)


def with_ranges_by_sex(printed: tuple[Limits, ...], comment: str, *, is_its_own: bool) -> tuple[Limits, ...]:
    """A comment such as "Female: 7-40" shows that the range beside the result is not everyone's.

    Under panels side by side the comment may be another result's, and then neither range can be used.
    """
    text = tidied(comment[:400])
    if not SEX_AND_RANGE.search(text) or any(each.group for each in printed):
        return printed
    said = read_ranges(_BEFORE_RANGES.sub("", text))
    said = said if is_its_own and all(each.group and not each.problem for each in said) else ()
    figures = {figure for each in printed for figure in re.findall(_NUMBER, f"{each.low} {each.high}")}
    if figures and figures <= {figure.rstrip(".,") for figure in re.findall(_NUMBER, text)}:
        # The laboratory has picked one of those that it lists. That holds, unless the patient's sex has another.
        return (*printed, *(each for each in said if (each.low, each.high) != (printed[0].low, printed[0].high)))
    return said or (Limits(problem=msg("It has several reference ranges.")),)


def without_range(cell: str) -> tuple[str, str]:
    """Takes apart a result and the range in its cell, as in "147 U/L (7-40) H"."""
    found = _WITH_ITS_RANGE.fullmatch(cell) if len(cell) < 100 else None
    return (found["value"] + (found["flag"] or ""), found["range"]) if found else (cell, "")


def _figure_and_unit(limit: str) -> tuple[str, str]:
    found = _WITH_UNIT.fullmatch(limit := with_plain_exponents(tidied(limit)))
    return (found[1], found[3]) if found else (limit, "")


def limits_for(ranges: Sequence[Limits], sex: str = "", age: int | None = None) -> Limits:
    """Picks the patient's range. One that is for a group is used only if the patient is known to be in it."""
    theirs = [each for each in ranges if each.group and each.group.includes(sex, age)]
    usable = list(dict.fromkeys(theirs or [each for each in ranges if each.group is None]))
    if len(usable) > 1:
        return Limits(problem=msg("It has several reference ranges."))
    if ranges and not usable:
        return Limits(problem=msg("Its range is for a group that the file does not show the patient to be in."))
    return usable[0] if usable else Limits()


def check_same_unit(fact: Fact, entry: Entry, spellings: tuple[str, ...]) -> None:
    """An entry keeps its limits in the unit of its value, so limits in any other unit must be refused."""
    for spelling in filter(None, spellings):
        unit = fact.units.find(spelling, fact.label)
        if entry.unit.name and not fact.is_same_unit(unit, entry.unit):
            cause = tr("Both {one} and {other} are given as the unit.", one=entry.unit.name, other=unit.name)
            raise InputError(cause, tr("Give the result and its limits in one unit."))


@lru_cache(maxsize=4096)
def without_flags(cell: str) -> tuple[str, tuple[str, ...]]:
    """Takes apart a figure and the flags in its cell, as in "142 H", "↑142" and "142 (H) mg/dL"."""
    if len(cell) > 100 or not (found := _FLAGGED.fullmatch(cell)):
        return cell, ()
    flags = tuple(filter(None, found.group("before", "after", "last")))
    return " ".join(filter(None, found.group("figure", "unit"))) if flags else cell, flags


def missing_code_in(fact: Fact, value: str, unit: str = "") -> str:
    """Databases write 99, 999 or 9999 for "no value". Returns a note if this value cannot be a real one."""
    if not (found := _MISSING_CODE.fullmatch(folded(value[:20]))):
        return ""
    number, factors = int(found[1]), [each.factor for each in fact.units.units] or [1]
    with suppress(InputError):
        factors = [fact.units.find(unit, fact.label).factor]
    lowest, highest = fact.usual or (0, fact.maximum)
    is_possible = any(lowest <= number * each and (highest is None or number * each <= highest) for each in factors)
    if is_possible and fact.type not in ("yes_no", "choice", "date"):
        return ""
    return tr("{text} is taken for a code that means “no value”.", text=quoted(value))


def calls_of(fact: Fact, flags: Iterable[str], comments: Iterable[str]) -> frozenset[LabCall]:
    """What the laboratory's flags and comments say about whether a test is positive."""
    if fact.type != "positive_negative":
        return frozenset()
    names = (fact.label, *fact.names)
    said = [SNOMED_RESULTS.get(flag, flag) for flag in flags if folded(flag) not in NO_ANSWER - {"u", "?"}]
    of_flags = (calls_of_flag(without_names(flag[:400], names)) for flag in said)
    return frozenset().union(*of_flags, *(calls_of_comment(each, names) for each in comments))


def read_result(
    fact: Fact, value: str, unit: str, limits: Limits, calls: Set[LabCall], comments: Sequence[str]
) -> tuple[Entry | None, str]:
    """Returns the entry, still without a date, and a note if its limits had to be left out.

    `calls` come from `calls_of`. The `comments` are read once more here, because one may bear on this very figure: it
    may give a gray zone that the figure lies in, or deny that it is positive.
    """
    entry, note = _read_as_called(fact, value, unit, limits, calls)
    if not (entry and comments and fact.type == "positive_negative" and entry.value in (TRUE, FALSE)):
        return entry, note
    if entry.is_titer and not (entry.called or entry.high) and any(map(has_titer, comments)):
        raise InputError(tr("A comment may give the titer's cut-off."), tr("Read the report, and enter it by hand."))
    is_denied = entry.value is TRUE and any(denies_positive(each, (fact.label, *fact.names)) for each in comments)
    figure = Fraction(entry.text) if _PLAIN_NUMBER.fullmatch(entry.text) else None
    is_gray = figure is not None and any(low <= figure <= high for each in comments for low, high in gray_zones(each))
    if is_denied or is_gray:
        return _read_as_called(fact, value, unit, limits, {*calls, LabCall.EQUIVOCAL})
    return entry, note


def _read_as_called(fact: Fact, value: str, unit: str, limits: Limits, calls: Set[LabCall]) -> tuple[Entry | None, str]:
    is_either, value = fact.type == "positive_negative", _with_sign(value)
    if fact.nucleic_acid and _LIKE_THOUSANDS.fullmatch(value):
        # Viral loads are whole numbers, so 3.200 is more likely to be thousands than a negative result.
        raise InputError(tr("The point in {text} may group thousands.", text=quoted(value)), tr("Read the report."))
    if is_either and not unit:
        value = SNOMED_RESULTS.get(value, value)
        if _LIKE_A_CODE.fullmatch(value):
            raise InputError(tr("{text} looks like a code, not a number.", text=quoted(value)))
    if fact.positive_titer and _TITER_UNIT.fullmatch(folded(unit)):
        units = tuple(each for each in limits.units if not _TITER_UNIT.fullmatch(folded(each)))
        value, unit, limits = _as_titer(value), "", limits._replace(low="", high=_as_titer(limits.high), units=units)
    # A word such as "ratio" can stand for no unit, but not if the test has units: an aPTT ratio of 1.1 is not 1.1 s.
    if (is_either or not fact.units.names) and _NO_UNIT.fullmatch(folded(unit)) and not _is_unit_of(fact, unit):
        unit = ""
    if not fact.is_result or fact.type == "score":
        return read_entry(fact, {"value": f"{value} {unit}".strip() if value else ""}), ""
    # A figure such as 3.2×10^3. Beside a unit such as 10^9/L the power may just be said twice, so it is not read.
    if not (is_either or _POWER_IN_UNIT.search(folded(unit))) and value[-1:].isdigit():
        value = with_plain_exponents(tidied(value))
    has_figure = bool(re.search(r"\d(?!\+)", value)) and folded(value) not in PENDING
    raw = {"value": value, "unit": unit if has_figure else ""}
    entry, problem = read_entry(fact, raw, calls), limits.problem
    if not (entry and has_figure):
        return entry, ""
    if limits.low or limits.high:
        try:
            entry = _with_limits(entry, raw, limits, calls)
        except InputError as error:
            problem = error.cause
    if problem and entry.is_titer and not entry.called:
        raise InputError(tr("The titer cannot be judged without its cut-off. {cause}", cause=problem))
    return entry, tr("Taken without limits: {cause}", cause=problem) if problem else ""


def _with_limits(bare: Entry, raw: dict[str, str], limits: Limits, calls: Set[LabCall]) -> Entry:
    fact = bare.fact
    if bare.is_titer and any(limits.units):
        raise InputError(tr("Its range is that of another assay."))
    if fact.competitive and not limits.low and not limits.high.startswith("<"):
        raise InputError(tr("Its cut-off does not say on which side a result is positive."))
    check_same_unit(fact, bare, limits.units)
    entry = read_entry(fact, raw | {"low": limits.low, "high": limits.high}, calls) or bare
    if limits.group and not fact.negative_by_group and entry.value is FALSE:
        raise InputError(tr("A range for one group of people cannot call this test negative."))
    return entry


def _as_titer(text: str) -> str:
    """Under the unit "titer", 40 means 1:40."""
    return re.sub(r"^([<>]?=?) ?(\d+)$", r"\g<1>1:\2", text)


def _is_unit_of(fact: Fact, unit: str) -> bool:
    with suppress(InputError):
        return bool(fact.units.find(unit, fact.label).name)
    return False


def may_be_positive(fact: Fact, value: str, limits: Limits, calls: Set[LabCall]) -> bool:
    """Whether anything in a result that could not be read suggests that it is not negative."""
    if fact.type != "positive_negative":
        return False
    if (calls | calls_in_prose(SNOMED_RESULTS.get(value, value))) - {LabCall.NEGATIVE, LabCall.NORMAL}:
        return True
    with suppress(InputError):
        entry = read_entry(fact, {"value": value, "high": limits.high})
        if entry and not entry.is_pending:
            # If a virus could be measured at all then it was found, whatever the unit and the limit.
            return entry.value in (TRUE, REVIEW) or (fact.nucleic_acid and entry.value is not FALSE)
    return False


def unread_entry(fact: Fact, printed: str, *, is_suspect: bool = False) -> Entry:
    """A stand-in for a result that could not be read, so that "negative if tested" does not take it as never done.

    It is normally pending. But an earlier negative still counts beside a pending result, so one that may be positive
    (`is_suspect`) is made equivocal instead.
    """
    entry = read_entry(fact, {"value": WORDS[REVIEW] if is_suspect else "pending"})
    assert entry
    return replace(entry, source=tr("Printed as {text}", text=quoted(printed)))


def stands_in_for(entry: Entry, printed: str) -> bool:
    """Whether `unread_entry` made this entry, in any language. Only the quotation in its source is looked at."""
    return (entry.is_pending or entry.value is REVIEW) and quoted(printed) in entry.source
