"""The phrases of which a schedule is made. "Twice daily on Mon and Thu as needed" has four, and a joining word."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from criteria.cases.prescribing.scanning import WHOLE, Vocabulary, whole

WEEKDAY_KEYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
TIMES_OF_DAY = ("morning", "noon", "afternoon", "evening", "night")


class Often(NamedTuple):
    """What one phrase says of a schedule. It leaves the rest at zero."""

    a_day: tuple[int, int] | None = None
    hours: tuple[int, int] | None = None
    days_apart: int = 0
    weekdays: frozenset[int] = frozenset()
    times: int = 0  # In a week, or in `months`.
    months: int = 0
    times_of_day: tuple[str, ...] = ()
    once: bool = False
    as_needed: bool = False
    is_ceiling: bool = False  # It is the most that may be taken, which makes sense only beside "as needed".
    at_meals: bool = False  # This does not say at how many of them.
    undivided: bool = False  # A dose day's amount is taken at one time. This does not say which days those are.
    is_exception: bool = False  # Its weekdays are what "except Sunday" leaves.


class Joiner(Enum):
    AND = auto()
    PAUSE = auto()  # A comma, a colon or a bracket.
    FILLER = auto()


EVERY_DAY = Often(days_apart=1)
ONCE_A_DAY = Often(a_day=(1, 1))

_DAYS_IN = {"d": 1, "日": 1, "天": 1, "w": 7, "周": 7, "星": 7, "f": 14}
_MONTHS_IN = {"m": 1, "月": 1, "y": 12, "年": 12}
_TO = "(?:-|~|to|or|至|到)"
_RANGE = f"({WHOLE})(?: {_TO} ({WHOLE}))?"
_PERIOD = "(days?|d|weeks?|wks?|w|fortnight|months?|mos?|mths?|years?|yrs?)"
_PERIOD_ZH = "个?(日|天|周|星期|月|年)"
_HOURS = "(?:hours?|hrs?|hourly|h|°)"
_EVERY = r"(?:every|each|q\.?)"
_PER = "(?:a|per|each|every|in a|/)"
_UP_TO = r"(up to |max(?:imum|\.)? (?:of )?|(?:no|not) more than |最多|不超过)?"
_COUNT = rf"(?:(once|twice|thrice)|(?:({WHOLE}|once) {_TO} )?(?:(twice)|({WHOLE}) (?:times?|x|\*|doses?)))"
_TAKEN_ZH = "(?:服用?|用药?)?"
_ONE_TIME_ZH = "(?: 各?服?[1一]次)?"
_DAY_NAME = r"(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_DAY_LETTERS = {"m": 0, "mo": 0, "t": 1, "tu": 1, "w": 2, "we": 2, "th": 3, "f": 4, "fr": 4, "sa": 5, "su": 6}
_DAY_LETTER = "(?:mo?|t[uh]?|we?|fr?|s[au])"
_DAYS_ZH = "一二三四五六日"
_WEEK_ZH = "(?:周|星期|礼拜)"
_DAYS_OFF_ZH = f"(?:周末|{_WEEK_ZH}[{_DAYS_ZH}天])"
# 每周一 is every Monday, but 每周一次 is once a week and 每周三片 is three tablets a week.
_NO_COUNTER = "(?![次片粒支天日袋])"
_CLOCK = r"(?:at |@ )?(?:([01]?\d|2[0-3]):([0-5]\d)(?: ([ap])\.?m)?|(1[0-2]|[1-9]) ([ap])\.?m)"


def _range(fewest: str | None, most: str | None) -> tuple[int, int]:
    return whole(fewest or most or "1"), whole(most or fewest or "1")


def _so_often(count: tuple[int, int], periods: str | None, period: str, ceiling: str | None = None) -> Often | None:
    """So many times in so many days, weeks, months or years."""
    length, (fewest, most) = 2 if periods == "other" else whole(periods or "1"), count
    days, months = length * _DAYS_IN.get(period[0], 0), length * _MONTHS_IN.get(period[0], 0)
    if days == 1:
        return Often(a_day=count, is_ceiling=bool(ceiling))
    if fewest != most or (most > 1 and days not in (0, 7)):
        return None
    if days and most == 1:
        return Often(days_apart=days, is_ceiling=bool(ceiling))
    return Often(times=most, months=months, is_ceiling=bool(ceiling))


def _counted(found: re.Match[str]) -> Often | None:
    count = _range(found[3], found[2] or found[4] or found[5])
    return _so_often(count, found[6], found[7] or found[8], found[1])


def _every(periods: str | None, period: str) -> Often | None:
    return _so_often((1, 1), periods, period)


def _hours(found: re.Match[str]) -> Often:
    return Often(hours=_range(found[1], found[2]))


def _on(*days: int) -> Often:
    return Often(weekdays=frozenset(days))


def _through(first: int, last: int) -> Often:
    return _on(*((first + step) % 7 for step in range((last - first) % 7 + 1)))


def other_weekdays(days: Iterable[int]) -> frozenset[int]:
    return frozenset(range(7)).difference(days)


def _except(found: re.Match[str]) -> Often | None:
    days = [WEEKDAY_KEYS.index(name[:3]) for name in re.findall(_DAY_NAME, found[0])]
    days += [_DAYS_ZH.index(day) for day in found[0].replace("天", "日") if day in _DAYS_ZH]
    left = other_weekdays([*days, *((5, 6) if re.search("weekend|周末", found[0]) else ())])
    return Often(weekdays=left, is_exception=True) if left else None


def _lettered(found: re.Match[str]) -> Often | None:
    """A lone T is Tuesday only where Thursday is written too, or its place in the week leaves no doubt."""
    letters = re.findall(_DAY_LETTER, found[1])
    days = [_DAY_LETTERS[each] for each in letters]
    is_clear = "t" not in letters or 2 in days or 3 in days
    return _on(*days) if is_clear and days == sorted(set(days)) else None


def _at(*names: str) -> Often:
    return Often(times_of_day=names)


def _ticked(found: re.Match[str]) -> Often | None:
    names = [name for name, tick in zip(("morning", "noon", "evening"), found.groups(), strict=True) if tick == "1"]
    return _at(*names) if names else None


def _clock(found: re.Match[str]) -> Often | None:
    hour, half = int(found[1] or found[4]), found[3] or found[5]
    if half and not 1 <= hour <= 12:
        return None
    return _at(f"{hour % 12 + 12 * (half == 'p') if half else hour:02}:{found[2] or '00'}")


def _part_of_day(name: str, english: str, chinese: str) -> dict[str, Callable[[re.Match[str]], object]]:
    leads = rf"(?:(?:in|at) (?:the )?|{_EVERY} )?"
    return {f"{leads}(?:{english})|(?:每[日天]?)?(?:{chinese}){_ONE_TIME_ZH}": lambda _: _at(name)}


_MEAL = "(?:with|before|after|at) (?:the )?"
_MEAL_ZH = "(?:[餐饭][前后时]?)?"
_PARTS_OF_DAY = (
    _part_of_day("morning", rf"mornings?|a\.?m|{_MEAL}breakfast", f"早[上晨]?{_MEAL_ZH}|清?晨[起间]?|上午")
    | _part_of_day(
        "noon",
        f"noon|midday|lunch time|{_MEAL}lunch",
        rf"中?午{_MEAL_ZH}|中(?= (?:[晚各、,\d]|餐))(?:[餐饭][前后时]?)?",
    )
    | _part_of_day("afternoon", "afternoons?", "下午")
    | _part_of_day(
        "evening", rf"evenings?|p\.?m|tea time|{_MEAL}(?:dinner|supper|evening meal)", f"晚[上间]?{_MEAL_ZH}"
    )
    | _part_of_day("night", r"(?:evening at )?bed time|night time|nights?|h\.?s", "(?:晚上?)?临?睡前|夜间?")
)

SCHEDULE_WORDS = Vocabulary(
    {
        "daily|qd|od|qday|qdaily|every day|each day|a day|per day|/day|/d|/日|/天": ONCE_A_DAY,
        "每日|每天": EVERY_DAY,
        "bid|bd|bds": Often(a_day=(2, 2)),
        "tid|tds": Often(a_day=(3, 3)),
        "qid|qds": Often(a_day=(4, 4)),
        "hourly|every hour|qh|每小时": Often(hours=(1, 1)),
        "qod|eod|qad|alternate days|alternating days|alternate day|alt days|alt die|every alternate day|"
        "every second day|every 2nd day": (Often(days_apart=2)),
        "every third day|every 3rd day": Often(days_apart=3),
        "every other morning|alternate mornings": Often(days_apart=2, times_of_day=("morning",)),
        "every other night|alternate nights": Often(days_apart=2, times_of_day=("night",)),
        "weekly|qw|qwk|qweekly|a week|per week|/week|/wk|/w|/周": Often(days_apart=7),
        "fortnightly|qow|eow|alternate weeks|every second week": Often(days_apart=14),
        "biw": Often(times=2),
        "tiw": Often(times=3),
        "monthly|a month|per month|/month|/月": Often(times=1, months=1),
        "quarterly": Often(times=1, months=3),
        "每半年|每半年一次|每半年1次|半年一次|半年1次": Often(times=1, months=6),
        "yearly|annually": Often(times=1, months=12),
        "weekdays|every weekday": _through(0, 4),
        "weekends|at weekends|every weekend|周末|每周末": _on(5, 6),
        "tts|tths": _on(1, 3, 5),
        "mane|om|on waking|on rising": _at("morning"),
        "nightly|nocte|qn|before bed|before sleep|每晚|每晚一次|每晚1次|每晚睡前": _at("night"),
        "once|stat|st|single dose|a single dose|one dose|1dose|one time|one time only|once only|one off|x1|*1|"
        "one time dose|a one time dose|as a one time dose|仅1次|"
        "单次|单剂|一次性|临时一次|即刻|立即|仅一次|一次|1次|now": Often(once=True),
        "顿服|as a single dose|in a single dose|in one dose|as one dose": Often(undivided=True),
        "prn|sos|as needed|as required|as necessary|when needed|when required|when necessary|if needed|if required|"
        "if necessary|必要时|按需|需要时": Often(as_needed=True),
        "with meals|before meals|after meals|with each meal|ac|pc|三餐前|三餐后|三餐时": Often(at_meals=True),
        "and|&|+|和|及|与": Joiner.AND,
        ",|、|;|:|.|。|(|)|[|]|【|】|/|-": Joiner.PAUSE,
        "on|各": Joiner.FILLER,
    },
    {
        f"{_UP_TO}{_COUNT}[-\\s]?(?:{_PER} (?:({WHOLE}|other) )?{_PERIOD}|(daily|weekly|monthly|yearly))": _counted,
        f"{_EVERY} (?:({WHOLE}|other)[-\\s]?)?{_PERIOD}": lambda found: _every(found[1], found[2]),
        # With other numbers, an m is as likely to be minutes.
        "q(1|2|3|4|6|12)m": lambda found: _every(found[1], "m"),
        f"({WHOLE})-(weekly|monthly)": lambda found: _every(found[1], found[2]),
        f"({WHOLE}) (?:days {_PER} (?:week|wk)|天/周)": lambda found: Often(times=whole(found[1])),
        f"每周 ({WHOLE}) 天": lambda found: Often(times=whole(found[1])),
        rf"(?:{_EVERY} ){_RANGE}\.? {_HOURS}": _hours,
        f"{_RANGE}[-\\s]?(?:hourly|hrly)": _hours,
        "q(6|8|12|24)()": _hours,
        "([1-4])/(?:日|天|day|d)": lambda found: Often(a_day=_range(found[1], None)),
        f"每隔? {_RANGE} 个?(?:小时|h){_ONE_TIME_ZH}": _hours,
        f"{_RANGE} 个?小时[1一]次": _hours,
        f"[1一] 次 / {_RANGE} (?:小时|h)": _hours,
        f"(?:每 ({WHOLE})?|({WHOLE}))? {_PERIOD_ZH}{_UP_TO}{_TAKEN_ZH} {_RANGE} 次": lambda found: _so_often(
            _range(found[5], found[6]), found[1] or found[2], found[3], found[4]
        ),
        f"{_RANGE} 次 [/每] ({WHOLE})? (?:{_PERIOD_ZH}|{_PERIOD})": lambda found: _so_often(
            _range(found[1], found[2]), found[3], found[4] or found[5]
        ),
        f"每 ({WHOLE}) {_PERIOD_ZH}": lambda found: _every(found[1], found[2]),
        "每个?(周|星期|月|年)": lambda found: _every(None, found[1]),
        f"每?隔[1一]?[日天]{_ONE_TIME_ZH}": lambda _: Often(days_apart=2),
        f"隔周{_ONE_TIME_ZH}": lambda _: Often(days_apart=14),
        f"(?:{_EVERY} )?({_DAY_NAME})": lambda found: _on(WEEKDAY_KEYS.index(found[1][:3])),
        # With a hyphen, a third day would make it a list.
        rf"(?<![a-z]-)({_DAY_NAME}) (?:-|to|through|thru) ({_DAY_NAME})(?!-)": lambda found: _through(
            WEEKDAY_KEYS.index(found[1][:3]), WEEKDAY_KEYS.index(found[2][:3])
        ),
        f"(?:{_EVERY} )?(mwf|m-w-f|tth|tuth|tuthsa|sasu|mtwthf|{_DAY_LETTER}(?:[/,] {_DAY_LETTER}){{1,6}})": _lettered,
        f"每?{_WEEK_ZH}(六日|[日天]|[一二三四五六](?:[、,和及]?[一二三四五六]|"
        f"[、,和及]日){{0,6}}){_NO_COUNTER}{_ONE_TIME_ZH}": (
            lambda found: _on(*(_DAYS_ZH.index(day) for day in found[1].replace("天", "日") if day in _DAYS_ZH))
        ),
        f"每?{_WEEK_ZH}([{_DAYS_ZH}])[至到~-]{_WEEK_ZH}?([{_DAYS_ZH}]){_NO_COUNTER}": lambda found: _through(
            _DAYS_ZH.index(found[1]), _DAYS_ZH.index(found[2])
        ),
        f"except (?:on |for |at )?(?:weekends?|{_DAY_NAME}(?: (?:,|, and|and|&|/) {_DAY_NAME}){{0,5}})": _except,
        f"除{_DAYS_OFF_ZH}以?外|{_DAYS_OFF_ZH}除外": _except,
        # 1-0-1 is one in the morning, none at noon and one in the evening.
        r"(?<![-/.0-9])([01])-([01])-([01])(?![-/])": _ticked,
        "m-f": lambda _: _through(0, 4),
        _CLOCK: _clock,
        f"(?:每[日天])?(?:早[上晨]?|晨|上午)(?:[5-9]|1[01])[点时]{_ONE_TIME_ZH}": lambda _: _at("morning"),
        # In "once every morning" the first word adds nothing.
        "once(?= (?:every|each|nightly|fortnightly|on alternate|q))": lambda _: Joiner.FILLER,
        # British charts write ON for every night.
        r"o\.?n\.?(?= (?:$|[,;]|since|prn|for\b))": lambda _: _at("night"),
        r"\||=(?= [0-9])": lambda _: Joiner.PAUSE,
    }
    | _PARTS_OF_DAY,
)
