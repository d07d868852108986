"""What a file comes to, in the words that the tests compare."""

from datetime import date

from screener.importers.reading import case_of_results
from tests.screener.importers.lists import B_ALL, TODAY, read

DAY = "2026-03-05"
CALLS = {"true": "positive", "false": "negative", "review": "equivocal", "missing": "missing"}


def case(content, protocol=B_ALL, **choices):
    reading = read(content, protocol, as_of=date(2026, 3, 10), **choices)
    assert [str(error) for error in (reading.error, *(row.error for row in reading.rows)) if error] == []
    return reading.rows[0].case if reading.rows else case_of_results(reading, TODAY)


def values(content, key, protocol=B_ALL, **choices):
    entries = case(content, protocol, **choices).entries.get(key, ())
    is_either = entries and entries[0].fact.type == "positive_negative"
    return [CALLS[each.value.value] if is_either and not each.is_pending else each.text for each in entries]
