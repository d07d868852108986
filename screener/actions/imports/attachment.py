"""What is peculiar to importing a source document, such as a laboratory's PDF.

The file is attached to the person's record, and each result cites the page on which it is printed. A document can be
erased, but entries, settings and the audit trail cannot. So they know it only by its number: never by its digest, by
its name or by a quotation from it.
"""

from dataclasses import dataclass
from datetime import date

from criteria.base.citations import Citation
from criteria.base.messages import tr
from screener.accounts.context import Work
from screener.importers.labs.report import Reported
from screener.importers.reading import FileContents
from screener.record.documents import documents_of
from screener.record.redaction import Redactor


@dataclass(frozen=True, slots=True)
class Attachment:
    number: int  # Among the person's documents. If the file is new, this is the number that it will be given.
    is_new: bool
    dated_on: date | None  # The last day of collection. A report may repeat earlier results beside its own.
    readable: frozenset[int]  # The numbers of the person's documents that are neither withdrawn nor erased.

    @property
    def label(self) -> str:
        return tr("document {number}", number=self.number)

    @property
    def mark(self) -> str:
        """Says that results were imported from it, which attaching it by hand does not."""
        return f"imported:document:{self.number}"

    def citation_of(self, reported: Reported) -> Citation:
        return Citation(self.number, reported.spot.page if reported.spot else 1)


def plan_attachment(work: Work, reading: FileContents, person_id: int) -> Attachment | None:
    if not reading.source.is_document:
        return None
    days = [each.entry.date for each in reading.results if each.entry and each.entry.date]
    dated_on = max((day.first for day in days if day.is_full), default=None)
    documents = documents_of(work.rows, person_id)
    digests = {number: each.key.sha256 for number, each in documents.items() if each.key and each.is_readable}
    same = next((number for number, digest in digests.items() if digest == reading.source.digest), None)
    return Attachment(same or max(documents, default=0) + 1, same is None, dated_on, frozenset(digests))


def may_be_remembered(reading: FileContents, name: str) -> bool:
    """Whether this name of a test or a column may be kept in a setting. On a page, the patient's can pass for one."""
    if not reading.source.is_document:
        return True
    patient = reading.patient
    has_a_long_number = sum(map(str.isdigit, name)) > 4
    return not has_a_long_number and Redactor([patient.name], patient.numbers)(name) == name
