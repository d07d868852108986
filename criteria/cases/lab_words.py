"""What a laboratory's words say of a test that is positive or negative.

A report says it in three places: in the result itself ("Non-reactive"), in a flag beside it ("WR", "↑"), and in a
comment under it. A result or a flag is short, and is understood only if every word of it is. A comment is prose, and is
searched for anything that speaks against a negative result.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache

from criteria.base.text import folded

LONGEST_COMMENT = 4000  # No more than this is read, so a longer comment is never taken as harmless.


class LabCall(Enum):
    """What the laboratory calls a result."""

    NEGATIVE = auto()
    POSITIVE = auto()
    EQUIVOCAL = auto()
    HIGH = auto()
    NORMAL = auto()  # It says nothing more than that there is no flag, or that a number is low.
    UNCLEAR = auto()  # It says "abnormal", or something that is not understood.


def _any_of(words: str, signs: str = "(?!)") -> re.Pattern[str]:
    """English is matched by whole words. Chinese and symbols have no spaces around them."""
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z])|{signs}")


_FOUND = "positive|pos|reactive|detected|detectable|present"
# Each phrase is taken out of the text once it is found, so "not detected" must be looked for before "detected".
_PHRASES = (
    (
        LabCall.EQUIVOCAL,
        _any_of(
            rf"(?:weak(?:ly)?|low(?:[ -]level)?|faint(?:ly)?|borderline|trace|possibly|probabl[ey])[ -]?(?:{_FOUND})"
            r"|weak(?:ly)?|faint|trace|equivocal|indeterminate|borderline|inconclusive|gr[ae]y ?zone|doubtful"
            r"|(?:not |un|non-?)quantifiable|not quantified|bl?loq|bl[oq]q?"
            r"|(?:below|under|less than) (?:the )?(?:lower )?"
            r"(?:limit of quanti\w+|quanti\w+ (?:limit|range)|l?loq|linear range)",
            r"< ?l?loq|±|\+/?-|弱阳性?|弱反应性?|可疑(?:阳性)?|不确定|临界值?|灰区|[低小]于(?:最低)?定量下?限",
        ),
    ),
    (
        LabCall.NEGATIVE,
        _any_of(
            r"negative|neg|(?:not|non|none|un)[ -]?(?:reactive|detected|detectable)|not pregnant"
            r"|no (?:[a-z -]{1,30} )?(?:detected|detectable|present)"
            r"|(?:below|under|less than) (?:the )?(?:lower )?(?:limit of detection|detection limit|l?lod)",
            r"\(-\)|-ve\b|< ?l?lod|阴性|未(?:检出|检测[到出]|测出)(?:靶标)?|[无非]反应性?"
            r"|(?:[低小]于|< ?)(?:最低)?检[测出]值?(?:下限|限|低限)",
        ),
    ),
    (
        LabCall.POSITIVE,
        _any_of(
            rf"(?<!c-)(?<!c )(?:(?:strong(?:ly)?|repeatedly) )?(?:{_FOUND})|pregnant",
            r"(?<![\w.])[1-4]\+|\+ve\b|(?<![a-z\d])\++|强?阳性|[高大]于(?:最高)?(?:检测|定量)上限|检出|检测到|有反应性?",
        ),
    ),
    (LabCall.UNCLEAR, _any_of("abnormal|critical|panic|confirmed", "异常|危急值?")),
    (LabCall.HIGH, _any_of("high|elevated|raised|increased|above (?:high )?normal", "↑+|[偏升增]?高")),
    (LabCall.NORMAL, _any_of("normal|low|within (?:normal )?(?:limits|range)", "↓+|正常|[偏降]?低")),
)
# HL7's table 0078, which FHIR uses too. Its codes are too short to be looked for in prose.
_FLAG_CODES = {
    code: call
    for call, codes in (
        (LabCall.NEGATIVE, "nd nr tnd"),
        (LabCall.POSITIVE, "det rr"),
        (LabCall.EQUIVOCAL, "wr ind e eqv"),
        (LabCall.UNCLEAR, "a aa *"),
        (LabCall.HIGH, "h hh hu h> >"),
        (LabCall.NORMAL, "n l ll lu l< < - -- wnl none no null"),
    )
    for code in codes.split()
}
# Words that may stand beside a result without changing it, such as the pattern of an antinuclear antibody.
_FILLER = _any_of(
    "target|result|qualifier value|but|for|dna|rna|tit(?:er|re)|pattern|speckled|homogene?ous|nucleolar|centromere"
    "|fine|coarse|nuclear|cytoplasmic",
    r"(?:核|胞浆)?[粗细]?(?:颗粒|斑点|均质|核仁|着丝点)型|但|[\s,;:.()\[\]、。~]",
)
_CLAUSE_END = re.compile(r"[;。\n]|\.(?!\d)|(?<!\d),|,(?!\d{3})")
_THRESHOLD = re.compile(r"[<>]=? ?\d|\d ?(?:-|~|to) ?\d")
_SPOILED = _any_of(
    r"invalid|disregard|do not use|unreliable|spurious|erroneous|in error|wrong (?:patient|tube|sample|specimen)"
    r"|mislabell?ed|(?:another|different) patient|contaminat\w+|clotted|qns|rejected|unsuitable"
    r"|(?:result|report)s? (?:\w+ ){0,2}(?:withdrawn|retracted)|this report (?:\w+ ){1,2}superseded",
    "(?<![改印章名])无效|作废|不合格|污染|凝块|拒收|标本错误",
)
# The notice of confidentiality at a report's foot says nothing of its results.
_IF_MISDIRECTED = re.compile(r"\bif (?:you (?:have )?)?received? (?:(?:this|these|it) (?:\w+ ){0,2})?in error")
_NOT_FINAL = _any_of(
    r"prelim(?:inary)?|unverified|not (?:yet )?(?:verified|final)|cancell?ed", "未审核|初步(?:报告|结果)|已取消"
)
_SPAN = re.compile(r"(\d+(?:\.\d+)?) ?(?:-|~|to) ?<?(\d+(?:\.\d+)?)")
_ASKS_FOR_MORE = _any_of(
    r"repeat\w*|re-?test\w*|re-?collect\w*|re-?draw\w*|confirm\w*|reflex\w*|follow\w*|pending|cannot|however|near"
    r"|close to|inhibit\w+|interfer\w+|signal|amplifi(?:ed|cation seen)|vira?emia|low[ -]level|fail\w*",
    "复[查检测]|重新|确[认证]|随访|待|接近|不能?排除",
)
_ROUTINE = _any_of(
    r"method\w*|performed|tested (?:by|at|on|with|using)|analy[sz]ed|analy[sz]er|platform|instrument|fda|clia|[ec]+lia"
    r"|elisa|cmia|pcr|(?:verified|reviewed|validated|authori[sz]ed|signed) by|fasting|routine|final|serum|plasma"
    r"|(?:linear|reportable|measuring|reference|quanti\w+) (?:range|interval)|limit of (?:detection|quanti\w+)"
    r"|performance characteristics|food and drug administration|good condition|no comments?",
    "方法|发光法|荧光法|仪器|审核|空腹|仅对.*负责|仅供.*参考|检测下限|线性范围|^无$",
)
# What may stand beside "negative" in a comment. Any other word could turn it round, as in "negative control failed".
_BESIDE_A_NEGATIVE = _any_of(
    r"(?:does|do) not (?:exclude|rule out|preclude).*|an?|the|this|is|was|were|are|in|on|at|to"
    r"|of|by|as|and|reported|interpreted|considered|expected|tests?|assay|results|specimen|sample|blood|urine|virus"
    r"|antigen|antibod(?:y|ies)|[mk]?i?u/m?l|copies/ml|s/co|coi|index",
    "结果|标本|样本|[为本该呈]",
)


@lru_cache(maxsize=4096)
def calls_in(text: str) -> frozenset[LabCall] | None:
    """What a result's words or a flag say, or None unless all of it is understood."""
    if len(text) > 200:
        return None
    plain = folded(text)
    if plain in _FLAG_CODES:
        return frozenset({_FLAG_CODES[plain]})
    calls, rest = _phrases_in(plain)
    codes = _FILLER.sub(" ", rest).split()
    is_denied = calls - {LabCall.NORMAL} and {"no", "none"} & set(codes)  # As in "Detected: no".
    if is_denied or not all(code in _FLAG_CODES for code in codes):
        return None
    return frozenset(calls | {_FLAG_CODES[code] for code in codes})


def calls_of_flag(flag: str) -> frozenset[LabCall]:
    calls = calls_in(flag)
    return frozenset({LabCall.UNCLEAR}) if calls is None else calls


@lru_cache(maxsize=4096)
def calls_of_comment(comment: str, names: tuple[str, ...]) -> frozenset[LabCall]:
    """What a comment says of the test that has these names.

    A comment can cast doubt on a result, but never makes one negative. Whatever is not understood counts as unclear.
    """
    if len(comment) >= LONGEST_COMMENT:
        return frozenset({LabCall.UNCLEAR})
    if (calls := calls_in(comment)) is not None:
        return calls - {LabCall.NEGATIVE}
    found = set()
    for clause in clauses_of(comment):
        calls_here, rest = _phrases_in(clause)
        if LabCall.NEGATIVE in calls_here:
            rest = _BESIDE_A_NEGATIVE.sub(" ", without_names(rest, names))
        is_routine = _ROUTINE.search(clause) or not re.search(r"[^\W\d]", _FILLER.sub("", rest))
        if LabCall.EQUIVOCAL in calls_here:
            found.add(LabCall.EQUIVOCAL)
        elif calls_here - {LabCall.NEGATIVE, LabCall.NORMAL} or _ASKS_FOR_MORE.search(clause) or not is_routine:
            found.add(LabCall.UNCLEAR)
    return frozenset(found)


def calls_in_prose(text: str) -> set[LabCall]:
    """The calls that can be made out in a text, whatever else it says."""
    return _phrases_in(folded(text[:LONGEST_COMMENT]))[0]


@lru_cache(maxsize=4096)
def spoils_result(comment: str) -> bool:
    """Whether the laboratory says that the result, of whatever kind, is not to be used."""
    return bool(_SPOILED.search(_IF_MISDIRECTED.sub("", folded(comment[:LONGEST_COMMENT]))))


def is_not_final(text: str) -> bool:
    return bool(_NOT_FINAL.search(folded(text[:LONGEST_COMMENT])))


@lru_cache(maxsize=4096)
def denies_positive(comment: str, names: tuple[str, ...]) -> bool:
    """Whether a part of a comment plainly calls the test of these names negative or equivocal."""
    plainly = (calls_in(_BESIDE_A_NEGATIVE.sub(" ", without_names(each, names))) for each in clauses_of(comment))
    return any(calls & {LabCall.NEGATIVE, LabCall.EQUIVOCAL} for calls in plainly if calls)


@lru_cache(maxsize=4096)
def gray_zones(comment: str) -> list[tuple[Fraction, Fraction]]:
    """The figures that a key to the scale calls equivocal, as in "0.9-1.0 equivocal"."""
    steps = (clause for clause in _all_clauses(comment) if LabCall.EQUIVOCAL in _phrases_in(clause)[0])
    return [(Fraction(low), Fraction(high)) for step in steps for low, high in _SPAN.findall(step)]


def _all_clauses(comment: str) -> list[str]:
    lines = "\n".join(map(folded, comment[:LONGEST_COMMENT].splitlines()))
    return [clause for part in _CLAUSE_END.split(lines) if (clause := part.strip())]


def clauses_of(comment: str) -> Iterator[str]:
    """The parts of a comment, without any key to the scale, such as "<0.9 negative; >1.1 positive"."""
    clauses = _all_clauses(comment)
    scale = [clause for clause in clauses if _is_step_of_scale(clause)]
    is_scale = {LabCall.NEGATIVE, LabCall.POSITIVE} <= {call for clause in scale for call in _phrases_in(clause)[0]}
    return (clause for clause in clauses if not (is_scale and clause in scale))


def _is_step_of_scale(clause: str) -> bool:
    calls = _phrases_in(clause)[0]
    # A positive step starts at a number. "Detected <20" is no such step, but a finding.
    return bool(calls and _THRESHOLD.search(clause)) and (LabCall.POSITIVE not in calls or ">" in clause)


def _phrases_in(plain: str) -> tuple[set[LabCall], str]:
    """The calls that the text makes, and what is left of it without them."""
    calls = set()
    for call, phrase in _PHRASES:
        plain, count = phrase.subn(" ", plain)
        if count:
            calls.add(call)
    return calls, plain


def without_names(text: str, names: Iterable[str]) -> str:
    """The text without the test's own names, since "HBV DNA not detected" says no more than "not detected"."""
    plain = folded(text)
    for name in sorted(map(folded, names), key=len, reverse=True):
        if name in plain:
            plain = re.sub(rf"(?<![a-z]){re.escape(name)}(?![a-z])", " ", plain)
    return plain
