"""Collection times with a zone, as the times without one that entries hold."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo

from screener.importers.reported import Reported

_SUMMER_TIME = timedelta(hours=1)


def on_one_clock(results: Sequence[Reported], site: tzinfo | None) -> list[Reported]:
    """A laboratory's own offset is its wall clock already, and is kept. UTC is a server's, and becomes the site's time.

    Where a file has times of several zones, all go on the clock of the first, or the wrong result would count as last.
    `site` is None for this computer's zone.
    """
    offsets = (each.sender_zone or each.moment.tzinfo for each in results if each.moment)
    laboratory = next((zone for zone in offsets if zone and zone.utcoffset(None)), None)
    return [
        replace(each, collected=_on_the_wall(each.moment, laboratory, site)) if each.moment else each
        for each in results
    ]


def _on_the_wall(moment: datetime, laboratory: tzinfo | None, site: tzinfo | None) -> str:
    offset = moment.utcoffset()
    if offset is not None and 1970 < moment.year < 3000:
        if not offset and (moment.hour, moment.minute) == (0, 0):
            return moment.date().isoformat()  # Midnight UTC is how systems write a day that has no time.
        if laboratory is None:
            moment = moment.astimezone(site)
        elif abs(offset - (laboratory.utcoffset(None) or timedelta())) > _SUMMER_TIME:
            moment = moment.astimezone(laboratory)
    return moment.isoformat(" ")[:16]
