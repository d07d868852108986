"""Bytes become the text that was typed, whichever program saved them."""

import pytest

from criteria.base.errors import InputError
from criteria.base.text_file import decode

PLAIN_PAGE = "".join(f"note_{n}: Seen in the clinic, and nothing was found.\n" for n in range(200))
FRAMES = {
    "one line": "source: {}\n",
    "a short table": "id,value\nA1,{}\n",
    "after a page of ASCII": PLAIN_PAGE + "source: {}\n",
    "after a megabyte of ASCII": PLAIN_PAGE * 100 + "source: {}\n",
    "a framed HL7 message": "\x0bMSH|^~\\&|LAB|HOSP|||202603031200||ORU^R01|1|P|2.5\nPID|1||4471||{}\n\x1c\n",
}
WESTERN = ["71 µmol/L", "µmol/L", "10³/µL", "37 °C", "Müller", "Éloïse Lefèvre", "Gilbert’s"]
CHINESE = ["肌酐", "阴性", "张三", "谷丙转氨酶(ALT)", "醋酸泼尼松片"]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1252", WESTERN), ("gb18030", CHINESE), *((each, WESTERN + CHINESE) for each in ("utf-8", "utf-8-sig"))],
)
def test_a_single_word_tells_the_encoding(frame, encoding, words):
    texts = {word: FRAMES[frame].format(word) for word in words}
    assert [word for word, text in texts.items() if decode(text.encode(encoding)) != text] == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("word", ["plain", "µmol/L", "肌酐"])
def test_wide_encodings(encoding, word):
    text = f"id,test,result\nA1,{word},71\n"
    assert decode(text.encode(encoding)) == text


def test_line_ends_and_the_end_mark_of_dos():
    assert decode(b"a\r\nb\rc\n\x1a") == "a\nb\nc\n"
    assert decode(b"") == ""


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\xff", b"PK\x03\x04\x14\0", PLAIN_PAGE.encode() + b"\0", b"a\x81 b"]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match=r"^a\.csv: This is not a text file"):
        decode(data, file="a.csv")


@pytest.mark.parametrize("answers", [("男", "女"), ("是", "否"), ("阴性", "阴性"), ("阴性", "阳性")])
@pytest.mark.parametrize("rows", [2, 30, 3000])
def test_a_long_list_whose_only_chinese_is_its_answers(answers, rows):
    text = "id,answer,age\n" + "".join(f"A{row},{answers[row % 2]},{row % 80}\n" for row in range(rows))
    assert decode(text.encode("gb18030")) == text
