"""A file or pasted text, and which format it is in. The content decides that, because exports are often misnamed."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Literal

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.text_file import MAX_BYTES, decode, read_bytes
from screener.importers.choices import NoText
from screener.importers.labs.hl7_text import decode_as_declared

Format = Literal["workbook", "fhir", "hl7", "delimited", "pdf"]

SUFFIXES = (".pdf", ".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".json", ".ndjson", ".hl7", ".oru")

_OF_TABLES, _OF_CASES = (".csv", ".tsv", ".tab", ".xlsx", ".xls"), (".yaml", ".yml", ".json", ".jsonl", ".ndjson")
_PICTURE_START = re.compile(rb"\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|BM.{4}\0{4}|RIFF.{4}WEBP", re.DOTALL)
_CASE_KEY = re.compile(r"^(?:- )?(?:facts|dates|protocol):", re.MULTILINE)
_HL7_START = re.compile(r"[\s\x0b]*(?:MSH|FHS|BHS)[^\w\s,;]")
_PDF_START = re.compile(rb"%PDF|.{1,1000}?%PDF-\d\.\d[\r\n]", re.DOTALL)  # Some web servers put a few bytes first.
_ZIP, _OFFICE_97 = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # The first bytes of the two kinds of workbook.


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    data: bytes
    is_pasted: bool = False

    @classmethod
    def of_file(cls, path: Path) -> "Source":
        # A name that the system could not decode holds lone surrogates, which cannot be stored.
        return cls(path.name.encode(errors="replace").decode(), read_bytes(path))

    @classmethod
    def pasted(cls, text: str) -> "Source":
        source = cls(tr("Pasted text"), text.encode(errors="replace"), is_pasted=True)
        if len(source.data) > MAX_BYTES:
            raise InputError(tr("The text is larger than 50 MB."), tr("Paste less at a time."))
        return source

    @property
    def is_document(self) -> bool:
        """Whether this is a PDF or a picture. Such a file is kept, as the source of whatever is read from it."""
        return bool(_PDF_START.match(self.data) or _PICTURE_START.match(self.data))

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()

    @property
    def short_digest(self) -> str:
        """Entries name their file by this. Its real name may name a patient, and could never be erased."""
        return self.digest[:8]

    @property
    def label(self) -> str:
        return tr("imported file {digest}", digest=self.short_digest)

    @cached_property
    def text(self) -> str:
        as_declared = decode_as_declared(self.data, is_utf_8=self.is_pasted, file=self.name)
        return as_declared or decode(self.data, file=self.name)

    @property
    def is_case_file(self) -> bool:
        """Whether this is Screener's own YAML or JSON, which `criteria.cases.case_file` reads."""
        suffix = Path(self.name).suffix.lower()
        is_binary = self.data.startswith((_ZIP, _OFFICE_97)) or self.is_document
        if is_binary or suffix in _OF_TABLES or _HL7_START.match(self.text) or '"resourceType"' in self.text:
            return False
        head = self.text[:10_000]
        first_line = next((line for line in head.split("\n") if line.strip()), "")
        return suffix in _OF_CASES or bool(_CASE_KEY.search(head)) or not re.search("^[^{[]*[,;\t]", first_line)

    @cached_property
    def format(self) -> Format:
        if self.data.startswith(_ZIP):
            return "workbook"
        if self.data.startswith(_OFFICE_97):
            cause = tr("This is an Excel 97 workbook, or one with a password.")
            raise InputError(cause, tr("Save a copy as .xlsx without a password, or as CSV."), file=self.name)
        if _PDF_START.match(self.data):
            return "pdf"
        if self.is_document:
            cause = tr("This is a picture, and no text is read from pictures.")
            raise NoText(cause, tr("Attach it to the candidate, and type from it."), file=self.name)
        start = self.text.lstrip()[:1]
        if start == "<":
            cause = tr("This is a web page or XML, which cannot be imported.")
            raise InputError(cause, tr("Open it in a spreadsheet and save it as .xlsx or CSV."), file=self.name)
        if start == "{" or re.search(r'"resourceType"\s*:', self.text[:1000]):
            return "fhir"
        return "hl7" if _HL7_START.match(self.text) else "delimited"
