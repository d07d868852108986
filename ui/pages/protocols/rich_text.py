"""Text on the Protocols page: a box to type in, and a reader that lays out HTML.

All text for the reader is escaped here, so that a file's words cannot become markup.
"""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFontDatabase, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser

from criteria.authoring.comparison import ProtocolChange, Stretch, marked
from criteria.base.messages import Message, tr
from criteria.base.statuses import Status
from criteria.wording.plain_rules import OutlineLine
from ui.kit.dialogs.form import FieldError
from ui.kit.theme import Tone, colors, tone_of_status
from ui.kit.widgets.text import typeset

MOST_CHANGES_SHOWN = 300


class Reader(QTextBrowser):
    def __init__(self, name: str, margin: int = 16) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(margin)
        self._html, self._shades = "", colors()

    def show_parts(self, *parts: str) -> None:
        if (html := "".join(parts)) != self._html:
            self._html = html
            self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._follow_scheme()
        super().changeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_scheme()
        super().showEvent(event)

    def _follow_scheme(self) -> None:
        """The document holds the colors that it was made with, so it is made again when the scheme changes."""
        if self._shades is not colors():
            self._draw()

    def _draw(self) -> None:
        shades = self._shades = colors()
        tones = "".join(
            f".{tone} {{ color: {ink}; }} .washed-{tone} {{ color: {ink}; background: {wash}; }}"
            for tone, (ink, wash) in shades.tones.items()
        )
        self.document().setDefaultStyleSheet(f"""
            h3 {{ margin-top: 0; margin-bottom: 6px; }}
            p {{ margin-top: 0; margin-bottom: 5px; }}
            td {{ border-top: 1px solid {shades.border}; }}
            .aside {{ color: {shades.muted}; }}
            .caption {{ color: {shades.muted}; font-weight: 600; margin-top: 14px; }}
            .strong {{ font-weight: 600; }}
            .rule {{ color: {shades.muted}; font-family: Consolas, Menlo, "DejaVu Sans Mono", monospace; }}
            {tones}
        """)
        self.setHtml(self._html)


def _text(text: Message | str) -> str:
    return escape(str(text)).replace("\n", "<br>")


def heading(text: Message | str) -> str:
    return f"<h3>{_text(text)}</h3>"


def paragraph(text: Message | str, style: str = "") -> str:
    """`style` is aside, caption, strong, rule or a tone."""
    return f'<p class="{style}">{_text(text)}</p>' if text else ""


def outline(lines: Iterable[OutlineLine]) -> str:
    return "".join(
        f'<p style="margin-left: {depth * 20}px; margin-bottom: 3px; text-indent: {-10 if depth else 0}px">'
        f"{'• ' if depth else ''}{_text(text)}</p>"
        for depth, text in lines
    )


def table(widths: Sequence[int], rows: Iterable[Sequence[str]]) -> str:
    """The cells must be HTML already. `widths` are percentages."""
    cells = ("".join(f'<td width="{w}%">{cell}</td>' for w, cell in zip(widths, row, strict=True)) for row in rows)
    body = "".join(f"<tr>{row}</tr>" for row in cells)
    style = "border-collapse: collapse; margin-top: 5px; margin-bottom: 12px"
    return f'<table width="100%" cellpadding="5" style="{style}">{body}</table>' if body else ""


def status_row(status: Status, label: str, title: str, explanation: str) -> tuple[str, str]:
    detail = paragraph(title) + paragraph(typeset(explanation), "aside")
    return f"<b>{paragraph(label, tone_of_status(status))}</b>", detail


def comparison(changes: Sequence[ProtocolChange]) -> str:
    parts = []
    for change in changes[:MOST_CHANGES_SHOWN]:
        shown = differences_table(change)
        parts.append(f'<p class="strong" style="margin-top: 14px">{_text(change.heading)}</p>{shown}')
    if (more := len(changes) - MOST_CHANGES_SHOWN) > 0:
        parts.append(
            paragraph(tr("Not shown: {count}. `screener protocol diff` lists them all.", count=more), "caption")
        )
    return "".join(parts) or paragraph(tr("Nothing differs."), "aside")


def differences_table(change: ProtocolChange, headings: tuple[str, str] | None = None) -> str:
    """`headings` name the old and the new side."""
    if change.kind != "changed":
        rows = ([paragraph(each.aspect, "aside"), _text(each.old or each.new)] for each in change.differences)
        return table((20, 80), rows)
    sides = [["", *(paragraph(each, "strong") for each in headings)]] if headings else []
    for difference in change.differences:
        old, new = marked(difference)
        sides.append([paragraph(difference.aspect, "aside"), _marked(old, Tone.BAD, "s"), _marked(new, Tone.GOOD, "u")])
    return table((20, 40, 40), sides)


def _marked(stretches: Iterable[Stretch], tone: Tone, tag: str) -> str:
    """What differs is struck through or underlined as well as colored, for those who cannot tell the colors apart."""
    return "".join(
        f'<{tag} class="washed-{tone}">{_text(text)}</{tag}>' if differs else _text(text) for text, differs in stretches
    )


class TextBox(QPlainTextEdit):
    def __init__(self, name: str, placeholder: str = "", *, lines: int = 0, fixed_width: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        if fixed_width:
            font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
            font.setPointSizeF(self.font().pointSizeF())
            self.setFont(font)
        if lines:
            self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 20)

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def required(self) -> str:
        if not self.text().strip():
            raise FieldError(self, tr("Fill in “{name}”.", name=self.accessibleName()))
        return self.text().strip()
