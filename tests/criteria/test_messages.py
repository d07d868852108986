import gettext
import io
import json
from datetime import date, time

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from criteria.base.dates import PartialDate
from criteria.base.messages import Message, capitalized, data_text, in_sentence, joined, listed, msg, msgn, verbatim
from criteria.results.assessment import assess
from tests.criteria.patients import B_ALL, case_of

DAY = date(2026, 6, 25)
MESSAGE = joined(
    "space",
    [
        msg("{drug} clears on {day}.", drug=capitalized("li's {tea}"), day=DAY),
        msgn("{count} row since {start}.", "{count} rows since {start}.", 2, start=PartialDate.of(2026, 3)),
        msg("Taken at {moment}.", moment=PartialDate(DAY, DAY, time(8, 30))),
        listed([in_sentence(data_text("Creatinine")), in_sentence("ALT"), 0]),
    ],
)


@pytest.fixture
def in_another_language(monkeypatch):
    catalog, compiled = Catalog("zh_CN"), io.BytesIO()
    catalog.add("{drug} clears on {day}.", "{day}: {drug}.")
    catalog.add(("{count} row since {start}.", "{count} rows since {start}."), ("{start} 以来 {count} 行。",))
    catalog.add("Creatinine", "肌酐")
    write_mo(compiled, catalog)
    translations = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    return lambda: monkeypatch.setattr("criteria.base.messages._translations", lambda: translations)


def test_values_fill_a_template_and_are_never_read_as_one():
    said = "Li's {tea} clears on 25-Jun-2026. 2 rows since Mar-2026. Taken at 25-Jun-2026 08:30. creatinine, ALT and 0"
    assert str(MESSAGE) == said


def test_a_stored_message_is_worded_in_the_language_of_whoever_reads_it(in_another_language):
    stored = Message.from_raw(json.loads(json.dumps(MESSAGE.as_raw())))
    in_another_language()
    assert stored == MESSAGE
    assert str(stored).startswith("25-Jun-2026: Li's {tea}. Mar-2026 以来 2 行。") and "肌酐" in str(stored)


def test_a_sentence_that_format_1_stored_is_shown_as_it_is(in_another_language):
    in_another_language()
    assert str(Message.from_raw("Creatinine")) == "Creatinine"


def test_redaction_reaches_typed_text_at_any_depth_and_nothing_else():
    assert str(MESSAGE.with_text(lambda text: text.replace("li", "█").replace("Creat", "█"))).startswith("█'s {tea} cl")
    assert "creatinine" in str(MESSAGE.with_text(lambda _: "█"))


def test_an_empty_message_is_false_and_is_left_out_of_a_list():
    nothing = [verbatim(""), data_text(""), joined("comma", []), in_sentence("")]
    assert not any(nothing) and joined("comma", [*nothing, None, MESSAGE]) == MESSAGE


def test_deciding_and_fingerprinting_make_no_words(monkeypatch):
    case = case_of(B_ALL)
    monkeypatch.setattr("criteria.base.messages._translations", lambda: pytest.fail("Something was put into words."))
    monkeypatch.setattr("criteria.results.assessment.explain", lambda *_, **__: pytest.fail("Something was explained."))
    assessment = assess(case)
    assert assessment.verdict == "eligible" and all(result.fingerprint for result in assessment.criteria)
