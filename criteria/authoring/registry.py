"""A working draft of a protocol, from a saved ClinicalTrials.gov record or from pasted criteria.

Limits on age and sex become rules. Every other criterion becomes a yes/no question in its own words, because a rule
that was guessed from prose could be wrong without anyone seeing it. The draft comes with example patients.
"""

import re
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple

from criteria.authoring.questions import ANSWERS, numbered_code, question_fact, question_key, question_rule, short_title
from criteria.authoring.yaml_edits import value_at, written
from criteria.base.dates import Duration, shifted
from criteria.base.documents import read_json
from criteria.base.errors import InputError, quoted
from criteria.base.messages import listed, tr, trn
from criteria.base.shapes import MAX_TEXT
from criteria.base.text import folded
from criteria.catalog.catalog import bundled_catalog
from criteria.protocols.loading import parse_protocol

# First, the criteria are taken apart into items, as a registry or a word processor lists them.
#
# The text is split into lines, the lines into sections by their headings, and each section into items with whatever is
# listed under them. Two mistakes would change who is eligible, and the patterns below exist to avoid them: reading an
# exclusion as an inclusion, and splitting alternatives into separate items, all of which would then be required.

CriterionKind = Literal["inclusion", "exclusion"]

MAX_CHARACTERS = 200_000
_LONGEST_HEADING = 100

_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_MARKER = re.compile(
    r"(?P<bullet>[*+-](?=\s)|[•·▪◦‣●○■–]|o(?=\s\s|\t))"
    r"|(?P<outline>\d{1,2}\.\d{1,2}(?:\.\d{1,2})*[.)](?=\s))"
    r"|(?P<bracketed>[(（](?:\d{1,3}|[a-z]|[ivx]{1,4})[)）])"
    r"|(?P<number>\d{1,3}(?:\.(?!\d)|、))|(?P<closed>\d{1,3}[)）])"
    r"|(?P<letter>(?:[a-z]|[ivx]{1,4})[.)](?=\s))|(?P<capital>[A-Z][.)](?=\s))"
)
_KIND = re.compile(r"\b(?:non[- ]?inclusion|[ie][nx]clusion)s?\b|(?:入选|纳入|入组|排除)标准", re.IGNORECASE)
_HEADING_FILLER = re.compile(
    r"\b(?:criteri(?:a|on)|key|main|major|general|principal|additional|other|patients?|subjects?|participants?|"
    r"the|for|of|are|is|include|as follows)\b|^[\d.]+|[()（）#*_.]|\s[-–]\s",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"\b(?:no|not|none|meets?|must|except\w*|unless|have|has|with|if|from|see|following)\b", re.I)
_EXCLUDING_LEAD = re.compile(
    r"(?:patients|subjects|participants|individuals) (?:(?:who|with|meeting) .{0,80} )?(?:are|will be|must be) "
    r"(?:excluded|ineligible|not eligible)\b.*:",
    re.IGNORECASE,
)
_ALTERNATIVES = re.compile(r"\b(?:one|any|either|at least|two|three|or more|[1-9](?= of))\b", re.IGNORECASE)
_POINTS_TO_LIST = re.compile(r"\b(?:following|below|these)\b", re.IGNORECASE)
# All that a lead-in may say before it points to its list. Any other word may be a condition, which must not be lost.
_LEAD_WORDS = re.compile(
    r"\b(?:patients?|subjects?|participants?|individuals?|candidates?|volunteers?|potential|eligib\w+|ineligible|"
    r"enrol\w+|participat\w+|[ie][nx]clu(?:ded|sion)|criteri\w+|study|trial|entry|order|listed|presence|"
    r"must|should|shall|will|may|can|cannot|needs?|required|meets?|meeting|met|fulfil\w*|satisf\w+|ha(?:ve|s|ving)|"
    r"an?|the|this|to|be|is|are|in|into|for|from|of|if|only|who|they|with|all|each|any|one|or|more|not|none)\b|\W",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\b(?:no|not|none|cannot|without|excluded|ineligible)\b", re.IGNORECASE)
_EXCEPTION = re.compile(r"\b(?:unless|except\w*|other than|allowed|permitted|acceptable)\b", re.IGNORECASE)
_STILL_ALLOWED = re.compile(
    r"\b(?:(?:is|are|be|remains?) (?:still |also )?(?:eligible|allowed|permitted|acceptable|not excluded)|"
    r"(?:may|can) (?:still )?(?:be (?:enrolled|included)|enroll?|participate))\b",
    re.IGNORECASE,
)
_COHORT = re.compile(r"\b(?:cohorts?|parts?|arms?|phases?|groups?|stages?|steps?|donors?|recipients?)\b", re.I)
_RUN_ON_HEADING = re.compile(r"(?<=[a-z)][.;]) +(?=(?:Key )?(?:In|Ex)clusion [Cc]riteria:)")
_BURIED_HEADING = re.compile(r"\b(?:Inclusion|Exclusion|INCLUSION|EXCLUSION) (?:[Cc]riteria|CRITERIA) ?:")
_REMARK = re.compile(r"(?<=criteria) ?\([^()]{0,80}\b(?:any|all|following)\b[^()]{0,80}\)", re.IGNORECASE)
_ENDS_IN_OR = re.compile(r"\bor[:,]?$", re.IGNORECASE)


@dataclass
class RegistryItem:
    kind: CriterionKind
    text: str
    group: str = ""  # The cohort or part of the trial that its heading names.
    under: list[str] = field(default_factory=list)

    @property
    def wording(self) -> str:
        return "\n".join([f"{self.group}: {self.text}" if self.group else self.text, *self.under])

    @property
    def lacks_its_list(self) -> bool:
        last = (self.under or [self.text])[-1]
        return last.endswith((":", "：")) or (not self.under and bool(re.search(r"\bfollowing\W*$", last[-40:])))

    @property
    def may_run_backwards(self) -> bool:
        """An exclusion that describes who may take part, as "No prior transplant" does."""
        first = re.split(r"[.;(]|\b(?:unless|except|but|however)\b", self.text[:400])[0]
        is_demand = re.match(r"no\b|.*\b(?:must|should|may) (?:not|have no)\b", first, re.IGNORECASE)
        return self.kind == "exclusion" and bool(is_demand or _STILL_ALLOWED.search(first))


class CriteriaList(NamedTuple):
    items: list[RegistryItem]
    left_out: list[str]  # Lines that are no criterion: what comes before the first heading, and what introduces a list.


class _TextLine(NamedTuple):
    indent: int
    style: str  # The kind of its bullet or number. This is empty if it has none.
    marker: str
    text: str
    after_blank: bool


def read_listing(text: str) -> CriteriaList:
    if len(text) > MAX_CHARACTERS:
        raise InputError(tr("The text is longer than 200,000 characters."), tr("Give only the eligibility criteria."))
    listing = CriteriaList([], [])
    sections: list[tuple[CriterionKind, str, list[_TextLine]]] = []
    for line in _lines(_RUN_ON_HEADING.sub("\n", text)):
        current = sections[-1][0] if sections else None
        if heading := _heading(line):
            kind, group, rest = heading
            # "Unmet inclusion criteria" may as well be one of the exclusions.
            is_plain = not group or _COHORT.search(group) or (not line.style and line.text.endswith((":", "：")))
            if ((current, kind) == ("exclusion", "inclusion") and not is_plain) or _buries_heading(rest, kind):
                raise _unclear(line)
            sections.append((kind, group, _lines(rest)))
        elif _is_unclear_heading(line, current):
            raise _unclear(line)
        elif sections:
            sections[-1][2].append(line)
        else:
            listing.left_out.append(line.text)
    for kind, group, lines in sections:
        _add_section(listing, kind, group, lines)
    if not listing.items:
        raise InputError(tr("No criteria were found."), _how_to_head())
    return listing


def _how_to_head() -> str:
    return tr("Put the lines “Inclusion Criteria:” and “Exclusion Criteria:” above the two lists.")


def _unclear(line: _TextLine) -> InputError:
    cause = tr("It is not clear whether inclusions or exclusions follow {line}.", line=quoted(line.text))
    return InputError(cause, _how_to_head())


def _lines(text: str) -> list[_TextLine]:
    lines, after_blank = [], False
    for raw in text.splitlines():
        indent, rest = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip()), raw.strip()
        # The registry escapes the dot of a number that is not to be laid out as a list.
        rest = re.sub(r"^(\d{1,3})\\([.)])", r"\1\2", rest)
        found = _MARKER.match(rest)
        words = " ".join(_ESCAPE.sub(r"\1", rest[found.end() :] if found else rest).split())
        if words := "".join(char for char in words if char.isprintable()):
            style, marker = (found["bullet"] or str(found.lastgroup), found[0]) if found else ("", "")
            lines.append(_TextLine(indent, style, marker, words, after_blank))
        after_blank = not words
    return lines


def _heading(line: _TextLine) -> tuple[CriterionKind, str, str] | None:
    """If the line is a heading: the kind of criteria under it, the cohort that it names, and the text after it."""
    if not line.style and _EXCLUDING_LEAD.fullmatch(line.text[:300]):
        return "exclusion", "", line.text
    head, colon, rest = _REMARK.sub("", line.text).replace("：", ":").partition(":")
    if not _KIND.search(head) and _KIND.search(rest) and len(line.text) < _LONGEST_HEADING:
        head, colon, rest = f"{head} {rest}".partition(":")
    kinds = _KIND.findall(head) if len(head) < _LONGEST_HEADING else []
    if len(kinds) != 1 or _SENTENCE.search(head):
        return None
    group = " ".join(_HEADING_FILLER.sub(" ", _KIND.sub(" ", head)).split()).strip(" ,-–")
    # "Prior exclusion by another site" is a criterion.
    if group and not (("criteri" in head.lower() or (colon and not rest.strip())) and (colon or not line.style)):
        return None
    return _kind_of(kinds[0]), group[:1].upper() + group[1:], rest.strip("*_ ")


def _kind_of(word: str) -> CriterionKind:
    return "exclusion" if word.lower().startswith(("ex", "non", "排")) else "inclusion"


def _is_unclear_heading(line: _TextLine, current: CriterionKind | None) -> bool:
    """Reading exclusions as inclusions would turn every answer round, so a doubtful heading stops the draft."""
    kinds = {_kind_of(word) for word in _KIND.findall(line.text)}
    if re.search(r"\b(?:ineligib\w+|excluded|not (?:be )?eligible|none of|not have any)\b", line.text, re.IGNORECASE):
        kinds.add("exclusion")
    if current is None or not kinds - {current}:
        return False
    ends_as_heading = not line.indent and line.text.endswith((":", "："))
    starts_as_heading = re.match(r"\W*(?:[ie][nx]clusions? crit|criteria (?:for|of) [ie][nx]clusion)", line.text, re.I)
    return (not line.style and bool(ends_as_heading or starts_as_heading)) or _buries_heading(line.text, current)


def _buries_heading(text: str, current: CriterionKind) -> bool:
    """Whether the other kind's heading is in the middle of the text, as it is when pasting has run lines together."""
    return any(_kind_of(found) != current for found in _BURIED_HEADING.findall(text))


def _add_section(listing: CriteriaList, kind: CriterionKind, group: str, lines: list[_TextLine]) -> None:
    if len(lines) > 1 and _only_introduces(lines[0], kind):
        listing.left_out.append(lines.pop(0).text)
    if len(lines) == 1 and re.fullmatch(r"(?:none|n/a|not applicable)\.?", lines[0].text, re.IGNORECASE):
        listing.left_out.append(lines.pop().text)
    is_unmarked = bool(lines) and not any(line.style for line in lines)
    top: _TextLine | None = None
    for line in lines:
        if top is None or _starts_item(line, top, listing.items[-1], is_unmarked):
            top = line
            listing.items.append(RegistryItem(kind, line.text, group))
        elif line.style or line.after_blank or is_unmarked:
            marker = "•" if line.style and line.marker == line.style else line.marker
            depth = min(3, max(0, line.indent - top.indent - 1) // 4)
            listing.items[-1].under.append(f"{'':{2 * depth}}{marker} {line.text}" if marker else line.text)
        elif listing.items[-1].under:
            listing.items[-1].under[-1] += f" {line.text}"
        else:
            listing.items[-1].text += f" {line.text}"


def _only_introduces(line: _TextLine, kind: CriterionKind) -> bool:
    """Whether the line can be dropped, as "must meet all of the following" can.

    "One of the following" cannot, because it makes a single inclusion of everything under it.
    """
    if line.style or not line.text.endswith((":", "：")) or _EXCEPTION.search(line.text):
        return False
    if _LEAD_WORDS.sub("", _POINTS_TO_LIST.split(line.text)[0]) or re.search(r"\bwith ALL\b", line.text):
        return False
    if kind == "exclusion":
        return not re.search(r"\b(?:all|both)\b", line.text, re.IGNORECASE)
    return not (_ALTERNATIVES.search(line.text) or _NEGATION.search(line.text))


def _starts_item(line: _TextLine, top: _TextLine, item: RegistryItem, is_unmarked: bool) -> bool:
    """Whether the line starts a new criterion, rather than belonging to `item`, whose first line is `top`."""
    # Numbers may be aligned at their right, so 9 can be indented one further than 10. Bullets are not.
    leeway = 0 if line.style == line.marker == top.marker != "" else 1
    if line.indent > top.indent + leeway or (not line.style and line.text.lower().startswith(("note", "or ", "and "))):
        return False
    # Keep "A or B" as one criterion. As two inclusions, a candidate would have to meet both.
    if _ENDS_IN_OR.fullmatch(line.text) or (
        item.kind == "inclusion" and _ENDS_IN_OR.search((item.under or [item.text])[-1][-9:])
    ):
        return False
    if item.kind == "inclusion" and line.text.lower().startswith(("or ", "or,")):
        return False
    if item.kind == "exclusion" and top.style and not line.style and _STILL_ALLOWED.search(line.text):
        return False  # It is an exception to the item above. On its own, it would exclude those whom it lets in.
    if line.style:
        # Pasting loses indents, so another kind of marker also means a sub-item.
        return line.style == top.style or not (top.style or item.text.endswith((":", "：")))
    return not line.text[0].islower() and (is_unmarked or line.after_blank or not top.style)


# Next, age limits are read, from a registry's fields or from a criterion that says nothing else.

_FIELD = re.compile(r"(\d{1,3}) (year|month|week|day)s?")
_FILLER = re.compile(
    r"\b(?:(?:male or female|female or male|men or women|men and women|male and female)|patients?|subjects?|"
    r"participants?|adults?|is|are|be|must|aged?|of|old|years?|yrs|inclusive|the)\b|[,.;:()]"
)
_AT_LEAST = r"(?:(?:>= ?|at least )(?P<low>\d{1,3})|(?P<from>\d{1,3}) (?:or|and) (?:older|over|above))"
_AT_MOST = r"(?:(?:<= ?|at most )(?P<high>\d{1,3})|< ?(?P<below>\d{1,3}))"
_STATEMENTS = (
    re.compile(r"(?:between |from )?(?P<low>\d{1,3}) ?(?:and|to|-|~) ?(?P<high>\d{1,3})"),
    re.compile(f"{_AT_LEAST}(?: (?:and )?{_AT_MOST})?"),
    re.compile(_AT_MOST),
)


class AgeLimit(NamedTuple):
    amount: int
    unit: str = "year"

    def __str__(self) -> str:
        """As a rule writes a duration."""
        return f"1 {self.unit}" if self.amount == 1 else f"{self.amount} {self.unit}s"


class AgeLimits(NamedTuple):
    """Both ends are included."""

    low: AgeLimit | None
    high: AgeLimit | None

    @property
    def in_years(self) -> bool:
        return all(limit.unit == "year" for limit in self if limit)

    @property
    def rule(self) -> str:
        low, high = self
        if low and high and self.in_years:
            return f"age between {low.amount} and {high.amount}"
        parts = []
        if low:
            parts.append(f"age >= {low.amount}" if low.unit == "year" else f"birth_date + {low} <= screening")
        if high:
            beyond = high._replace(amount=high.amount + 1)
            parts.append(f"age <= {high.amount}" if high.unit == "year" else f"screening < birth_date + {beyond}")
        return " and ".join(parts)

    @property
    def wording(self) -> str:
        if self.low and self.high:
            return f"Aged {self.low} to {self.high}."
        return f"Aged at least {self.low}." if self.low else f"Aged at most {self.high}."


def age_field(text: str) -> AgeLimit | None:
    """Read a field such as "18 Years". This gives None for "N/A", and for an age in hours or minutes."""
    found = _FIELD.fullmatch(folded(text))
    return AgeLimit(int(found[1]), found[2]) if found else None


def stated_ages(text: str) -> AgeLimits | None:
    """This gives None unless the text is about age alone and has only one reading. "Over 18" has two."""
    words = folded(text)
    if len(words) > 120 or not re.search(r"\b(?:aged?|old|older)\b", words):
        return None
    bare = " ".join(_FILLER.sub(" ", words).split())
    for statement in _STATEMENTS:
        if found := statement.fullmatch(bare):
            numbers = {name: int(digits) for name, digits in found.groupdict().items() if digits}
            low = numbers.get("low", numbers.get("from", 0))
            high = numbers["below"] - 1 if "below" in numbers else numbers.get("high")
            if (low or high) and low <= (120 if high is None else high) <= 120:
                return AgeLimits(AgeLimit(low) if low else None, None if high is None else AgeLimit(high))
    return None


# Last, the draft is written.

_EXAMPLE_DAY = date(2026, 1, 15)
_LISTED = 20
_NO_AGES = AgeLimits(None, None)


class RegistryDraft(NamedTuple):
    text: str
    notes: list[str]  # What the user should check in it.


class _RegistryRecord(NamedTuple):
    id: str
    title: str
    criteria: str
    ages: AgeLimits = _NO_AGES
    sex: str = ""
    source: str = ""


def draft_from_registry(text: str, *, protocol_id: str = "", title: str = "", fallback_id: str = "") -> RegistryDraft:
    """`text` is the record's JSON, or the criteria themselves. `protocol_id` and `title` replace the record's."""
    if re.search(r"^format: ", text, re.MULTILINE) and "passes_when:" in text:
        raise InputError(tr("This is already a Screener protocol file."), tr("Import it as one."))
    notes: list[str] = []
    is_record = text.lstrip().startswith(("{", "[{", "[\n", "[ "))
    record = _read_record(text, notes) if is_record else _RegistryRecord("", "", text, source="Pasted text")
    protocol_id = protocol_id.strip() or record.id or fallback_id
    if not protocol_id:
        raise InputError(tr("The text does not name its trial."), tr("Give the trial an id, such as its NCT number."))
    listing = read_listing(record.criteria)
    draft = _DraftWriter(record._replace(id=protocol_id, title=title.strip() or record.title or protocol_id), notes)
    draft.add_items(listing.items)
    notes += [tr("Left out, as no criterion: {line}", line=quoted(line)) for line in listing.left_out[:_LISTED]]
    if unlisted := listing.left_out[_LISTED:]:
        notes.append(trn("{count} more line was left out.", "{count} more lines were left out.", len(unlisted)))
    source = draft.text()
    try:
        steps = listed(step.label for step in parse_protocol(source).pathway.steps)
    except InputError as error:
        raise InputError(error.cause, error.fix, place=error.place[:1]) from None
    notes.append(tr("The steps are taken to be {steps}. For any others, add `pathway:` to the file.", steps=steps))
    return RegistryDraft(source, notes)


def _read_record(text: str, notes: list[str]) -> _RegistryRecord:
    document = read_json(text)
    studies = value_at(document, ("studies",)) or document
    if isinstance(studies, list) and len(studies) != 1:
        raise InputError(
            trn("The file holds {count} study.", "The file holds {count} studies.", len(studies)),
            tr("Download just one."),
        )
    section = value_at(studies[0] if isinstance(studies, list) else studies, ("protocolSection",))

    def field(module: str, name: str) -> str:
        value = value_at(section, (f"{module}Module", name))
        return value.strip() if isinstance(value, str) else ""

    if not (criteria := field("eligibility", "eligibilityCriteria")):
        cause = tr("This is not a ClinicalTrials.gov record with eligibility criteria.")
        raise InputError(cause, tr("On the study's page choose Download, then JSON."))
    ages = []
    for name in ("minimumAge", "maximumAge"):
        ages.append(limit := age_field(given := field("eligibility", name)))
        if limit is None and given not in ("", "N/A"):
            notes.append(tr("The age limit {age} cannot be made a rule. Add it as a question.", age=quoted(given)))
    low, high = ages
    return _RegistryRecord(
        id=field("identification", "nctId"),
        title=field("identification", "briefTitle") or field("identification", "officialTitle"),
        criteria=criteria,
        ages=AgeLimits(low if low and low.amount else None, high),
        sex={"FEMALE": "female", "MALE": "male"}.get(field("eligibility", "sex").upper(), ""),
        source="Registry",
    )


class _DraftWriter:
    def __init__(self, record: _RegistryRecord, notes: list[str]):
        self._record = record
        self._notes = notes
        self._criteria: list[dict[str, str]] = []
        self._facts: dict[str, dict[str, str]] = {}
        self._ages: dict[str, AgeLimits] = {}
        self._passing: dict[str, str] = {}  # For each fact, an answer that passes.
        self._failing: dict[str, dict[str, str]] = {}  # For each criterion, its fact with an answer that fails.

    def add_items(self, items: list[RegistryItem]) -> None:
        """Codes follow the listed order, so that they can be checked against the source."""
        numbers: Counter[str] = Counter()
        coded: dict[str, RegistryItem] = {}
        for item in sorted(items, key=lambda item: item.kind == "exclusion"):
            numbers[item.kind] += 1
            code = numbered_code(item.kind, numbers[item.kind])
            coded[code] = item
            if ages := item.kind == "inclusion" and stated_ages(item.wording):
                self._add_age(code, item.wording, ages)
            else:
                self._add_question(code, item)
        self._note_doubts(coded)
        for group in dict.fromkeys(item.group for item in items if item.group):
            self._notes.append(tr("The criteria headed {group} are asked of every candidate.", group=quoted(group)))
        if not numbers["inclusion"]:
            self._notes.append(tr("No inclusion criteria were found. They need the heading “Inclusion Criteria:”."))
        if not numbers["exclusion"]:
            self._notes.append(tr("No exclusion criteria were found. Check that none is listed as an inclusion."))
        from_text, record = len(self._criteria), self._record
        if record.ages != _NO_AGES and record.ages not in self._ages.values():
            if self._ages:
                self._notes.append(tr("The record's age fields and its text disagree. Both are applied: keep one."))
            self._add_age("AGE", record.ages.wording, record.ages)
        if record.sex:
            self._add("SEX", "inclusion", "Sex", f"{record.sex.capitalize()}.", f"sex is {record.sex}")
            self._passing["sex"] = record.sex
            self._failing["SEX"] = {"sex": "male" if record.sex == "female" else "female"}
        # The criteria that come from the record's fields go before those from its text.
        self._criteria = self._criteria[from_text:] + self._criteria[:from_text]

    def _note_doubts(self, items: dict[str, RegistryItem]) -> None:
        """One note for each kind of doubt, so that none is lost in a long list."""
        if codes := ", ".join(code for code, item in items.items() if item.may_run_backwards):
            self._notes.append(
                tr(
                    "{codes}: listed as an exclusion, but worded as who may take part. Yes excludes, so reword it.",
                    codes=codes,
                )
            )
        if codes := ", ".join(code for code, item in items.items() if item.lacks_its_list):
            self._notes.append(
                tr("{codes}: announces a list. Check whether the next items belong under it.", codes=codes)
            )

    def _add(self, code: str, kind: str, title: str, wording: str, rule: str) -> None:
        described = {"code": code, "kind": kind, "title": title, "wording": wording}
        self._criteria.append(described | {"source": self._record.source, "passes_when": rule})

    def _add_age(self, code: str, wording: str, ages: AgeLimits) -> None:
        self._ages[code] = ages
        self._add(code, "inclusion", "Age", wording, ages.rule)

    def _add_question(self, code: str, item: RegistryItem) -> None:
        wording, key = item.wording, question_key(self._record.id, code)
        if len(wording) > MAX_TEXT:
            wording = wording[: MAX_TEXT - 100] + "… (Cut short: see the source for the rest.)"
            self._notes.append(tr("{code} was too long and was cut short. Split or shorten it.", code=code))
        title = short_title(wording)
        self._add(code, item.kind, title, wording, question_rule(item.kind, key))
        self._facts[key] = question_fact(item.kind, code, title, wording)
        self._passing[key], failing = ANSWERS[item.kind]
        self._failing[code] = {key: failing}

    def text(self) -> str:
        record = self._record
        head = {
            "format": "1",
            "catalog": bundled_catalog().version,
            "id": record.id,
            "version": "1",
            "title": record.title[:MAX_TEXT],
            "short_title": textwrap.shorten(record.title[:200], 36, placeholder="…").lstrip("…"),
            "number_prefix": "S" + record.id[-4:].upper() if record.id[-4:].isalnum() else "S",
            "provenance": "These criteria come from a public summary and may be incomplete or out of date.",
        }
        # The screening log has columns for age and sex, so the form offers them even if no rule reads them.
        optional = [*(() if self._ages else ("birth_date", "age")), *(() if record.sex else ("sex",))]
        sections = {"criteria": self._criteria, "facts": self._facts, "optional_facts": optional}
        body = "\n".join([written(head), *(written({key: value}) for key, value in sections.items() if value)])
        remark = "Synthetic patients, generated with the draft. A criterion that `expect` leaves out must pass."
        return f"{body}\n# {remark}\n{written({'examples': self._examples()})}"

    def _examples(self) -> dict[str, Any]:
        passing = dict(self._passing)
        cases: dict[str, Any] = {"meets everything": {"expect": {"verdict": "eligible"}}}
        kinds = {each["code"]: each["kind"] for each in self._criteria}
        for kind, name in (("inclusion", "meets no other inclusion"), ("exclusion", "has every exclusion")):
            if codes := [code for code in kinds if kinds[code] == kind and code in self._failing]:
                answers = {key: answer for code in codes for key, answer in self._failing[code].items()}
                cases[name] = {"facts": answers, "expect": {"verdict": "ineligible"} | dict.fromkeys(codes, "fail")}
        if self._ages:
            spans = {code: _birth_dates(ages) for code, ages in self._ages.items()}
            oldest, youngest = max(span[0] for span in spans.values()), min(span[1] for span in spans.values())
            if oldest > youngest:
                raise InputError(tr("No age meets all of the age limits."), tr("Correct them in the text."))
            passing["birth_date"] = (youngest if youngest < _EXAMPLE_DAY else max(oldest, date(1990, 1, 1))).isoformat()
            edges = {"a day too young": youngest + timedelta(days=1), "a day too old": oldest - timedelta(days=1)}
            for name, born in edges.items():
                failed = [code for code, (first, last) in spans.items() if not first <= born <= last]
                if date(1880, 1, 1) < born <= _EXAMPLE_DAY:
                    cases[name] = {"facts": {"birth_date": born.isoformat()}, "expect": dict.fromkeys(failed, "fail")}
        day = _EXAMPLE_DAY.isoformat()
        return {"base": {"as_of": day, "dates": {"consent": day, "screening": day}, "facts": passing}, "cases": cases}


def _birth_dates(ages: AgeLimits) -> tuple[date, date]:
    """The dates of birth of the oldest and the youngest who are within the limits on the examples' day."""

    def born(age: AgeLimit, more: int) -> date:
        duration: Any = f"{age.unit}s"
        return shifted(_EXAMPLE_DAY, Duration(-(age.amount + more), duration))

    oldest = born(ages.high, 1) + timedelta(days=1) if ages.high else date(1870, 1, 1)
    return oldest, born(ages.low, 0) if ages.low else _EXAMPLE_DAY
