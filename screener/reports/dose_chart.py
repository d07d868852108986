"""Drawing the steroid dose of each day as an SVG, for the window and for paper.

Each day has a bar. It is filled up to the dose that is certain, and hatched from there up to the most that it could be,
so a day about which little is known never looks like a day without a dose. Days still to come are hollow. Under the
bars, each limit has a lane that shows the days on which it applies, and on those days it is a line across the bars.

What the chart holds comes from `criteria.results.dose_chart`. This module only places and draws it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby, product
from math import log
from statistics import median_low
from typing import NamedTuple

from criteria.base.dates import show_day
from criteria.base.figures import show_number
from criteria.base.messages import joined, tr
from criteria.results.dose_chart import DayDose, DoseChart, DoseLimit
from criteria.results.timeline import Days
from screener.reports.canvas import Canvas
from screener.reports.timeline import COMPACT, LegendEntry, Marks, Scale, Style, draw_legend

_PLOT_LANES = 7  # The height of the bars' area, in lanes.
# A dose more than this many times the usual one is out of scale, and gets only a share of the height.
_OUT_OF_SCALE, _SQUEEZED_SHARE = 3, 0.24


@dataclass(frozen=True)
class DoseScale:
    """Doses up to the `knee` are drawn in proportion. Higher ones, such as a pulse, are squeezed in above it.

    They keep their order, so a bar passes a limit's line exactly when its dose is above that limit.
    """

    knee: float
    highest: float
    top: float
    bottom: float

    @classmethod
    def fitting(cls, chart: DoseChart, top: float, bottom: float) -> "DoseScale":
        levels = [level for limit in chart.limits for level in limit.levels if level]
        daily = [end for place in chart.by_day for end in (chart.doses[place].least, chart.doses[place].most) if end]
        values = [*levels, *daily] or [1]
        usual = median_low(levels or values)
        return cls(max(value for value in values if value <= _OUT_OF_SCALE * usual), max(values), top, bottom)

    @property
    def knee_y(self) -> float:
        return self.top + (self.bottom - self.top) * (_SQUEEZED_SHARE if self.highest > self.knee else 0)

    def y(self, dose: float) -> float:
        if dose <= self.knee:
            return self.bottom - (self.bottom - self.knee_y) * dose / self.knee
        # Even the least of these starts well above the knee, to leave room for the mark where its bar is cut.
        share = 0.55 + 0.45 * log(dose / self.knee) / log(self.highest / self.knee)
        return self.knee_y - (self.knee_y - self.top) * share


class DosePicture(NamedTuple):
    svg: str
    height: int
    scale: Scale


class _Run(NamedTuple):
    """Successive days that have the same dose, and are either all past or all to come."""

    first: date
    last: date
    dose: DayDose
    is_to_come: bool


class _Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "_Area") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


def paper_dose_chart(chart: DoseChart) -> str:
    return draw_dose_chart(chart, COMPACT).svg


def draw_dose_chart(chart: DoseChart, style: Style) -> DosePicture:
    return _DoseDrawing(chart, style).picture()


def days_text(first: date, last: date, dose: DayDose) -> str:
    when = show_day(first) if first == last else tr("{first} to {last}", first=first, last=last)
    amount = dose.text if dose.most is None else tr("{dose} mg", dose=dose.text)
    return tr("{name}: {value}", name=when, value=amount)


def description(chart: DoseChart) -> str:
    """All that the picture shows, in words, for someone who cannot see it."""
    lines = [str(chart.heading)]
    for run in _runs(chart):
        text = days_text(run.first, run.last, run.dose)
        lines.append(tr("{doses}, to come", doses=text) if run.is_to_come else text)
    for limit in chart.limits:
        first, last = limit.days.first or chart.first, limit.days.last or chart.last
        lines.append(tr("{limit} ({first} to {last})", limit=limit.label, first=first, last=last))
    return "\n".join([*lines, *map(str, chart.remarks)])


def _runs(chart: DoseChart) -> Iterator[_Run]:
    days = (chart.first + timedelta(days=offset) for offset in range(len(chart.by_day)))
    for (dose, is_to_come), group in groupby(days, lambda day: (chart.dose_on(day), day > chart.as_of)):
        same = list(group)
        yield _Run(same[0], same[-1], dose, is_to_come)


class _DoseDrawing:
    def __init__(self, chart: DoseChart, style: Style) -> None:
        self._chart, self._style, self._inks = chart, style, style.inks
        self._canvas = Canvas(style.type_size, style.measure)
        self._marks = Marks(self._canvas, style.inks, style.lane_height * 0.3)
        self._pad, step = style.type_size * 0.6, style.lane_height
        self._scale = Scale(chart.first, chart.last, style.type_size * 3.4, style.width - self._pad)
        self._ceiling = 2 * step  # An unknown dose is hatched up to here, which is above every known one.
        self._height = DoseScale.fitting(chart, self._ceiling + step, self._ceiling + _PLOT_LANES * step)
        self._runs = [run for run in _runs(chart) if run.dose.most != 0]
        self._limits = [limit for limit in chart.limits if self._scale.shows(limit.days)]
        self._taken: list[_Area] = []  # What a label must keep clear of.

    def picture(self) -> DosePicture:
        step, y = self._style.lane_height, self._height.bottom
        for limit in self._limits:
            self._shade(limit)
        self._dates()
        for run in self._runs:
            self._bar(run)
        self._milestones()
        for limit in self._limits:
            self._lines(limit)
        self._dose_axis()
        # Where labels compete for room, the highest dose gets it.
        for run in sorted(self._runs, key=lambda run: (-run.dose.least, run.first - run.last)):
            self._dose_label(run)
        y += 0.7 * step
        for limit in self._limits:
            y = self._lane(limit, y + step)
        entries = [*self._legend(), *((str(remark), None) for remark in self._chart.remarks)]
        height = round(draw_legend(self._canvas, self._style, entries, y + 1.2 * step))
        return DosePicture(self._canvas.svg(self._style.width, height, self._style.font), height, self._scale)

    def _label(self, x: float, y: float, text: str, ink: str, *, on_ground: bool = False) -> bool:
        """Writes the text with its middle at `x`, unless it would run into something. Returns whether it did."""
        half, rise = self._canvas.width_of(text) / 2 + 1, self._style.type_size / 2
        area = _Area(x - half, y - rise, x + half, y + rise)
        if area.left < 0 or area.right > self._style.width or any(map(area.meets, self._taken)):
            return False
        self._taken.append(area)
        if on_ground:
            self._canvas.box(*area, self._inks.ground)
        self._canvas.text(x, y, text, ink, anchor="middle")
        return True

    def _dates(self) -> None:
        scale, bottom = self._scale, self._height.bottom
        for day, text in scale.ticks(self._canvas.width_of("30 May") + self._pad):
            x = scale.middle_of(day)
            self._canvas.line(x, bottom, x, bottom + 3, self._inks.muted, 0.6)
            self._label(x, bottom + self._style.lane_height * 0.7, text, self._inks.muted)

    def _dose_axis(self) -> None:
        """The limits are what a dose is read against, so they are the figures on the axis."""
        canvas, height, left = self._canvas, self._height, self._scale.left
        canvas.line(left, height.bottom, self._scale.right, height.bottom, self._inks.muted, 0.8)
        canvas.line(left, self._ceiling, left, height.bottom, self._inks.muted, 0.8)
        limits = sorted(self._limits, key=lambda limit: not limit.is_washout)
        for dose in dict.fromkeys([*(level for limit in limits for level in limit.levels), 0, height.knee]):
            text, y = show_number(dose), height.y(dose)
            if self._label(left - 4 - canvas.width_of(text) / 2, y, text, self._inks.muted):
                canvas.line(left - 3, y, left, y, self._inks.muted, 0.8)
        if height.highest > height.knee:
            self._cut(left - 1, left + 1)

    def _bar(self, run: _Run) -> None:
        height, least, most = self._height, run.dose.least, run.dose.most
        x1, x2 = self._scale.edges_of(Days(run.first, run.last))
        # However small a dose is, it must not look like none.
        certain = min(height.y(least), height.bottom - 1.5) if least else height.bottom
        if most != least:
            top = self._ceiling if most is None else min(height.y(most), certain - 3)
            self._doubt(x1, top, x2, certain, is_bounded=most is not None)
        if least:
            self._certain(x1, certain, x2, height.bottom, run.is_to_come)
            self._taken.append(_Area(x1, certain - 0.5, x2, certain + 0.5))
        if (most or least) > height.knee:
            self._cut(x1, x2)

    def _certain(self, x1: float, y1: float, x2: float, y2: float, is_to_come: bool) -> None:
        if not is_to_come:
            self._canvas.box(x1, y1, x2, y2, self._inks.drug_wash, self._inks.drug)
        elif x2 - x1 >= self._style.type_size:
            self._canvas.box(x1, y1, x2, y2, "none", self._inks.drug, dashed=True)
        else:
            # On alternate days, hollow bars with dashed sides could not be told from the gaps between them.
            inset = (x2 - x1) * 0.2
            self._canvas.box(x1 + inset, y1, x2 - inset, y2, self._inks.ground, self._inks.drug)

    def _doubt(self, x1: float, y1: float, x2: float, y2: float, *, is_bounded: bool = True) -> None:
        self._canvas.hatch(x1, y1, x2, y2, self._inks.doubt, width=0.6)
        if is_bounded:
            self._canvas.line(x1, y1, x2, y1, self._inks.doubt, 0.6)

    def _cut(self, x1: float, x2: float) -> None:
        """A gap across a bar, which says that what is above it is not to scale."""
        height = self._height
        self._gap(x1, x2, height.knee_y - (height.knee_y - height.top) * 0.27)

    def _gap(self, x1: float, x2: float, y: float) -> None:
        left, right = x1 - 2, x2 + 2
        self._canvas.polygon([(left, y), (right, y - 2.5), (right, y), (left, y + 2.5)], self._inks.ground)
        for drop in (0, 2.5):
            self._canvas.line(left, y + drop, right, y + drop - 2.5, self._inks.drug, 0.8)

    def _dose_label(self, run: _Run) -> None:
        dose, height, size = run.dose, self._height, self._style.type_size
        x1, x2 = self._scale.edges_of(Days(run.first, run.last))
        text = str(dose.text)
        if dose.most is None:
            text = text if self._canvas.width_of(text) <= x2 - x1 else "?"
            self._label((x1 + x2) / 2, self._ceiling + size * 0.7, text, self._inks.text, on_ground=True)
            return
        spare, top = x2 - x1 - self._canvas.width_of(text) - 4, height.y(dose.most)
        # A dose that is out of scale cannot be read from the axis, so it is labelled however narrow its bar is.
        ys = [top - size * 0.7] if spare >= 0 or dose.most > height.knee else []
        if spare >= 0 and dose.most == dose.least <= height.knee and height.bottom - top > size * 1.4:
            ys.append(top + size * 0.75)
        for y, aside in product(ys, (0, -0.25, 0.25, -0.5, 0.5)):
            if self._label((x1 + x2) / 2 + aside * max(spare, 0), y, text, self._inks.text, on_ground=y < height.top):
                return

    def _shade(self, limit: DoseLimit) -> None:
        """What a washout forbids: the doses above its limit, on its days."""
        if limit.is_washout:
            x1, x2 = self._scale.edges_of(limit.days)
            is_colored = limit.in_the_way and self._inks.alert_wash != self._inks.ground
            wash = self._inks.alert_wash if is_colored else self._inks.band
            self._canvas.box(x1, self._ceiling, x2, self._height.y(min(limit.levels, default=0)), wash)

    def _lines(self, limit: DoseLimit) -> None:
        x1, x2 = self._scale.edges_of(limit.days)
        # The line of a single day is drawn a little longer, or it would be taken for a speck.
        overhang = max(0, self._style.type_size - (x2 - x1)) / 2
        for y in map(self._height.y, limit.levels):
            ink = self._inks.alert if limit.in_the_way else self._inks.text
            self._canvas.line(x1 - overhang, y, x2 + overhang, y, ink, 2 if limit.is_washout else 1.4, limit.assumed)
            self._taken.append(_Area(x1 - overhang, y - 1, x2 + overhang, y + 1))

    def _lane(self, limit: DoseLimit, y: float) -> float:
        """Its label stands beside its days or, for lack of room, on a line above them. Returns the last `y` used."""
        canvas, inks, pad, room = self._canvas, self._inks, self._pad, self._style.width
        x1, x2 = self._scale.edges_of(limit.days)
        # Bold type is about a tenth wider.
        ink, widening = (inks.alert, 1.1) if limit.in_the_way else (inks.text, 1)
        text = canvas.shortened(str(limit.label), room / widening)
        width = canvas.width_of(text) * widening
        if width + pad <= x1:
            canvas.text(x1 - pad, y, text, ink, anchor="end", bold=limit.in_the_way)
        elif x2 + pad + width <= room:
            canvas.text(x2 + pad, y, text, ink, bold=limit.in_the_way)
        else:
            canvas.text(min(x1, room - width), y, text, ink, bold=limit.in_the_way)
            y += self._style.lane_height * 0.8
        if limit.is_washout:
            self._marks.washout(x1, x2, y, limit.in_the_way)
        else:
            canvas.box(x1, y - 1.5, max(x2, x1 + 3), y + 1.5, inks.muted)
        return y

    def _milestones(self) -> None:
        """Their names are pushed apart until none overlaps, and a line leads from each to its day."""
        chart, canvas, inks, step = self._chart, self._canvas, self._inks, self._style.lane_height
        names = {chart.as_of: [tr("As of {day}", day=chart.as_of)]}
        planned = set()
        for lane in chart.milestones:
            day = lane.days.first if lane.days and lane.days.first == lane.days.last else None
            if day and chart.first <= day <= chart.last:
                names.setdefault(day, []).append(str(lane.label))
                planned |= {day} if lane.planned else set()
        days, gap = sorted(names), 1.5 * self._pad
        texts = [str(joined("comma", names[day])) for day in days]
        longest = _longest_that_fits([canvas.width_of(text) + gap for text in texts], self._style.width)
        texts = [canvas.shortened(text, longest - gap + 0.01) for text in texts]
        widths = [canvas.width_of(text) + gap for text in texts]
        middles = _spread([self._scale.middle_of(day) for day in days], widths, self._style.width)
        for day, text, middle in zip(days, texts, middles, strict=True):
            x, is_today = self._scale.middle_of(day), day == chart.as_of
            ink, is_dashed = inks.text if is_today else inks.milestone, day in planned and not is_today
            canvas.text(middle, step * 0.5, text, ink, anchor="middle")
            canvas.line(middle, step, x, self._ceiling - 2, ink, 0.5)
            canvas.line(x, self._ceiling - 2, x, self._height.bottom, ink, 1.4 if is_today else 0.6, is_dashed)
            self._taken.append(_Area(x - 0.5, self._ceiling + step, x + 0.5, self._height.bottom))

    def _legend(self) -> Iterator[LegendEntry]:
        half, runs = self._marks.half, self._runs

        def bar(is_to_come: bool) -> Callable[[float, float, float], None]:
            return lambda x1, x2, y: self._certain(x1, y - half, x2, y + half, is_to_come)

        if any(run.dose.least and not run.is_to_come for run in runs):
            yield tr("Given"), bar(False)
        if any(run.dose.least and run.is_to_come for run in runs):
            yield tr("To come"), bar(True)
        if any(run.dose.least != run.dose.most for run in runs):
            yield tr("Not certain"), lambda x1, x2, y: self._doubt(x1, y - half, x2, y + half)
        if any(limit.levels for limit in self._limits):
            yield tr("Limit"), lambda x1, x2, y: self._canvas.line(x1, y, x2, y, self._inks.text, 2)
        if self._height.highest > self._height.knee:
            yield tr("Not to scale above"), lambda x1, x2, y: self._gap(x1 + 2, x2 - 2, y)


def _longest_that_fits(widths: list[float], room: float) -> float:
    """The width to which the longest of these must be cut for all of them to fit side by side."""
    for place, width in enumerate(sorted(widths)):
        if width > (share := room / (len(widths) - place)):
            return share
        room -= width
    return max(widths)


def _spread(wanted: list[float], widths: list[float], room: float) -> list[float]:
    """The middles of labels that stand in order, as near as they can to where they are wanted without overlapping."""
    # Labels that would overlap become a block, which stands where its labels want it on average.
    blocks: list[tuple[list[float], float]] = []  # Where each label wants the block to start, and the block's width.
    for middle, width in zip(wanted, widths, strict=True):
        starts, length = [middle - width / 2], width
        while blocks and _start(*blocks[-1], room) + blocks[-1][1] > _start(starts, length, room):
            earlier, before = blocks.pop()
            starts, length = [*earlier, *(start - before for start in starts)], before + length
        blocks.append((starts, length))
    middles: list[float] = []
    for starts, length in blocks:
        x = _start(starts, length, room)
        for width in widths[len(middles) : len(middles) + len(starts)]:
            middles.append(x + width / 2)
            x += width
    return middles


def _start(wanted: list[float], length: float, room: float) -> float:
    return max(0, min(sum(wanted) / len(wanted), room - length))
