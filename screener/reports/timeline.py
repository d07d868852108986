"""Drawing a candidate's timeline as an SVG, for the window and for paper.

Days run from left to right. Each row, or *lane*, shows one milestone, one drug, one group of results with the day on
which they expire, or one *washout*: a period before a step in which certain drugs must not have been taken. What the
lanes hold comes from `criteria.results.timeline`. This module only places and draws them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from criteria.base.dates import MONTHS, show_day
from criteria.base.messages import joined, tr, trn
from criteria.results.timeline import UNREAD, Days, Dosing, DrugLane, ExpiryLane, MilestoneLane, Timeline, WashoutLane
from screener.reports.canvas import Canvas, TextWidth, estimated_width


@dataclass(frozen=True)
class Inks:
    """The defaults are for black-and-white paper."""

    ground: str = "#ffffff"
    band: str = "#f0f0f0"
    grid: str = "#d4d4d4"
    text: str = "#000000"
    muted: str = "#404040"
    milestone: str = "#000000"
    drug: str = "#555555"
    drug_wash: str = "#cccccc"
    doubt: str = "#666666"
    clear: str = "#777777"
    clear_wash: str = "#ffffff"
    alert: str = "#000000"
    alert_wash: str = "#ffffff"


# The words for a symbol, and how to draw a sample of it from one x to another at some y. A remark has no sample.
LegendEntry = tuple[str, Callable[[float, float, float], None] | None]


class Marks:
    """The timeline's symbols. Each has its own shape, so that they can be told apart without color.

    `half` is half the height of a symbol, and each is drawn with its middle at `y`.
    """

    def __init__(self, canvas: Canvas, inks: Inks, half: float) -> None:
        self._canvas, self._inks, self.half = canvas, inks, half

    def milestone(self, x: float, y: float, planned: bool) -> None:
        inks, reach = self._inks, self.half
        corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
        self._canvas.polygon(corners, inks.ground if planned else inks.milestone, inks.milestone)

    def dosing(self, x1: float, x2: float, y: float, certain: bool) -> None:
        fill = self._inks.drug_wash if certain else self._inks.ground
        self._canvas.box(x1, y - self.half, max(x2, x1 + 2), y + self.half, fill, self._inks.drug, dashed=not certain)

    def washout(self, x1: float, x2: float, y: float, in_the_way: bool) -> None:
        inks, area = self._inks, (x1, y - self.half * 0.8, max(x2, x1 + 2), y + self.half * 0.8)
        if in_the_way:
            self._canvas.box(*area, inks.alert_wash, inks.alert)
            self._canvas.hatch(*area, inks.alert)
        else:
            self._canvas.box(*area, inks.clear_wash, inks.clear)

    def last_allowed(self, x: float, y: float) -> None:
        reach = self.half * 0.7
        top = y - self.half - 1.5
        self._canvas.line(x, top, x, y + self.half + 1.5, self._inks.alert, 1.6)
        self._canvas.polygon([(x - reach, top), (x + reach, top), (x, top + reach * 1.5)], self._inks.alert)

    def result(self, x1: float, x2: float, y: float, too_soon: bool) -> None:
        ink, reach = self._inks.alert if too_soon else self._inks.muted, self.half * 0.65
        self._canvas.line(x1, y, x2, y, ink, 1.6)
        for lean in (reach, -reach) if too_soon else (0,):
            self._canvas.line(x2 - lean, y - reach, x2 + lean, y + reach, ink, 2)

    def goes_on(self, x: float, y: float, direction: int) -> None:
        """An arrowhead at the edge of the picture, for something that goes on or lies beyond it."""
        base, reach = x + 2 * direction, self.half * 0.7
        self._canvas.polygon([(base, y - reach), (base + reach * direction, y), (base, y + reach)], self._inks.muted)

    def legend(self) -> dict[str, LegendEntry]:
        """The words for each mark, and how to draw a sample of it."""
        return {
            "actual": (tr("Actual"), lambda x1, x2, y: self.milestone((x1 + x2) / 2, y, False)),
            "planned": (tr("Planned"), lambda x1, x2, y: self.milestone((x1 + x2) / 2, y, True)),
            "taken": (tr("Taken"), lambda x1, x2, y: self.dosing(x1, x2, y, True)),
            "doubtful": (tr("To come, or not certain"), lambda x1, x2, y: self.dosing(x1, x2, y, False)),
            "limit": (tr("Last day allowed"), lambda x1, x2, y: self.last_allowed((x1 + x2) / 2, y)),
            "clear": (tr("Washout clear"), lambda x1, x2, y: self.washout(x1, x2, y, False)),
            "blocked": (tr("Washout in the way"), lambda x1, x2, y: self.washout(x1, x2, y, True)),
            "counts": (tr("Counts until"), lambda x1, x2, y: self.result(x1, x2 - 3, y, False)),
            "stale": (tr("Expires before the next procedure"), lambda x1, x2, y: self.result(x1, x2 - 3, y, True)),
        }


# The scale reaches only so far. Otherwise a consent from last year would squeeze the weeks that matter together.
_FARTHEST = timedelta(days=120)
_LEAST = timedelta(days=14)


def days_shown(timeline: Timeline) -> tuple[date, date]:
    today = timeline.as_of
    dated = [lane for lane in timeline.milestones if lane.days]
    spans = [lane.days for lane in dated if lane.days] + [lane.days for lane in timeline.washouts if lane.days]
    spans += [Days(lane.dated, lane.last_day) for lane in timeline.expiries]
    days = [day for span in spans for day in (span.first, span.last) if day]
    plans = [lane.days.first for lane in dated if lane.planned and lane.days and lane.days.first]
    first = max(min([today - _LEAST, *days]), today - _FARTHEST)
    last = min(max([today + _LEAST, *days]), max([today, *plans]) + _FARTHEST)
    margin = timedelta(days=2 + (last - first).days // 16)
    return first - margin, last + margin


@dataclass(frozen=True)
class Scale:
    first: date
    last: date
    left: float
    right: float

    @property
    def day_width(self) -> float:
        return (self.right - self.left) / ((self.last - self.first).days + 1)

    def middle_of(self, day: date) -> float:
        return self._within(self._start_of(day) + self.day_width / 2)

    def edges_of(self, days: Days) -> tuple[float, float]:
        start = self._start_of(days.first) if days.first else self.left
        end = self._start_of(days.last) + self.day_width if days.last else self.right
        return self._within(start), self._within(end)

    def day_at(self, x: float) -> date:
        return min(self.first + timedelta(days=int((self._within(x) - self.left) / self.day_width)), self.last)

    def shows(self, days: Days) -> bool:
        return (days.first or date.min) <= self.last and (days.last or date.max) >= self.first

    def ticks(self, least_gap: float) -> Iterator[tuple[date, str]]:
        """The days to label on the axis: Mondays if there is room for them, and otherwise the firsts of months."""
        weeks = next((n for n in (1, 2) if 7 * n * self.day_width >= least_gap), 0)
        if weeks:
            monday = self.first + timedelta(days=-self.first.weekday() % 7)
            for offset in range(0, (self.last - monday).days + 1, 7 * weeks):
                day = monday + timedelta(days=offset)
                yield day, f"{day.day} {MONTHS[day.month - 1]}"
            return
        step = int(1.3 * least_gap / (30 * self.day_width)) + 1
        for month in range(self.first.year * 12 + self.first.month, self.last.year * 12 + self.last.month, step):
            yield date(month // 12, month % 12 + 1, 1), f"{MONTHS[month % 12]} {month // 12}"

    def _start_of(self, day: date) -> float:
        return self.left + (day - self.first).days * self.day_width

    def _within(self, x: float) -> float:
        return min(max(x, self.left), self.right)


MOST_DRUG_LANES = 24


@dataclass(frozen=True)
class Style:
    """The defaults are for paper."""

    width: float = 700
    type_size: float = 9.5
    lane_height: float = 14
    font: str = "Arial"
    # With more lanes of drugs than this, those that no rule reads are only counted. A summary lists them elsewhere.
    crowded_above: int = 8
    measure: TextWidth = estimated_width
    inks: Inks = field(default_factory=Inks)


COMPACT = Style(lane_height=12)


class Lane(NamedTuple):
    top: float
    bottom: float
    text: str  # The lane's whole label, which the picture may have shortened.
    milestone: str


class TimelinePicture(NamedTuple):
    svg: str
    height: int
    scale: Scale
    lanes: tuple[Lane, ...]


class _TimelineRow(NamedTuple):
    label: str
    note: str = ""
    draw: Callable[[float], None] | None = None  # A row with nothing to draw is a heading or a remark.
    alert: bool = False
    milestone: MilestoneLane | None = None
    detail: str = ""
    is_heading: bool = False


def paper_timeline(timeline: Timeline, style: Style = COMPACT) -> str:
    return draw_timeline(timeline, style).svg


def draw_timeline(timeline: Timeline, style: Style, days: tuple[date, date] | None = None) -> TimelinePicture:
    """Give the first and last day as `days` to hold the scale still while the user drags a milestone along it."""
    return _Drawing(timeline, style, days or days_shown(timeline)).picture()


class _Drawing:
    def __init__(self, timeline: Timeline, style: Style, days: tuple[date, date]) -> None:
        self._timeline, self._style, self._inks = timeline, style, style.inks
        self._canvas = Canvas(style.type_size, style.measure)
        # However close the lanes are, a bar must be tall enough for the words in it.
        self._marks = Marks(self._canvas, style.inks, max(style.lane_height * 0.36, style.type_size * 0.53))
        self._pad = style.type_size * 0.6
        labels = min(style.width * 0.3, style.type_size * 22)
        notes = min(style.width * 0.22, style.type_size * 14)
        self._scale = Scale(*days, labels + 2 * self._pad, style.width - notes - 2 * self._pad)
        self._used: set[str] = set()

    def picture(self) -> TimelinePicture:
        rows, step = list(self._rows()), self._style.lane_height
        top = 2 * step
        bottom = top + len(rows) * step
        placed = [(top + (index + 0.5) * step, row) for index, row in enumerate(rows)]
        self._axis(top, bottom)
        for y, row in placed:
            if row.is_heading:
                self._canvas.box(0, y - step / 2 + 1, self._style.width, y + step / 2 - 1, self._inks.band)
        self._uprights(placed, bottom)
        for y, row in placed:
            self._row(row, y)
        self._canvas.line(0, bottom + 1, self._style.width, bottom + 1, self._inks.grid)
        used = [entry for name, entry in self._marks.legend().items() if name in self._used]
        height = round(draw_legend(self._canvas, self._style, used, bottom + step))
        lanes = tuple(
            Lane(y - step / 2, y + step / 2, _in_full(row), row.milestone.name if row.milestone else "")
            for y, row in placed
        )
        return TimelinePicture(
            self._canvas.svg(self._style.width, height, self._style.font), height, self._scale, lanes
        )

    def _rows(self) -> Iterator[_TimelineRow]:
        timeline = self._timeline
        for mark in timeline.milestones:
            yield _TimelineRow(str(mark.label), str(mark.note), partial(self._milestone, mark), milestone=mark)
        if timeline.washouts:
            is_assumed = any(washout.assumed for washout in timeline.washouts)
            yield _TimelineRow(tr("Washouts"), tr("* On an assumed date") if is_assumed else "", is_heading=True)
        for washout in timeline.washouts:
            yield _TimelineRow(
                str(washout.label), str(washout.note), partial(self._washout, washout), washout.in_the_way
            )
        if timeline.washouts or timeline.drugs:
            yield _TimelineRow(tr("Systemic medications"), tr("Last dose"), is_heading=True)
            yield from self._drug_rows()
        if timeline.expiries:
            yield _TimelineRow(tr("Results and answers"), tr("Last day"), is_heading=True)
        for expiry in timeline.expiries:
            label, detail = self._first_of(expiry), str(joined("comma", expiry.labels))
            draw = partial(self._expiry, expiry)
            yield _TimelineRow(label, show_day(expiry.last_day), draw, expiry.too_soon, detail=detail)

    def _first_of(self, expiry: ExpiryLane) -> str:
        """Names the first result and counts the others. It takes words, because "ANA +2" would read as a result."""

        def label(first: str) -> str:
            more = len(expiry.labels) - 1
            return trn("{first} and {count} more", "{first} and {count} more", more, first=first) if more else first

        room = self._label_room - self._canvas.width_of(label(""))
        return label(self._canvas.shortened(str(expiry.labels[0]), room))

    def _drug_rows(self) -> Iterator[_TimelineRow]:
        # Drugs that stand in the way of a washout go first, so that they are the last to be left out for lack of room.
        drugs = sorted(self._timeline.drugs, key=lambda drug: (drug.rank, not drug.last_allowed))
        lanes = [(drug, rows) for drug in drugs for rows in _side_by_side(drug.rows, self._scale)]
        is_crowded = len(lanes) > self._style.crowded_above
        wanted = [(drug, rows) for drug, rows in lanes if not (is_crowded and drug.rank == UNREAD)]
        shown = sorted(wanted[:MOST_DRUG_LANES], key=lambda lane: (lane[0].rank, str(lane[0].label).casefold()))
        for drug, rows in shown:
            detail = str(joined("comma", [drug.label, *(row.text for row in rows)]))
            yield _TimelineRow(str(drug.label), str(rows[-1].note), partial(self._drug, drug, rows), detail=detail)
        if not drugs:
            yield _TimelineRow(tr("None listed"))
        left_out = sum(len(drug.rows) for drug in drugs) - sum(len(rows) for _, rows in shown)
        if len(lanes) > len(shown):
            yield _TimelineRow(trn("{count} more in the list", "{count} more in the list", left_out))
        elif left_out:
            yield _TimelineRow(trn("{count} outside these dates", "{count} outside these dates", left_out))
        if self._timeline.by_unconfirmed_list:
            yield _TimelineRow(tr("The list is not confirmed as complete"))

    @property
    def _label_room(self) -> float:
        return self._scale.left - 3 * self._pad

    def _axis(self, top: float, bottom: float) -> None:
        canvas, scale, step = self._canvas, self._scale, self._style.lane_height
        for day, text in scale.ticks(canvas.width_of("30 May") + self._pad):
            x = scale.middle_of(day)
            canvas.line(x, top, x, bottom, self._inks.grid, 0.6)
            canvas.text(x, top - step / 2, text, self._inks.muted, anchor="middle")
        canvas.line(0, top, self._style.width, top, self._inks.grid)

    def _uprights(self, placed: list[tuple[float, _TimelineRow]], bottom: float) -> None:
        canvas, inks, step, today = self._canvas, self._inks, self._style.lane_height, self._timeline.as_of
        for y, row in placed:
            mark = row.milestone
            if mark and mark.days and mark.days.first and self._scale.shows(mark.days):
                x = self._scale.middle_of(mark.days.first)
                canvas.line(x, y, x, bottom, inks.milestone, 0.8 if mark.planned else 0.4, dashed=mark.planned)
        x = self._scale.middle_of(today)
        canvas.text(x, step * 0.45, tr("As of {day}", day=show_day(today)), inks.text, anchor="middle", bold=True)
        canvas.polygon([(x - 3.5, step * 0.85), (x + 3.5, step * 0.85), (x, step * 1.1)], inks.text)
        canvas.line(x, 2 * step - 2, x, bottom, inks.text, 1.6)

    def _row(self, row: _TimelineRow, y: float) -> None:
        canvas, inks, notes_at = self._canvas, self._inks, self._scale.right + 2 * self._pad
        ink = inks.text if row.draw or row.is_heading else inks.muted
        canvas.text(self._pad, y, canvas.shortened(row.label, self._label_room), ink, bold=row.is_heading)
        if row.note:
            # Bold type is about a tenth wider.
            note = canvas.shortened(row.note, (self._style.width - notes_at) / (1.1 if row.alert else 1))
            canvas.text(notes_at, y, note, inks.alert if row.alert else inks.muted, bold=row.alert)
        if row.draw:
            row.draw(y)

    def _edges(self, days: Days, y: float) -> tuple[float, float]:
        scale = self._scale
        if (days.first or date.min) < scale.first:
            self._marks.goes_on(scale.left, y, -1)
        if (days.last or date.max) > scale.last:
            self._marks.goes_on(scale.right, y, 1)
        return scale.edges_of(days)

    def _milestone(self, mark: MilestoneLane, y: float) -> None:
        if mark.days and mark.days.first:
            x1, x2 = self._edges(mark.days, y)
            if self._scale.shows(mark.days):
                if mark.days.first != mark.days.last:
                    self._canvas.line(x1, y, x2, y, self._inks.milestone, 1.6)
                self._marks.milestone(self._scale.middle_of(mark.days.first), y, mark.planned)
                self._used.add("planned" if mark.planned else "actual")

    def _washout(self, washout: WashoutLane, y: float) -> None:
        x1, x2 = self._edges(washout.days, y)
        if self._scale.shows(washout.days):
            self._marks.washout(x1, x2, y, washout.in_the_way)
            self._used.add("blocked" if washout.in_the_way else "clear")

    def _drug(self, drug: DrugLane, rows: list[Dosing], y: float) -> None:
        for row in rows:
            x1, x2 = self._edges(row.possible, y)
            if row.certain != row.possible:
                self._marks.dosing(x1, x2, y, certain=False)
                self._used.add("doubtful")
            if row.certain and self._scale.shows(row.certain):
                self._marks.dosing(*self._scale.edges_of(row.certain), y, certain=True)
                self._used.add("taken")
            # A dose is never shortened: "1…" could be read as anything.
            if row.text and self._canvas.width_of(str(row.text)) <= x2 - x1 - 6:
                self._canvas.text(x1 + 3, y, str(row.text), self._inks.text)
        for day in drug.last_allowed:
            if self._scale.shows(Days(day, day)):
                self._marks.last_allowed(self._scale.edges_of(Days(day, day))[1], y)
                self._used.add("limit")

    def _expiry(self, expiry: ExpiryLane, y: float) -> None:
        self._marks.result(*self._edges(Days(expiry.dated, expiry.last_day), y), y, expiry.too_soon)
        self._used.add("stale" if expiry.too_soon else "counts")


def draw_legend(canvas: Canvas, style: Style, entries: list[LegendEntry], y: float) -> float:
    """Explains the symbols at the foot of a picture, and returns the height of the whole picture."""
    pad, sample = style.type_size * 0.6, style.type_size * 1.5
    x = pad
    for words, draw in entries:
        indent = sample + pad if draw else 0
        width = indent + canvas.width_of(words)
        if x + width > style.width:
            x, y = pad, y + style.lane_height
        if draw:
            draw(x, x + sample, y)
        canvas.text(x + indent, y, words, style.inks.muted)
        x += width + 2.5 * pad
    return y + style.lane_height * 0.6


def _side_by_side(rows: tuple[Dosing, ...], scale: Scale) -> list[list[Dosing]]:
    """One drug's successive doses share a lane. Rows that overlap get a lane each, so that neither is hidden."""
    lanes: list[list[Dosing]] = []
    for row in sorted((row for row in rows if scale.shows(row.possible)), key=lambda r: r.possible.first or date.min):
        free = (lane for lane in lanes if (lane[-1].possible.last or date.max) < (row.possible.first or date.min))
        if (lane := next(free, None)) is None:
            lanes.append([row])
        else:
            lane.append(row)
    return lanes


def _in_full(row: _TimelineRow) -> str:
    return ": ".join(filter(None, (row.detail or row.label, row.note)))
