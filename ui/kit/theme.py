"""Colors and the style sheet, which follow the system's light or dark scheme as it changes."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from string import Template

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPainterPath, QPalette, QPen
from PySide6.QtWidgets import QApplication, QWidget

from criteria.base.statuses import VERDICT_OF_STATUS, Status, Verdict

ICONS = Path(__file__).parent / "icons"  # They are a middle gray, which shows on both themes.


class Tone(StrEnum):
    """What a color means. Each tone also has a symbol with a shape of its own, which `paint_symbol` draws."""

    GOOD = "good"
    BAD = "bad"
    MISSING = "missing"
    REVIEW = "review"
    WAIT = "wait"
    INFO = "info"
    NEUTRAL = "neutral"


@dataclass(frozen=True)
class Colors:
    window: str
    surface: str
    raised: str
    border: str
    outline: str
    text: str
    muted: str
    disabled: str
    accent: str
    button: str
    selection: str
    bar: str
    tones: dict[Tone, tuple[str, str]]  # The ink for text and symbols, and the wash behind them.

    def ink(self, tone: Tone) -> QColor:
        return QColor(self.tones[tone][0])

    def wash(self, tone: Tone) -> QColor:
        return QColor(self.tones[tone][1])


LIGHT = Colors(
    window="#f3f5f8",
    surface="#ffffff",
    raised="#eef1f5",
    border="#dce1e8",
    outline="#aeb7c4",
    text="#1a2230",
    muted="#586476",
    disabled="#7b8696",
    accent="#175cc4",
    button="#1b62cf",
    selection="#e1ecfd",
    bar="#16263f",
    tones={
        Tone.GOOD: ("#13683a", "#e0f4e7"),
        Tone.BAD: ("#b0221a", "#fde8e6"),
        Tone.MISSING: ("#835200", "#fdf1d3"),
        Tone.REVIEW: ("#6934b8", "#f0e8fd"),
        Tone.WAIT: ("#0a6379", "#dcf2f7"),
        Tone.INFO: ("#175cc4", "#e6effd"),
        Tone.NEUTRAL: ("#515d6e", "#e9edf2"),
    },
)
DARK = Colors(
    window="#14181f",
    surface="#1d232c",
    raised="#28303b",
    border="#313a47",
    outline="#556173",
    text="#e6eaf0",
    muted="#9ca8b8",
    disabled="#7a8698",
    accent="#7fb2ff",
    button="#2c6bd1",
    selection="#233a5c",
    bar="#0b1220",
    tones={
        Tone.GOOD: ("#72d69b", "#173425"),
        Tone.BAD: ("#ff9c94", "#44201e"),
        Tone.MISSING: ("#f2c464", "#3b2f13"),
        Tone.REVIEW: ("#c7a8ff", "#31254c"),
        Tone.WAIT: ("#72d0e6", "#14343d"),
        Tone.INFO: ("#8dbaff", "#1b2e4a"),
        Tone.NEUTRAL: ("#aeb9c7", "#2a323d"),
    },
)

_TONE_OF_VERDICT = {
    Verdict.ELIGIBLE: Tone.GOOD,
    Verdict.INELIGIBLE: Tone.BAD,
    Verdict.INCOMPLETE: Tone.MISSING,
    Verdict.REVIEW: Tone.REVIEW,
    Verdict.WAIT: Tone.WAIT,
}
_TONE_RULES = """
QLabel[tone="{tone}"] {{ color: {ink}; }}
QFrame[role="banner"][tone="{tone}"] {{ background: {wash}; border-radius: 6px; }}
"""


def tone_of_verdict(verdict: Verdict) -> Tone:
    return _TONE_OF_VERDICT[verdict]


def tone_of_status(status: Status) -> Tone:
    if status.passes:
        return Tone.GOOD if status is Status.PASS else Tone.NEUTRAL
    return tone_of_verdict(VERDICT_OF_STATUS[status])


def colors() -> Colors:
    """The colors in force. Ask while painting, so that a change of scheme needs only a repaint."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def install(app: QApplication, window: QWidget | None = None) -> None:
    """The style sheet goes on `window` if there is one. On the application, it makes building a page much slower."""
    app.setStyle("Fusion")
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), 9.5))
    app.setFont(font)
    app.styleHints().colorSchemeChanged.connect(lambda scheme: apply(app, scheme, window))
    apply(app, app.styleHints().colorScheme(), window)


def apply(app: QApplication, scheme: Qt.ColorScheme, window: QWidget | None = None) -> None:
    chosen = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
    here, size = Path(__file__).parent, app.font().pointSizeF()
    sheet = Template((here / "theme.qss").read_text(encoding="utf-8")).substitute(
        asdict(chosen),
        icons=ICONS.as_posix(),
        bad=chosen.tones[Tone.BAD][0],
        small=f"{size * 0.9:.1f}pt",
        heading=f"{size * 1.15:.1f}pt",
        title=f"{size * 1.55:.1f}pt",
    )
    tones = (_TONE_RULES.format(tone=tone, ink=ink, wash=wash) for tone, (ink, wash) in chosen.tones.items())
    app.setPalette(_palette(chosen))
    (window or app).setStyleSheet(sheet + "".join(tones))


def restyle(widget: QWidget, **properties: str | bool) -> None:
    """Set properties that the style sheet selects on: `role`, `tone`, `invalid`, `carried`."""
    changed = {name: value for name, value in properties.items() if widget.property(name) != value}
    for name, value in changed.items():
        widget.setProperty(name, value if isinstance(value, bool) else str(value))
    if changed and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def _palette(chosen: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.raised), QColor(chosen.window))
    for color, roles in (
        (chosen.surface, (role.Base, role.ToolTipBase)),
        (chosen.raised, (role.AlternateBase,)),
        (chosen.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.border, (role.Mid,)),
        (chosen.button, (role.Highlight, role.Accent)),
        (chosen.accent, (role.Link,)),
        ("#ffffff", (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.disabled))
    return palette


# Each tone's symbol is drawn, so that no status depends on color alone or on a font's glyphs. A symbol is a few
# strokes on a 16 × 16 grid, and a stroke of one point is a dot.
_STROKES: dict[Tone, tuple[tuple[tuple[float, float], ...], ...]] = {
    Tone.GOOD: (((4.6, 8.3), (7, 10.7), (11.4, 5.6)),),
    Tone.BAD: (((5.2, 5.2), (10.8, 10.8)), ((10.8, 5.2), (5.2, 10.8))),
    Tone.MISSING: (((5.7, 6), (6.4, 4.5), (8, 3.9), (9.6, 4.5), (10.2, 6), (9.5, 7.3), (8, 8.3), (8, 9)), ((8, 12),)),
    Tone.REVIEW: (((8, 4.4), (8, 8.6)), ((8, 11.5),)),
    Tone.WAIT: (((8, 4.2), (8, 8.3), (10.8, 10)),),
    Tone.INFO: (((8, 7.6), (8, 11.8)), ((8, 4.6),)),
    Tone.NEUTRAL: (((5, 8), (11, 8)),),
}


def paint_symbol(painter: QPainter, box: QRectF, tone: Tone) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.topLeft())
    painter.scale(box.width() / 16, box.height() / 16)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colors().ink(tone))
    radius = 3.5 if tone is Tone.BAD else 8
    painter.drawRoundedRect(QRectF(0, 0, 16, 16), radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(colors().surface), 1.8, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    for first, *rest in _STROKES[tone]:
        path = QPainterPath(QPointF(*first))
        for point in rest or [(first[0], first[1] + 0.1)]:
            path.lineTo(*point)
        painter.drawPath(path)
    painter.restore()
