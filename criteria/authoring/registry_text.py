"""Eligibility criteria as a registry or a word processor lists them, taken apart into items.

The text is split into lines, the lines into sections by their headings, and each section into items with whatever is
listed under them. Two mistakes would change who is eligible, and the patterns below exist to avoid them: reading an
exclusion as an inclusion, and splitting alternatives into separate items, all of which would then be required.
"""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr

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
    # Alternatives that were asked one by one would all be required.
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
