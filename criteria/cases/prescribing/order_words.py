"""The phrases of an order that are not about an amount, a schedule or a route: dates, lengths, steps and remarks.

A remark is let through only if it is listed here, because any other word could change the dose.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from criteria.base.date_text import MONTH_NAMES, UNKNOWN_PART
from criteria.base.dates import Duration, DurationUnit
from criteria.cases.medications import ONGOING_WORDS
from criteria.cases.prescribing.amount_words import ANY_UNIT, FIGURE, MASS_UNIT, MILLIGRAMS_IN, figure, mass_unit
from criteria.cases.prescribing.scanning import WHOLE, Vocabulary, whole
from criteria.cases.prescribing.schedule_words import Joiner

# The keys of a row that a line can give in quotes, as in: frequency “when he remembers”.
QUOTED_KEYS = {
    "dose": "dose",
    "unit": "unit",
    "frequency": "frequency",
    "route": "route",
    "class": "class",
    "planned": "planned",
    "ineffective": "ineffective",
    "half-life": "half_life_days",
    "study treatment": "study_treatment",
}


class Cue(Enum):
    THEN = auto()
    CHANGED = auto()  # As in "reduced to". A date beside it is the new step's first day.
    TAPER = auto()
    ALTERNATING = auto()
    STARTED = auto()
    STOPPED = auto()
    ONGOING = auto()
    UNDATED_END = auto()  # As in "until UN-UNK-UNK".
    OTHER_DAYS = auto()  # Which days these are depends on the words before.
    FOR = auto()
    INDICATION = auto()
    REMARK = auto()
    FILLER = auto()
    DOUBT = auto()  # It is known, but it changes the order in a way that rows cannot hold.


class DateRole(Enum):
    SINCE = auto()
    START = auto()
    STOP = auto()
    DASH = auto()  # It is the stop if it follows another date.
    ON = auto()
    BARE = auto()


class Dated(NamedTuple):
    role: DateRole
    text: str


class Lasting(NamedTuple):
    """How long a step lasts, as a duration or else as a number of doses."""

    duration: Duration | None
    doses: int = 0
    is_of_each: bool = False  # Of each dose in a series.
    is_bare: bool = False  # "x 3" does not say of what.
    first_day: int = 0  # Of the whole course, if the step's days are numbered, as in "days 4-6".


class SpacedDays(NamedTuple):
    """Numbered days of a course that are evenly spaced from the first, as in "days 1, 8 and 15"."""

    days_apart: int
    last: int


class Divided(NamedTuple):
    parts: int | None


class Reduction(NamedTuple):
    milligrams: Fraction
    every: Duration
    target: Fraction  # In milligrams, or zero if the drug is then stopped.


class QuotedValue(NamedTuple):
    key: str
    start: int
    end: int


_UNITS: dict[str, DurationUnit] = {"d": "days", "w": "weeks", "m": "months", "y": "years"}
_UNITS |= {"天": "days", "日": "days", "周": "weeks", "星": "weeks", "月": "months", "年": "years"}
_UNITS |= {"7": "days", "5": "weeks", "1": "months"}  # The British 5/7, 2/52 and 3/12.
_PERIOD = "(days?|d|weeks?|wks?|w|months?|mos?|mths?|years?|yrs?)"
_PERIOD_ZH = "个?(天|日|周|星期|月|年)"
_FOR = (
    r"(?:for(?: a total of| the next| the first| another| a further)?|(?:duration|疗程|天数) :?|times|x|\*|"
    "共[计用服]?|连[用服]|(?:连续|持续)(?:使用|服用|用药)?|再?用药?|再?服用|再)"
)
_AND = " (?:,|, and|and|&|、|和) "
_DOSES = "(?:doses?|infusions?|injections?|次|剂)"

_MONTH = "(?:sept|" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTH_NAMES.split()) + ")"
_PART = rf"(?:\d\d?|{UNKNOWN_PART})"
_DAY = rf"(?:\d\d?(?:st|nd|rd|th)?|{UNKNOWN_PART})"
_YEAR = rf"(?:19|20)\d\d(?! (?:{ANY_UNIT})(?![a-z]))"
_FULL_DATE = (
    rf"(?:\d{{4}} 年(?: {_PART} 月(?: {_PART} [日号])?)?|\d{{4}}[-/.]{_PART}(?:[-/.]{_PART})?(?![-/.]?\d(?!\d{{3}}))"
    rf"|(?:{_DAY}(?:[-/.\s]|\sof\s)?)?(?:{_MONTH}|{UNKNOWN_PART})"
    rf"[-/.,\s]{{0,2}}{_YEAR}|{_MONTH}[-.\s]{{1,2}}{_DAY}[-,\s]{{1,2}}{_YEAR}"
    rf"|{_PART}[-/.]\d\d?[-/.]{_YEAR}|\d\d?/{_YEAR})(?:(?:t|\s|\sat\s)\d\d?:\d\d(?: [ap]m)?)?"
)
_DATE = rf"({_FULL_DATE}|(?:19|20)\d{{6}}|{_YEAR}|(?:today|t)(?:[-+]\d{{1,4}})?|yesterday|tomorrow)"
_NO_DATE = f"(?:{UNKNOWN_PART}[-/.]){{1,2}}{UNKNOWN_PART}"
_STARTED = "(?:start(?:ed|ing|s)?|beg[aiu]n(?:ning)?|commenc(?:ed|ing)|initiated|first dose)"
_STOPPED = "(?:stop(?:ped|s)?|end(?:ed|ing|s)?|discontinued?|ceased|completed|finished|d/?c'?d?|(?:last|final) dose)"
_ON = "(?: (?:date|on|in|from))? :? "
_STOPPED_ZH = "(?:已?停[药用服止]?|结束)"
_BY = f"({FIGURE}) ({MASS_UNIT})"
_REDUCE = "(?:reduc|decreas|taper|wean|lower)(?:e|ed|ing)?(?: down)?(?: (?:the )?dose)?"
_TARGET = (
    f"(?:(?:down to|to|until|till|至|到|直至|减至) (?:a maintenance (?:dose )?of )?{_BY}(?:(?: is)? reached)?"
    "|(?:to|until|till) (?:off|zero|0|stop(?:ped)?|finished)|直?至停[药用])"
)
_DILUENT = (
    r"(?:(?:0\.9|5|10) % )?(?:normal saline|saline|sodium chloride|nacl|ns|d5w|gs|dextrose|glucose|生理盐水|"
    "氯化钠(?:注射液)?|葡萄糖(?:注射液)?)"
)
_SKIN = "(?:the )?(?:affected (?:areas?|skin)|rash|lesions?|face|scalp|hands|arms|legs|body)"
_VOLUME = r"\d{2,4} (?:ml|毫升)"


def _duration(count: str | None, period: str) -> Duration:
    return Duration(whole(count or "1"), _UNITS[period[0]])


def _lasting(found: re.Match[str]) -> Lasting:
    return Lasting(
        _duration(found[1], found[2] or found[3]), is_of_each=bool(found[4]), first_day=int("first" in found[0])
    )


def _numbered(period: str, first: str, last: str | None) -> Lasting | None:
    days, count = _duration(None, period).days, whole(last or first) - whole(first) + 1
    return Lasting(Duration(count * days, "days"), first_day=(whole(first) - 1) * days + 1) if count > 0 else None


def _spaced(found: re.Match[str]) -> SpacedDays | None:
    days = [int(each) for each in re.findall("[0-9]+", found[0])]
    apart = days[1] - days[0]
    return SpacedDays(apart, days[-1]) if apart > 0 and days == list(range(1, days[-1] + 1, apart)) else None


def _shortened_start(day: str, month: str | None, last_day: str, last_month: str, year: str) -> Dated | None:
    """In "1-15 Jan 2026", the first date leaves out what it shares with the second."""
    months = [name[:3] for name in MONTH_NAMES.split()]
    start, stop = (months.index((month or last_month)[:3]), int(day)), (months.index(last_month[:3]), int(last_day))
    return Dated(DateRole.START, f"{day} {month or last_month} {year}") if start < stop else None


def _shortened_stop(found: re.Match[str]) -> Dated | None:
    """In 2026年2月1日至3日, the second date leaves out what it shares with the first."""
    start = re.search(r"(\d{4}) ?年 ?(\d\d?) ?月 ?\d\d? ?[日号]? ?$", found.string[: found.start()])
    return start and Dated(DateRole.STOP, f"{start[1]}-{found[1] or start[2]}-{found[2]}")


def _stop_without_month(found: re.Match[str]) -> Dated | None:
    """In "Jan 5-9, 2026", the second date leaves out the month."""
    start = re.search(rf"({_MONTH}) ?\d\d? ?$", found.string[: found.start()])
    return start and Dated(DateRole.STOP, f"{found[1]} {start[1]} {found[2]}")


def _reduction(by: tuple[str, ...], every: Duration, to: tuple[str, ...]) -> Reduction:
    step, target = (
        figure(number) * MILLIGRAMS_IN[mass_unit(unit)] if number else Fraction() for number, unit in (by, to)
    )
    return Reduction(step, every, target)


def _dated(pattern: str, role: DateRole) -> dict[str, Callable[[re.Match[str]], object]]:
    return {pattern.replace("DATE", _DATE): lambda found: Dated(role, next(filter(None, found.groups())))}


_DATES = (
    _dated("since DATE|自?从? DATE 以来|(?:from )?DATE onwards?", DateRole.SINCE)
    | _dated(
        f"(?:{_STARTED}{_ON}|from :? |as of |effective |(?:开始|起始|起止)(?:日期|时间|于)? :? )DATE", DateRole.START
    )
    | _dated("(?:自从?|从|于)? DATE (?:开始|起)|(?:自从?|从) DATE", DateRole.START)
    | _dated(
        f"(?:{_STOPPED}{_ON}|(?:(?:continued )?(?:until|till)|through|thru|to) |[用服截直]?[至到止] )"
        f"DATE(?: (?:止|inclusive|{_STOPPED_ZH}))?",
        DateRole.STOP,
    )
    | _dated(f"于? DATE {_STOPPED_ZH}|(?:{_STOPPED_ZH}|末次(?:用药|给药)?)(?:日期|时间|于)? :? DATE", DateRole.STOP)
    | _dated("(?:--?|~|→|->) DATE", DateRole.DASH)
    | _dated("(?:on|in|于) DATE", DateRole.ON)
    | _dated(f"({_FULL_DATE}|today|yesterday|{_YEAR}(?= (?:-|~|to|至)))", DateRole.BARE)
    | {
        # The word "between" is taken with the first date only if "and" and the second follow.
        f"between {_DATE} and(?= {_DATE})": lambda found: Dated(DateRole.START, found[1]),
        rf"(?:from |(?=\d\d?-\d|\d\d? {_MONTH}))(\d\d?)(?: ({_MONTH}))?"
        rf"(?= (?:-|to|until|through) (\d\d?) ({_MONTH}) ({_YEAR}))": lambda found: _shortened_start(*found.groups()),
        rf"(?:from )?({_MONTH}) (\d\d?)(?= (?:-|to|until|through) ({_MONTH})? (\d\d?) [,\s] ({_YEAR}))": lambda found: (
            _shortened_start(found[2], found[1], found[4], found[3] or found[1], found[5])
        ),
        rf"(?:-|to|until|through) (\d\d?) [,\s] ({_YEAR})": _stop_without_month,
        r"(?:自从?|从)? (\d{4}) 年 (\d\d?) 月 (\d\d?)(?= [至到~-] \d\d? [日号])": lambda found: Dated(
            DateRole.START, "-".join(found.groups())
        ),
        r"[至到~-] (?:(\d\d?) 月 )?(\d\d?) [日号]": _shortened_stop,
    }
)

ORDER_WORDS = Vocabulary(
    {
        "then|and then|followed by|after that|→|->|-->|=>|⇒|然后|之后|以后|随后|此后|"
        "继以|继之|继而|序贯|后|再": Cue.THEN,
        "taper|tapering|tapered|tapering dose|reducing course|reducing dose|wean|weaning|减量|逐渐减量|递减": Cue.TAPER,
        "alternating|alternating with|alternate|alternate with|alternately|alternating between|alternate between|"
        "alternating doses|alternates with|alternated with|alt|alt with|交替|交替服用|交替使用": Cue.ALTERNATING,
        "start|started|starting|begin|began|begun|commenced|initiated|开始|起始": Cue.STARTED,
        "stop|stopped|discontinue|discontinued|ceased|completed|finished|ended|off|dc|d/c|停|停药|停用|停服|停止|已停|"
        "已停药|已停用": Cue.STOPPED,
        "|".join(ONGOING_WORDS) + "|to date|till date|until further notice|to continue|to be continued|"
        "still ongoing|long term|indefinitely|lifelong|still taking|"
        "长期服用|长期维持|沿用至今|服用中|使用中|治疗中": Cue.ONGOING,
        "other days|the other days|all other days|remaining days|the remaining days|其余日|其余几天|其他日": (
            Cue.OTHER_DAYS
        ),
        "for|indication|dx|用于|治疗|预防|因": Cue.FOR,
        "take|takes|taking|taken|to be taken|give|given|administer|use|instill|insert|place|"
        "sig|rx|rp|dose|dosage|patient|pt|"
        "stay on|remain on|maintain|maintain at|maintain on|规律|"
        "continue|currently|thereafter|via|at|of|as follows|予|给予|予以|服|服用|使用|用法|"
        "用法用量|频次|频率|途径|给药途径|剂量|每次|患者|目前|"
        "®|™": Cue.FILLER,
        "with food or milk|长期医嘱|low dose|high dose|小剂量|大剂量|"
        "with food|with or after food|after food|before food|with a meal|with water|with a glass of water|with milk|"
        "with a full glass of water|on an empty stomach|empty stomach|fasting|swallow whole|do not crush|do not chew|"
        "do not crush or chew|shake well|rinse mouth|rinse mouth after use|with spacer|via spacer|thinly|sparingly|"
        "thin layer|a thin layer|slowly|slow|push|bolus|pulse|pulses|pulse therapy|burst|maintenance|loading dose|"
        "premedication|premed|otc|over the counter|xr|xl|er|sr|cr|mr|dr|ec|ir|ds|odt|gastro resistant|"
        "enteric coated|film coated|modified release|prolonged release|extended release|delayed release|soluble|"
        "chewable|dispersible|饭前|饭后|餐前|餐后|餐时|餐中|随餐|空腹|温水送服|适量|薄涂|冲击|"
        "冲击治疗|维持|维持治疗": Cue.REMARK,
        "cutaneous lupus|oral ulcers|nasal polyps|ocular inflammation|"
        "lupus|sle|systemic lupus erythematosus|lupus nephritis|nephritis|ln|flare|lupus flare|sle flare|arthritis|"
        "rheumatoid arthritis|ra|arthralgia|joint pain|serositis|pleurisy|pericarditis|vasculitis|myositis|rash|eczema|"
        "psoriasis|dermatitis|alopecia|itch|itching|pruritus|hives|urticaria|allergy|allergies|rhinitis|"
        "allergic rhinitis|hay fever|asthma|copd|wheeze|wheezing|cough|shortness of breath|sob|dyspnea|pain|"
        "mild pain|moderate pain|severe pain|headache|migraine|fever|nausea|vomiting|n/v|constipation|diarrhea|"
        "insomnia|sleep|anxiety|depression|gout|uveitis|colitis|ulcerative colitis|itp|aiha|thrombocytopenia|"
        "hemolytic anemia|haemolytic anaemia|anemia|iron deficiency|vitamin d deficiency|leukemia|leukaemia|b all|"
        "lymphoma|myeloma|gvhd|crs|bridging|bridging therapy|adrenal insufficiency|inflammation|swelling|edema|"
        "cerebral edema|proteinuria|hypertension|htn|diabetes|osteoporosis|steroid induced osteoporosis|gerd|reflux|"
        "prophylaxis|pjp prophylaxis|pcp prophylaxis|gi prophylaxis|dvt prophylaxis|gastroprotection|bone protection|"
        "contraception|狼疮|红斑狼疮|系统性红斑狼疮|狼疮性肾炎|狼疮肾炎|关节炎|关节痛|"
        "类风湿关节炎|皮疹|湿疹|哮喘|过敏|疼痛|"
        "止痛|发热|退热|恶心|止吐|失眠|便秘|高血压|降压|糖尿病|降糖|护胃|抑酸|补钙|抗炎|抗凝|"
        "抗感染|白血病|淋巴瘤": Cue.INDICATION,
        "hold|held|on hold|withhold|withheld|pause|paused|suspended|skip|omit|except|max|maximum|or|if|unless|not|no|"
        "never|up to|as directed|as instructed|per|when|while|until|till|since|from|to|before|after|prior to|may|"
        "repeat|increase|increased|decrease|reduce|titrate|previously|was|had|as|every|only|cycle|cycles|days|day|"
        "暂停|酌情|遵医嘱|如|若|或|未|曾|既往|拟|计划|中断|间断|漏服|自行|"
        "by|单日|双日|interrupted|withdrawn|missed|intermittent|intermittently|occasionally|"
        "sometimes|usually|double|doubled|加倍|加量|增加|减少|减半|refused": Cue.DOUBT,
        "plus|add|联合|加|加用": Joiner.AND,
        "in divided doses|divided doses|divided|分次|分次服用|分服": Divided(None),
        "分早晚两次|分早晚2次": Divided(2),
    },
    {
        rf"(?:{_FOR} )?({WHOLE}|an?)[-\s]?"
        rf"(?:(?:consecutive |more )?{_PERIOD}(?: (?:course|in a row|only))?|{_PERIOD_ZH})"
        rf"( each(?! (?:day|week|month|morning|night)))?"
        r"(?! (?:ago|前|on\b|off\b))": lambda found: _lasting(found) if _is_a_length(found) else None,
        f"(?:each(?: (?:dose|step))?(?: for)?|各|每个?剂量) ({WHOLE}|an?) (?:{_PERIOD}|{_PERIOD_ZH})()": lambda found: (
            _lasting(found)._replace(is_of_each=True)
        ),
        f"(?:{_FOR} )?([1-9][0-9]?)/(7|52)(?!/)|{_FOR} ([1-9][0-9]?)/(12)(?!/)": lambda found: Lasting(
            _duration(found[1] or found[3], found[2] or found[4])
        ),
        f"{_FOR} (?:a|one) fortnight": lambda _: Lasting(Duration(2, "weeks")),
        rf"(?:on |for )?(days?|d(?=1-|[2-9][0-9]?-)|weeks?) ({WHOLE})(?: (?:-|~|to|through) d?({WHOLE}))?"
        rf"(?! (?:[-/x*]|times|{ANY_UNIT}|tab|cap|片|次))": lambda found: _numbered(found[1], found[2], found[3]),
        rf"(?:on )?(?:days 1(?:{_AND}\d\d?){{1,9}}|d(?:ay)? 1(?:{_AND}d(?:ay)? \d\d?){{1,9}})"
        rf"(?! (?:[-/x*]|times|{ANY_UNIT}|tab|cap|片|次))|第 1(?:{_AND}\d\d?){{1,9}} [天日]": _spaced,
        f"第 ({WHOLE})(?: [-~至到] ({WHOLE}))? ([天日周])": lambda found: _numbered(found[3], found[1], found[2]),
        f"{_FOR} ({WHOLE}) {_DOSES}(?! [/每])": lambda found: Lasting(None, whole(found[1])),
        r"[x*] ([1-9]\d?)": lambda found: Lasting(None, int(found[1]), is_bare=True),
        f"(?:(?:given |taken )?(?:in|as) ({WHOLE}) (?:equal(?:ly)? )?(?:divided |split )?doses|"
        f"(?:divided|split) (?:in|into) ({WHOLE})(?: (?:equal )?doses)?|分成? ({WHOLE}) 次)": lambda found: Divided(
            whole(found[1] or found[2] or found[3])
        ),
        f"分 {WHOLE} [-~至] {WHOLE} 次|in {WHOLE} (?:-|to|or) {WHOLE} divided doses"
        "|(?:split|div)(?= (?:bid|tid|qid|q[0-9]))": lambda _: Divided(None),
        f"(?:{_REDUCE}(?: by)?|by) {_BY} (?:(?:every|each|per|a|q|/) ({WHOLE})? {_PERIOD}|"
        f"(week|month)ly) ,? {_TARGET}": (
            lambda found: _reduction(found.group(1, 2), _duration(found[3], found[4] or found[5]), found.group(6, 7))
        ),
        f"每 ({WHOLE})? {_PERIOD_ZH}递?减[量少]? {_BY} ,? {_TARGET}": lambda found: _reduction(
            found.group(3, 4), _duration(found[1], found[2]), found.group(5, 6)
        ),
        f"(?:{_REDUCE}|increas(?:e|ed|ing)|chang(?:e|ed|ing)|switch(?:ed|ing)?) to|"
        f"[减加增]量?[至到为]|改(?:[为用成]|(?=[0-9]))|调整[为至]": (lambda _: Cue.CHANGED),
        f"(?:(?:diluted )?in |\\+ |加入|溶于)?(?:{_VOLUME} (?:of )?{_DILUENT}|{_DILUENT} {_VOLUME})中?(?: \\+)?"
        f"|(?:diluted )?in {_DILUENT}": lambda _: Cue.REMARK,
        rf"over {FIGURE}(?: - {FIGURE})? (?:minutes?|mins?|hours?|hrs?|h)": lambda _: Cue.REMARK,
        r"(?:#|qty|quantity|disp(?:ense)?|supply) :? #?\d{1,4}(?: (?:tablets|tabs|capsules|"
        r"caps))?|(?:\d\d?|no) refills?"
        r"|(?:refills?|rf) :? \d\d?": lambda _: Cue.REMARK,
        "(?:(?:in)?to )?(?:the )?(?:left|right) (?:knee|shoulder|hip|wrist|elbow|ankle)": lambda _: Cue.REMARK,
        # A line's number in a list, and a hospital's mark of how the drug is paid for.
        r"^\d\d?[.、)](?!\d)|[【\[(](?:国?基|[甲乙]类?|集采|医保|自费)[】\])]": lambda _: Cue.FILLER,
        f"(?:(?:to|until|till|-|~|(?:stop|end)(?: date)? :?) )(?:{'|'.join(sorted(ONGOING_WORDS))})"
        "|(?:to|until|till|-) now": lambda _: Cue.ONGOING,
        # These are a pause in the course, and an amount to take off the dose.
        "(?:stop(?:ped)?|discontinued?|off|停[药用服止]?) (?:until|till|through|直?[至到])|(?:then|后) -(?=[0-9])": (
            lambda _: Cue.DOUBT
        ),
        rf"(?:{WHOLE}|half an) (?:minutes?|mins?|hours?) (?=(?:before|after) (?:breakfast|"
        rf"meals|food|dinner|bed))|(?<=[餐饭][前后])(?:半|{WHOLE}) (?:小时|分钟)": (lambda _: Cue.REMARK),
        f"to {_SKIN}(?: (?:,|and) {_SKIN}){{0,5}}|患处": lambda _: Cue.REMARK,
        f"({'|'.join(QUOTED_KEYS)}|) “((?:[^”]|””)+)”".replace("study treatment", r"study\streatment"): lambda found: (
            QuotedValue(QUOTED_KEYS.get(found[1], "drug"), *found.span(2))
        ),
    }
    | _DATES
    | {
        f"(?:since|from|{_STARTED}){_ON}{_NO_DATE}": lambda _: Cue.FILLER,
        f"(?:until|to) {_NO_DATE}": lambda _: Cue.UNDATED_END,
    },
)


def _is_a_length(found: re.Match[str]) -> bool:
    """With no word before it, 3月 is March and 3日 is the third, and "a day" is a schedule."""
    has_lead = found.start(1) > found.start()
    return has_lead or (found[1] not in ("a", "an") and not re.search("(?<!个)[月日年]$", found[0]))
