"""The phrases that say how much: 20 mg, half a tablet, 15 mg/5 mL, 1 mg/kg, 40/30/20 mg."""

import re
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from criteria.cases.prescribing.route_text import CAPSULE, PATCH, PUFF, SUPPOSITORY, TABLET, VIAL, Way
from criteria.cases.prescribing.scanning import NUMBER_NAME, WHOLE, Vocabulary, whole

MILLIGRAMS_IN = {"mg": Fraction(1), "g": Fraction(1000), "µg": Fraction(1, 1000)}


class AmountKind(Enum):
    MASS = auto()
    COUNT = auto()  # Of tablets, puffs or the like.
    VOLUME = auto()
    CONCENTRATION = auto()  # Its value is the mass in one milliliter.
    BY_SIZE = auto()  # Per kilogram, square meter or hour.
    PERCENT = auto()
    OTHER = auto()  # In units, millimoles or the like.
    NUMBER = auto()
    RANGE = auto()  # Or any other numbers that are not one amount.
    SERIES = auto()  # The steps of a taper, doses that alternate, or the strengths of a product's parts.


class AmountRole(Enum):
    """What the words around an amount say that it is."""

    UNSAID = auto()
    TAKEN = auto()
    STRENGTH = auto()  # Of one tablet.
    FACTOR = auto()  # It follows a multiplication sign.
    PACK = auto()


class DrugAmount(NamedTuple):
    kind: AmountKind
    values: tuple[Fraction, ...]
    unit: str = ""
    role: AmountRole = AmountRole.UNSAID
    is_per_day: bool = False
    way: Way | None = None

    @property
    def value(self) -> Fraction:
        return self.values[0]

    @property
    def milligrams(self) -> Fraction:
        return self.value * MILLIGRAMS_IN[self.unit]


# 1,000 mg is a thousand and 7,5 mg is seven and a half. Other commas are not understood.
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d[05]0){1,2}(?! g\b)"
FIGURE = rf"(?:{_THOUSANDS}|\d\d?,(?:5|25|75)(?!\d)|\d{{1,7}}(?:\.\d{{1,4}})?|(?<![a-z0-9.\u4e00-\u9fff])\.\d{{1,4}})"
MASS_UNIT = "(?:mgs?|milligrams?|毫克|mcg|[uμ]g|micrograms?|微克|gm?|grams?|克)"
_ML = "(?:mls?|millilit(?:er|re)s?|cc|毫升)"
_PER = "(?:/|per)"
_SIZES = {"kg": "kg|kilogram|公斤|千克", "m²": r"m\^?2|平方米", "h": "hour|hr|h|小时"}
_COUNTED = {
    "tablets": (r"tab(?:let)?(?:s|\(s\))?|pills?|片|#(?! [0-9]+(?![0-9/次]))", TABLET),
    "capsules": (r"cap(?:sule)?(?:s|\(s\))?|粒", CAPSULE._replace(allowed=(*CAPSULE.allowed, "rectal", "other"))),
    "puffs": (r"puff(?:s|\(s\))?|inhalations?|吸|揿", PUFF),
    "sprays": ("sprays?|喷", None),
    "drops": ("drops?|gtts?|滴", None),
    "patches": ("patch(?:es)?|贴", PATCH),
    "suppositories": ("suppositor(?:y|ies)|枚", SUPPOSITORY),
    "vials": ("vials?|amp(?:o?ule)?s?|pens?|syringes?|支|瓶", VIAL),
    "sachets": ("sachets?|packets?|袋|包", VIAL),
    "applications": ("applications?", None),
}
_SINGULARS = {"patches": "patch", "suppositories": "suppository"}
_ANY_COUNTED = "|".join(spellings for spellings, _ in _COUNTED.values())
_OTHER_UNITS = {"units": "units?|u|单位", "IU": r"i\.?u|international units?|国际单位", "mEq": "meq", "mmol": "mmol"}
_OTHER_UNITS |= {"万单位": "万(?:单位|i?u)", "million units": "million (?:units|iu)|miu"}
ANY_UNIT = "|".join((MASS_UNIT, _ML, *_OTHER_UNITS.values()))
_PART = "(?:[13]/4|1/2|(?:a |one-? )?(?:half|quarter)(?: (?:of )?a)?)"
_PIECES = rf"(?:(?:{WHOLE}(?:\s|-|\sand\s|又))?{_PART}|半|{FIGURE}|{WHOLE})"
_ROUGHLY = (
    r"(?:about|approx(?:imately|\.)?|around|roughly|at least|(?:more|less) than|[<>]=?|[~≈≤≥]|大?约|至少|[大小]于|超过)"
)
_BETWEEN = r"(?:/|-|→|->|>|,\s|、)"

_LEADS = {
    AmountRole.TAKEN: "(?:takes?|taking|give|(?:total dose|(?:a )?total|dose)(?: of)?|"
    "每次(?:口服|服用?)?|[1一]次|共(?=[0-9.]+ mg /)|(?:单次)?剂量|用量) :?",
    AmountRole.STRENGTH: "(?:of|strength|规格|每[片粒支]) :?",
    AmountRole.FACTOR: r"[x*]",
}
_LEAD = (
    "(?:(?P<daily>(?:每[日天]|一[日天])(?:总量|剂量|口服|服用?|共)?|日剂量 :?|"
    "(?:total )?daily (?:dose|total)(?: of)? :?)|"
    + "|".join(f"(?P<{role.name}>{words})" for role, words in _LEADS.items())
    + ")? "
)
_TAIL = (
    rf"(?: (?P<a_day>(?:{_PER}|[·.]|a) (?:day|d|24 h(?:ours?|rs?)?|日|天)\)?|daily total(?! {FIGURE})))?"
    rf"(?: (?:(?P<in_all>(?:in )?total|{_PER} (?:dose|次)|each time)|(?P<pack>{_PER} (?:盒|瓶|板|box|pack|bottle))"
    rf"|(?P<in_one>{_PER} (?:actuation|{_ANY_COUNTED})|each(?= (?:$|[,;)])))))?"
)


def figure(text: str) -> Fraction:
    return Fraction(text.replace(",", "" if re.fullmatch(r"\d+(,\d{3})+", text) else "."))


def mass_unit(text: str) -> str:
    return "g" if text[0] in "g克" else "mg" if text.startswith(("mg", "milli", "毫")) else "µg"


def count_unit(name: str, count: Fraction) -> str:
    return _SINGULARS.get(name, name.removesuffix("s")) if count <= 1 else name


def is_own_unit(unit: str) -> bool:
    """Whether it is one that the reader itself writes, such as tablets or mg/kg, and so holds no user's words."""
    name, *per = unit.split("/")
    names = {*MILLIGRAMS_IN, "mL", *_OTHER_UNITS, *_COUNTED, *(count_unit(each, Fraction(1)) for each in _COUNTED)}
    return name in names and set(per) <= {*_SIZES, "day"}


def _pieces(text: str) -> Fraction:
    part = re.search(r"[13]/4|1/2|(?:a ?|one[- ])?(?:half|quarter)|半", text)
    if not part:
        return figure(text) if text[0] in "0123456789." else Fraction(whole(text))
    share = Fraction(part[0]) if "/" in part[0] else Fraction(1, 4 if "quarter" in part[0] else 2)
    wholes = text[: part.start()].replace(" and", "").strip(" -又")
    return share + (whole(wholes) if wholes else 0)


def _named(text: str, spellings: dict[str, str]) -> str:
    return next(name for name, pattern in spellings.items() if re.fullmatch(pattern.replace(" ", " ?"), text))


def _amount(found: re.Match[str], kind: AmountKind, unit: str, *values: Fraction) -> DrugAmount | None:
    said = found.groupdict()
    roles = {role for role in _LEADS if said[role.name]}
    tails = {"in_all": AmountRole.TAKEN, "in_one": AmountRole.STRENGTH, "pack": AmountRole.PACK}
    role = next((role for name, role in tails.items() if said[name]), roles.pop() if roles else AmountRole.UNSAID)
    is_per_day = bool(said["daily"] or said["a_day"])
    return DrugAmount(kind, values, unit, role, is_per_day) if all(values) else None


def _measured(found: re.Match[str]) -> DrugAmount | None:
    kind, text = AmountKind.MASS, found["unit"]
    if re.fullmatch(MASS_UNIT, text):
        unit = mass_unit(text)
    elif re.fullmatch(_ML, text):
        kind, unit = AmountKind.VOLUME, "mL"
    else:
        kind, unit = AmountKind.OTHER, _named(text, _OTHER_UNITS)
    if unit == "mg" and re.fullmatch(r"[1-9]\d{0,2}\.\d00", found["figure"]):
        kind = AmountKind.RANGE  # In much of Europe, 1.000 mg is a gram.
    elif found["size"]:
        kind, unit = AmountKind.BY_SIZE, f"{unit}/{_named(found['size'], _SIZES)}"
    return _amount(found, kind, unit, figure(found["figure"]))


def _rough(found: re.Match[str]) -> DrugAmount | None:
    return _amount(found, AmountKind.RANGE, "", figure(found["figure"]))


def _count(found: re.Match[str]) -> DrugAmount | None:
    name = _named(found["unit"], {name: spellings for name, (spellings, _) in _COUNTED.items()})
    count = _pieces(found["figure"]) + (Fraction(1, 2) if found["half"] else 0)
    amount = _amount(found, AmountKind.RANGE if found["most"] else AmountKind.COUNT, name, count)
    return amount and amount._replace(way=_COUNTED[name][1])


def _concentration(found: re.Match[str]) -> DrugAmount | None:
    mass, volume = figure(found["figure"]), figure(found["volume"] or "1")
    if not mass or not volume:
        return None
    return DrugAmount(AmountKind.CONCENTRATION, (mass / volume,), mass_unit(found["unit"]))


def _several(found: re.Match[str]) -> DrugAmount | None:
    values = [figure(each) for each in re.findall(FIGURE.replace(" ", " ?"), found["figures"])]
    units = {mass_unit(each) for each in re.findall(MASS_UNIT, found["figures"])} | {mass_unit(found["unit"])}
    # Two numbers around a hyphen are a range, and "1/2 mg" may be a half.
    is_range = len(values) == 2 and (not re.search("[/>→]", found["figures"]) or found["figures"] in ("1/2", "1/4"))
    is_mass = re.fullmatch(MASS_UNIT, found["unit"]) and len(units) == 1 and not found["size"]
    return _amount(found, AmountKind.SERIES if is_mass and not is_range else AmountKind.RANGE, units.pop(), *values)


def _strengths(found: re.Match[str]) -> DrugAmount:
    return DrugAmount(AmountKind.RANGE, (figure(found[1]), figure(found[2])), role=AmountRole.STRENGTH)


def _unnamed_count(text: str, role: AmountRole) -> DrugAmount | None:
    return DrugAmount(AmountKind.COUNT, (count,), "", role) if (count := _pieces(text)) else None


_SIZE = f"(?: (?:{_PER}|每) \\(?(?P<size>{'|'.join(_SIZES.values())}))?"
_HOW_TAKEN = "(?:by mouth|orally|po|in the (?:morning|evening)|at (?:noon|night|bedtime))"
_NO_NOUN = rf"(?! (?:times?|x|\*|doses?|hourly|days?|weeks?|months?|[-/:.,]?\d|[ap]\.?m\b|{ANY_UNIT}|{_ANY_COUNTED}))"

AMOUNT_WORDS = Vocabulary(
    {},
    {
        rf"{_LEAD}(?P<figure>{FIGURE})(?:-| )(?P<unit>{ANY_UNIT}){_SIZE}{_TAIL}": _measured,
        f"{_LEAD}{_ROUGHLY} (?P<figure>{FIGURE}) (?:{ANY_UNIT}|{_ANY_COUNTED}){_SIZE}{_TAIL}": _rough,
        f"{_LEAD}(?P<figure>{_PIECES})(?P<most> (?:-|~|to|or|至)"
        f" {_PIECES})?? (?P<unit>{_ANY_COUNTED})(?P<half>半)?{_TAIL}": (_count),
        "(?:take )?(i{1,3})(?: tab(?:let)?s?|(?= (?:po|by mouth)))": lambda found: DrugAmount(
            AmountKind.COUNT, (Fraction(len(found[1])),), "tablets", way=TABLET
        ),
        f"(?:of )?(?P<figure>{FIGURE}) (?P<unit>{MASS_UNIT}) (?:{_PER}|:) (?P<volume>{FIGURE})? {_ML}": _concentration,
        f"(?P<volume>{FIGURE}) {_ML} : (?P<figure>{FIGURE}) (?P<unit>{MASS_UNIT})(?: / [支瓶])?": _concentration,
        rf"{_LEAD}(?P<figures>{FIGURE}(?:(?: {MASS_UNIT})? (?:/|-|~|to|至) {FIGURE}|(?: {_BETWEEN} {FIGURE}){{1,20}}|"
        rf"(?: {MASS_UNIT} / {FIGURE}){{2,20}})) (?P<unit>{ANY_UNIT}){_SIZE}{_TAIL}": _several,
        # An inhaler's strengths, as in 160/4.5, often come with no unit.
        rf"({FIGURE})/({FIGURE})(?!/)(?=\s(?:{_PIECES}) (?:puff|tab|inhal))": _strengths,
        f"({FIGURE}) %": lambda found: DrugAmount(AmountKind.PERCENT, (figure(found[1]),), "%"),
        # A count need not name what is counted in "2 x 5 mg", "two 5 mg tablets" or "take two".
        rf"(?:take )?({_PIECES}) (?=[x*] {FIGURE} {MASS_UNIT})": lambda found: _unnamed_count(
            found[1], AmountRole.TAKEN
        ),
        rf"(?:take )?({NUMBER_NAME}|half a)(?= {FIGURE}-? {MASS_UNIT} (?:tab|cap|pill))": lambda found: _unnamed_count(
            found[1], AmountRole.TAKEN
        ),
        f"take ({_PIECES}){_NO_NOUN}|({_PIECES}) to be taken|({NUMBER_NAME})(?= {_HOW_TAKEN})": lambda found: (
            _unnamed_count(found[1] or found[2] or found[3], AmountRole.UNSAID)
        ),
        FIGURE: lambda found: DrugAmount(AmountKind.NUMBER, (value,)) if (value := figure(found[0])) else None,
    },
)
