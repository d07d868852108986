"""A protocol laid out for reading."""

from collections.abc import Mapping, Sequence
from html import escape

from criteria.protocol import Criterion, Protocol
from criteria.translation import tr
from criteria.vocabulary import milestone_label
from ui.theme import colors


def style_sheet() -> str:
    shades = colors()
    return f"""
        h3 {{ margin-top: 18px; margin-bottom: 4px; }}
        td {{ border-top: 1px solid {shades.border}; }}
        p {{ margin-top: 0; margin-bottom: 4px; }}
        .code {{ color: {shades.accent}; font-weight: 600; }}
        .aside {{ color: {shades.muted}; }}
        .rule {{ background: {shades.raised}; font-family: Consolas, Menlo, monospace; white-space: pre-wrap; }}
    """


def criteria_html(protocol: Protocol, criteria: Sequence[Criterion], *, with_rules: bool) -> str:
    """Each under the first checkpoint that lists it."""
    groups: dict[str, list[str]] = {}
    for criterion in criteria:
        checkpoints = [name for name, codes in protocol.checkpoints.items() if criterion.code in codes]
        kind = tr("Inclusion criteria") if criterion.kind == "inclusion" else tr("Exclusion criteria")
        heading = f"{milestone_label(checkpoints[0])} · {kind}" if checkpoints else kind
        asides = [tr("Checked at: {checkpoints}", checkpoints=", ".join(map(milestone_label, checkpoints)))]
        asides += [tr("Source: {source}", source=criterion.source)] * bool(criterion.source)
        body = _strong(criterion.title) + _paragraph(criterion.wording)
        for name in criterion.ambiguities:
            body += _paragraph(tr("Read two ways: {question}", question=protocol.ambiguities[name].question), "aside")
        body += _paragraph(criterion.rule_text.strip(), "rule") * with_rules + _paragraph(" · ".join(asides), "aside")
        groups.setdefault(heading, []).append(_row(criterion.code, body))
    sections = "".join(_section(heading, rows) for heading, rows in groups.items())
    return sections or _paragraph(tr("No criterion matches."), "aside")


def ambiguities_html(protocol: Protocol, settled: Mapping[str, str]) -> str:
    rows = []
    for name, ambiguity in protocol.ambiguities.items():
        codes = [code for code, criterion in protocol.criteria.items() if name in criterion.ambiguities]
        body = _strong(ambiguity.question)
        for reading in ambiguity.readings.values():
            body += _paragraph(f"• {reading.label}" + f" ({reading.source})" * bool(reading.source))
        if name in settled:
            state = tr("In force: {reading}", reading=ambiguity.readings[settled[name]].label)
        else:
            state = tr("Not settled: where the readings disagree, the investigator judges.")
        rows.append(_row(", ".join(codes), body + _paragraph(state, "aside")))
    return _section(tr("Where the sources conflict or can be read two ways"), rows) if rows else ""


def sources_html(protocol: Protocol) -> str:
    rows = [_row(name, _paragraph(citation)) for name, citation in protocol.sources.items()]
    return _section(tr("Sources"), rows) + _section(tr("Enrollment"), [_row("", _paragraph(protocol.enrolled_when))])


def _paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>'


def _strong(text: str) -> str:
    return f"<p><b>{escape(text)}</b></p>"


def _row(code: str, body: str) -> str:
    return f'<tr><td width="110">{_paragraph(code, "code")}</td><td>{body}</td></tr>'


def _section(heading: str, rows: Sequence[str]) -> str:
    table = '<table width="100%" cellpadding="8" style="border-collapse: collapse">'
    return f"<h3>{escape(heading)}</h3>{table}{''.join(rows)}</table>"
