"""What the rows say of a person's source documents.

A document is known by its number among the person's. Its latest `DocumentRow` says what it is, and whether it was
*withdrawn* as attached by mistake. It is *erased* once its `DocumentKeyRow` is gone. An entry that cites it keeps the
citation either way, but that citation no longer leads anywhere, and so is no source.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from criteria.base.citations import CITES, Citation, read_citation
from screener.store.rows import DocumentKeyRow, DocumentRow, EntryRow
from screener.store.transaction import Transaction

# An audit entry about a document has this as its field, followed by a colon and the document's number.
DOCUMENT = "document"


@dataclass(frozen=True)
class SourceDocument:
    attached: DocumentRow
    latest: DocumentRow
    key: DocumentKeyRow | None

    @property
    def is_readable(self) -> bool:
        """As far as the record knows. Only verifying tells whether the file is still sound."""
        return self.key is not None and not self.latest.is_withdrawn


def documents_of(rows: Transaction, person_id: int) -> dict[int, SourceDocument]:
    """By number, in the order in which they were attached."""
    return documents_of_people(rows, [person_id])[person_id]


def documents_of_people(rows: Transaction, person_ids: Collection[int]) -> dict[int, dict[int, SourceDocument]]:
    """What `documents_of` gives for each of these people."""
    keys = {(row.person_id, row.number): row for row in rows.all(DocumentKeyRow, person_id=person_ids)}
    versions = defaultdict(list)
    for row in rows.all(DocumentRow, person_id=person_ids):
        versions[row.person_id, row.number].append(row)
    found: dict[int, dict[int, SourceDocument]] = {person_id: {} for person_id in person_ids}
    for (person_id, number), each in versions.items():
        found[person_id][number] = SourceDocument(each[0], each[-1], keys.get((person_id, number)))
    return found


def citation_of(entry: EntryRow) -> Citation | None:
    return read_citation((entry.value or {}).get(CITES, ""))


def leads_to_a_page(documents: Mapping[int, SourceDocument], citation: Citation | None) -> bool:
    if citation is None or (document := documents.get(citation.document)) is None:
        return False
    return document.is_readable and citation.page <= document.latest.pages
