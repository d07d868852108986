from datetime import date

import pytest

from screener.record.redaction import Redactor

REDACT = Redactor(["May O'Brien", "王小明"], ["HN-00448812"], [date(1998, 7, 4)])


@pytest.mark.parametrize(
    "typed",
    [
        *("May O'Brien", "may o’brien", "MAY_OBRIEN", "Brien", "王小明", "HN-00448812", "hn 00448812", "448812"),
        *("1998-07-04", "04-Jul-1998", "4/7/98", "July 4th, 1998", "19980704", "1998年7月4日", "07.04.1998"),
    ],
)
def test_an_identifier_goes_however_it_is_spelled(typed):
    assert REDACT(f"Report of {typed}, page 2") == "Report of [removed], page 2"


def test_chinese_needs_no_spaces():
    assert REDACT("患者王小明拒绝") == "患者[removed]拒绝"


@pytest.mark.parametrize("typed", ["Maybe later", "03-May-2026", "Lab report 4471", "1:320", "04-Jul-2026", "<b>", ""])
def test_other_text_stays(typed):
    assert REDACT(typed) == typed


def test_half_a_name_stays_in_our_own_sentences():
    assert REDACT.within("May be in the way: May O'Brien's herbs") == "May be in the way: [removed]'s herbs"


def test_a_name_of_signs_or_of_one_letter_takes_nothing_out():
    assert Redactor(["(*", "A", ""], ["1", "["])("A dose of 1 (*)") == "A dose of 1 (*)"


@pytest.mark.parametrize(
    ("name", "typed", "left"),
    [
        ("王小明", "小明拒绝", "[removed]拒绝"),
        ("王小明", "王 小明", "[removed]"),
        ("王小明", "王先生拒绝", "[removed]先生拒绝"),
        ("欧阳小明", "欧阳女士", "[removed]女士"),
        ("王小明", "小剂量, 明天", "小剂量, 明天"),
        ("Wang Xiaoming", "XiaomingWang_CBC.pdf", "[removed]_CBC.pdf"),
        ("Wang Xiaoming", "Xiao-ming called", "[removed] called"),
        ("Wang Xiao Ming", "Xiaoming called", "[removed] called"),
        ("José Müller", "Jose and MULLER, café", "[removed] and [removed], café"),
        ("Jose Muller", "Mu\u0308ller, José", "[removed]"),
    ],
)
def test_a_name_goes_in_part_turned_round_or_with_other_accents(name, typed, left):
    assert Redactor([name])(typed) == left


@pytest.mark.parametrize("typed", ["\uff14\uff14\uff18\uff18\uff11\uff12", "4th of July 1998"])
def test_full_width_digits_and_a_spoken_date_go(typed):
    assert REDACT(f"… µg {typed}.") == "… µg [removed]."


def test_half_a_name_goes_from_a_sentence_where_it_is_part_of_a_quoted_text():
    redact = Redactor(["May O'Brien"], quoted=["May's  herbs", "ginseng"])
    assert redact.within("May be in the way: May's herbs, ginseng") == "May be in the way: [removed]'s herbs, ginseng"


def test_after_an_erasure_all_typed_text_is_withheld_but_a_bare_version():
    redact = Redactor(quoted=["Brien tea"], is_erased=True)
    assert [redact(each) for each in ("Called her", "448812", "v2.1", "")] == ["[withheld]", "[withheld]", "v2.1", ""]
    assert redact.within("“Brien tea” is not recognized.") == "“[withheld]” is not recognized."
