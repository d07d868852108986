"""HL7's character sets and escape sequences."""

import pytest

from criteria.protocols.loading import load_protocol
from screener.importers.choices import Choices
from screener.importers.reading import read_source
from screener.importers.source import Source
from tests.screener.importers.lists import B_ALL, TODAY, read


def declaring(character_set, name="Test", value="ok", sender="Lab", marks="^~\\&"):
    segments = [
        f"MSH|{marks}|{sender}||App||20260306||ORU^R01|1|P|2.5||||||{character_set}",
        f"PID|1||481||{name}",
        "OBR|1||A1|1^Panel^L|||202603050830",
        f"OBX|1|TX|X^Something||{value}||||||F",
    ]
    return "\r".join(segments) + "\r"


@pytest.mark.parametrize(
    ("character_set", "encoding", "name"),
    [
        ("8859/1", "latin-1", "Müller"),
        ("8859/2", "iso8859-2", "Żółć"),
        ("8859/5", "iso8859-5", "Иванова"),
        ("UNICODE UTF-8", "utf-8", "王丽"),
        ("GB 18030-2000", "gb18030", "王"),
        ("GB 18030-2000", "gb18030", "王億"),  # The second byte of 億 is that of |.
        ("BIG-5", "big5", "許功蓋"),  # That of each of these is the escape character.
        ("KS X 1001", "euc-kr", "김민준"),
        ("~ISO IR87", "iso2022-jp", "日本"),
        ("8859/1", "utf-8-sig", "Müller"),
        ("UNICODE UTF-16", "utf-16", "Müller"),
        ("", "utf-8", "王丽"),
        ("KLINGON", "ascii", "Worf"),
    ],
)
def test_the_declared_set_decides(character_set, encoding, name):
    reading = read(declaring(character_set, name).encode(encoding))
    assert (reading.error, reading.patient.name) == (None, name)


def test_a_separator_inside_a_character_does_not_hide_the_declaration():
    assert read(declaring("BIG-5", "陳", sender="榮民醫院").encode("big5")).patient.name == "陳"


def test_each_message_has_its_own_set():
    one, other = declaring("8859/1", value="é").encode("latin-1"), declaring("UNICODE UTF-8", value="é").encode()
    assert [each.reported.value for each in read(one + other).results] == ["é", "é"]


def test_pasted_text_is_already_decoded():
    source = Source.pasted(declaring("GB 18030-2000", "王丽"))
    assert read_source(source, load_protocol(B_ALL), Choices(), TODAY).patient.name == "王丽"


@pytest.mark.parametrize(
    ("character_set", "encoding", "value", "cause"),
    [
        ("UNICODE UTF-8", "latin-1", "µmol", "is not written in it"),
        ("ASCII", "utf-8", "µmol", "is not written in it"),
        ("8859/1", "utf-8", "µmol", "is not written in it"),
        ("8859/1", "gb18030", "阳性", "is not written in it"),
        ("GB 18030-2000", "utf-8", "阳性", "is not written in it"),
        ("CNS 11643-1992", "big5", "陽性", "which is not known"),
        ("ASCII", "ascii", r"\M2441\QtPT", "switches to a character set"),
    ],
)
def test_bytes_that_cannot_be_read_as_declared_are_refused(character_set, encoding, value, cause):
    error = read(declaring(character_set, value=value).encode(encoding)).error
    assert cause in error.cause and error.line == 4


@pytest.mark.parametrize(
    ("character_set", "written", "meant"),
    [
        ("", r"a\F\b\S\c\T\d\E\e", "a|b^c&d\\e"),
        ("", r"7\R\40~next", "7~40\nnext"),
        ("", r"a\E\.br\E\b", r"a\.br\b"),
        ("", r"a\.br\b\.sp 2\c\.sk3\d\.in+4\e", "a\nb\nc d e"),
        ("", r"\H\reactive\N\ ", "reactive"),
        ("", r"NEUT\P\ ", "NEUT#"),
        ("", r"a\X0D\\X0A\b", "a\nb"),
        ("", r"\X3C\20", "<20"),
        ("8859/1", r"\XB5\mol", "µmol"),
        ("UNICODE UTF-8", r"\XC2\\XB5\mol", "µmol"),
        ("GB 18030-2000", r"\XD1F4D0D4\ ", "阳性"),
        ("", r"a\C2842\b", "ab"),
        ("", r"\M2442\M[@-\C2842\ ", "陽性"),
        # What is not understood stays, so that the digits around it never become one number.
        ("", r"1\Zabc\5", r"1\Zabc\5"),
        ("", r"1\X00\5", r"1\X00\5"),
        ("UNICODE UTF-8", r"1\XB5\5", r"1\XB5\5"),
    ],
)
def test_escapes(character_set, written, meant):
    assert read(declaring(character_set, value=written)).results[0].reported.value == meant


def test_a_switch_to_another_alphabet():
    content = declaring("8859/1", value="\\C2D4C\\да").encode("iso8859-5")
    assert read(content).results[0].reported.value == "да"


def test_a_messages_own_escape_and_truncation_characters():
    content = declaring("", value=r"a!F!b!.br!c\F\!P!", marks="^~!&$")
    assert read(content).results[0].reported.value == "a|b\nc\\F\\$"
