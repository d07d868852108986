"""The sheet on which a site keeps its recovery key."""

from textwrap import wrap

from criteria.base.messages import tr
from screener.reports.document import Document, Stamp
from screener.reports.rendering import render

KEY_CHARACTERS_A_LINE = 30


def recovery_key_document(site: str, key: str, stamp: Stamp) -> Document:
    return Document(
        title=tr("Screener recovery key"),
        subtitle=site,
        mark=tr("CONFIDENTIAL"),
        html=render("recovery_key.html", site=site, key_lines=wrap(key, KEY_CHARACTERS_A_LINE)),
        stamp=str(stamp),
    )
