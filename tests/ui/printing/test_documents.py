"""What the summary, the worksheet and the recovery sheet say, as read back from their PDFs."""

from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from criteria.cases.case import read_case
from criteria.protocols.loading import bundled_protocols
from criteria.results.assessment import assess
from criteria.results.examples import read_examples
from criteria.results.snapshot import snapshot
from screener.queries.views import DecisionView
from screener.record.terms import Outcome
from screener.reports.document import Paper, Stamp
from screener.reports.forms import recovery_key_document, worksheet_document
from screener.reports.summary import Copy, Summary, summary_document
from tests.pdf_text import metadata_of, pages_of, squeezed, text_of
from tests.planning_cases import eligible, ward_list
from ui.printing.fonts import missing_characters, paper_font
from ui.printing.headless import render_pdf
from ui.printing.pages import Pages

STAMP = Stamp(datetime(2026, 6, 12, 9, 30, tzinfo=UTC), "Wei Li")
PROTOCOLS = list(bundled_protocols().values())
WIDER_TYPE = ("Noto Sans", "DejaVu Sans")
SIGNED_AT = datetime(2026, 6, 12, 8, tzinfo=UTC)
SIGNATURE = DecisionView(
    id=1,
    checkpoint="screening",
    outcome=Outcome.ELIGIBLE,
    as_of=SIGNED_AT.date(),
    signed_on=SIGNED_AT.date(),
    signer_name="Ana Ruiz",
    meaning="I have reviewed this.",
    note="typed-note",
    in_ink=False,
    is_superseded=False,
    name="Zoë Typed",
    hospital_number="H-4471",
    recorded_at=SIGNED_AT,
    recorded_by="ana",
    standing=None,
    doubts=(),
)


def pdf(document):
    return render_pdf([document], Paper.A4)[0]


@pytest.fixture(scope="module")
def summary():
    protocol = bundled_protocols()["NCT05765006"]
    raw = read_examples(protocol)[0].case.as_raw() | {"id": "SLE-007"}
    raw["facts"] |= {"birth_date": "1993-01-27", "meets_acr_1997": "no"}
    raw["facts"]["creatinine"] |= {"source": "typed-source"}
    raw["medications"].append({"drug": "typed-drug", "class": "investigational", "start": "2026-06", "stop": "ongoing"})
    remarks = {"indication": "typed-indication", "comment": "typed-comment", "as_written": "typed-order"}
    unread = {"dose": "typed-dose", "frequency": "typed-frequency", "route": "typed-route"}
    raw["medications"].append({"drug": "prednisone", "start": "2026-06-01", "stop": "2026-06-02", **remarks, **unread})
    raw["judgments"] = {"IN03": {"status": "pass", "reason": "typed-reason"}}
    frozen = snapshot(assess(read_case(raw, protocol, date(2026, 6, 12))))
    return Summary(frozen, 2, "Riverside", "Zoë Typed", "H-4471", (("08-Jun-2026", "typed-version"),))


@pytest.mark.parametrize("protocol", PROTOCOLS, ids=str)
def test_every_example_fits_four_pages_with_every_sentence(protocol):
    has_wider_type = paper_font().families()[0] in WIDER_TYPE
    for example in read_examples(protocol):
        frozen = snapshot(assess(example.case))
        document = summary_document(Summary(frozen), Copy.SITE, STAMP)
        text = squeezed(text_of(pdf(document)))
        assert len(Pages(document, Paper.LETTER)) <= (5 if has_wider_type else 4), example.name
        sentences = [frozen.summary, *frozen.readings, *frozen.conventions, *frozen.cautions]
        sentences += [text for line in frozen.criteria for text in (line.wording, line.explanation)]
        sentences += [line for section in frozen.workings for line in section.lines]
        assert [sentence for sentence in sentences if squeezed(sentence) not in text] == []


def test_a_long_medication_list_prints_as_it_was_prescribed():
    document = summary_document(Summary(snapshot(assess(eligible(medications=ward_list())))), Copy.SITE, STAMP)
    text = squeezed(text_of(pdf(document)))
    expected = (
        "Belimumab (Benlysta)",
        "200 mg SC weekly 05-Jan-2026 Ongoing",
        "then 25 mg oral daily 15-Jun-2026 28-Jun-2026, planned",
        "1 g IV daily 24-Apr-2026 26-Apr-2026 flare",
        "“20-40 mg” oral “when swollen”",
        "As written: “CellCept 250 mg 3 caps po bid”",
        "Prednisone equivalent by day",
        "1250",
    )
    assert [words for words in expected if squeezed(words) not in text] == []
    assert len(Pages(document, Paper.LETTER)) <= (5 if paper_font().families()[0] in WIDER_TYPE else 4)


def test_no_page_break_parts_a_drug_from_its_order():
    rows = [{"order": f"drug{number} 5 mg 2 tabs po daily since 2024"} for number in range(90)]
    document = summary_document(Summary(snapshot(assess(eligible(medications=rows)))), Copy.SITE, STAMP)
    pages = [squeezed(page) for page in pages_of(pdf(document))]
    counts = [(page.count("Notrecognized."), page.count("Aswritten")) for page in pages if "Aswritten" in page]
    assert len(counts) > 2 and all(drugs == orders for drugs, orders in counts)


def test_a_draft_names_itself_on_every_page_and_leaves_the_decision_blank(summary):
    pages = pages_of(pdf(summary_document(summary, Copy.SITE, STAMP)))
    for page in pages:
        for text in ("SLE-007 · attempt 2", "NCT05765006 v2 · Screening", "DRAFT", "Printed by Wei Li"):
            assert text in page
    assert pages[0].index("What does not pass") < pages[0].index("EX09") < pages[0].index("Every criterion")
    assert "☐ Eligible ☐ Eligible once washouts clear ☐ Not eligible" in pages[-1]
    assert "has not verified" in pages[-1]
    assert "public sources and are incomplete" in pages[0]


def test_verified_criteria_lose_the_warning(summary):
    text = text_of(pdf(summary_document(replace(summary, criteria_verified="Ana Ruiz"), Copy.SITE, STAMP)))
    assert "has verified these criteria against its approved protocol: Ana Ruiz" in text
    assert "incomplete" not in text


IDENTIFIERS = {"Zoë Typed", "H-4471", "27-Jan-1993"}
TYPED = {"typed-source", "typed-reason", "typed-note", "typed-drug", "typed-version"}
TYPED |= {f"typed-{part}" for part in ("indication", "comment", "order", "dose", "frequency", "route")}


@pytest.mark.parametrize(
    ("copy", "shown"), [(Copy.SITE, IDENTIFIERS | TYPED), (Copy.MONITOR, TYPED), (Copy.SPONSOR, set())]
)
def test_each_copy_holds_only_what_its_reader_may_see(summary, copy, shown):
    document = summary_document(replace(summary, decision=SIGNATURE), copy, STAMP)
    content = pdf(document)
    text = squeezed(text_of(content))
    assert {secret for secret in IDENTIFIERS | TYPED if squeezed(secret) in text} == shown
    assert not any(secret in f"{metadata_of(content)} {document.file_stem}" for secret in IDENTIFIERS | TYPED)


@pytest.mark.parametrize(("form", "unit"), [(1, "10^9/L"), (2, "× 10⁹/L")])
def test_units_are_set_properly_except_in_a_reprint_of_format_1(summary, form, unit):
    if missing_characters(set(unit)):
        unit = "10^9/L"
    summary = replace(
        summary, snapshot=summary.snapshot.model_copy(update={"format": form}), closure="Platelets 12 10^9/L"
    )
    assert squeezed(f"Platelets 12 {unit}") in squeezed(text_of(pdf(summary_document(summary, Copy.SITE, STAMP))))


def test_a_reprint_differs_only_in_stamp_and_status(summary):
    later = Stamp(datetime(2027, 1, 5, 17, 0, tzinfo=UTC), "Sam Roy")
    first = text_of(pdf(summary_document(replace(summary, decision=SIGNATURE), Copy.SITE, STAMP)))
    superseded = replace(summary, decision=replace(SIGNATURE, is_superseded=True))
    second = text_of(pdf(summary_document(superseded, Copy.SITE, later)))
    assert "Signed electronically by Ana Ruiz, 12-Jun-2026 08:00 UTC" in first
    assert first.replace("SIGNED", "SUPERSEDED").replace(str(STAMP), str(later)) == second != first


@pytest.mark.parametrize(
    ("protocol", "checkpoint"), [(protocol, name) for protocol in PROTOCOLS for name in protocol.checkpoints], ids=str
)
def test_a_worksheet_asks_for_all_that_its_checkpoint_reads(protocol, checkpoint):
    text = squeezed(text_of(pdf(worksheet_document(protocol, checkpoint, STAMP))))
    for fact in protocol.facts_at(checkpoint):
        for label in (fact.label, *fact.choices.values(), *(item.label for item in fact.items.values())):
            assert squeezed(label) in text
    assert [word for word in ("Lastdose", "Indication", "Comment", "SC,", "intrathecal") if word not in text] == []


def test_the_recovery_key_is_on_its_sheet_and_not_in_its_name():
    key = "ABCD-EFGH-JKLM-NPQR-STUV-WXYZ-2345-6789"
    document = recovery_key_document("Riverside", key, STAMP)
    assert squeezed(key) in squeezed(text_of(pdf(document)))
    assert "ABCD" not in document.file_stem + document.title
