"""Sheets that hold nothing of the record: a checkpoint's blank worksheet, and the recovery key.

A worksheet asks for the same facts as the form in the window. It is for the bedside, or for when the computer is down.
"""

from itertools import groupby
from textwrap import wrap

from criteria.base.messages import Message, data_text, joined, listed, msg, msgn, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED
from criteria.catalog.facts import Fact
from criteria.catalog.routes import ROUTES, route_label
from criteria.protocols.changes import version_label
from criteria.protocols.protocol import Protocol, Windows
from screener.reports.document import Document, Stamp
from screener.reports.rendering import render

# Every trial keeps a medication list. Where no rule reads it, a few rows are enough for what is new.
MEDICATION_ROWS, FEWEST_MEDICATION_ROWS = 12, 4
KEY_CHARACTERS_A_LINE = 30


def worksheet_document(protocol: Protocol, checkpoint: str, stamp: Stamp, windows: Windows | None = None) -> Document:
    windows = windows or protocol.windows
    facts = protocol.facts_at(checkpoint)
    criteria = protocol.criteria_at(checkpoint)
    html = render(
        "worksheet.html",
        protocol=protocol,
        milestones=protocol.pathway.labels.values(),
        sections=[(section, _by_layout(list(own))) for section, own in groupby(facts, lambda fact: fact.section)],
        notes={fact.key: _note(fact, protocol, checkpoint, windows) for fact in facts},
        expiring={fact.key for fact in facts if _expires(fact, protocol, checkpoint)},
        expiring_note=_counts_for(windows.days_for("", checkpoint)),
        codes={fact.key: [each.code for each in criteria if fact in each.facts] for fact in facts},
        medication_rows=MEDICATION_ROWS if protocol.reads_medications(checkpoint) else FEWEST_MEDICATION_ROWS,
        routes=listed(map(route_label, ROUTES)),
        medication_criteria=[criterion for criterion in criteria if criterion.reads_medications],
        medications_note=_counts_for(windows.days_for(MEDICATIONS_REVIEWED, checkpoint)),
    )
    return Document(
        title=tr("{checkpoint} worksheet", checkpoint=protocol.pathway.label(checkpoint)),
        subtitle=f"{protocol.short_title} · {protocol.id} {version_label(protocol)}",
        mark=tr("No. ______________"),  # Each page has room for the candidate's number, in case it comes loose.
        html=html,
        stamp=stamp,
        file_name=f"{protocol.id} {checkpoint} worksheet",
    )


def _by_layout(facts: list[Fact]) -> dict[str, list[Fact]]:
    """Scores, measurements and answers each need their own columns."""
    return {
        "answers": [fact for fact in facts if fact.type not in ("result", "score")],
        "results": [fact for fact in facts if fact.type == "result"],
        "scores": [fact for fact in facts if fact.type == "score"],
    }


def _note(fact: Fact, protocol: Protocol, checkpoint: str, windows: Windows) -> Message:
    own = protocol.own_window(fact.key, checkpoint)
    notes = [data_text(fact.prompt), msg("Counts {when}.", when=own.text) if own else None]
    days = windows.days_for(fact.key, checkpoint)
    if _expires(fact, protocol, checkpoint) and days != windows.days_for("", checkpoint):
        notes.append(_counts_for(days))
    return joined("space", notes)


def _expires(fact: Fact, protocol: Protocol, checkpoint: str) -> bool:
    own = protocol.own_window(fact.key, checkpoint)
    return fact.is_current and (own is None or own.and_current)


def _counts_for(days: int) -> Message:
    return msgn("Counts for {count} day.", "Counts for {count} days.", days)


def recovery_key_document(site: str, key: str, stamp: Stamp) -> Document:
    return Document(
        title=tr("Screener recovery key"),
        subtitle=site,
        mark=tr("CONFIDENTIAL"),
        html=render("recovery_key.html", site=site, key_lines=wrap(key, KEY_CHARACTERS_A_LINE)),
        stamp=stamp,
    )
