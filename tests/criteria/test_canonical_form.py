"""A judgment hangs on a rule's canonical form, so that form must follow the meaning and nothing else."""

import json
from hashlib import sha256

import pytest

from criteria.language.canonical import canonical
from criteria.results.assessment import FINGERPRINT_VERSION, assess
from tests.criteria.small_protocol import case_under, criterion, protocol

EVERY_KIND_OF_NODE = [
    "always and not dialysis or sex is male",
    "hbv_dna is negative if tested and hcv_rna is recorded",
    "age at screening between 18 and 65 and alt <= 3 * ULN",
    "sqrt(height in cm * weight in kg / 3600) >= (1.5 if sex is male else 1.4)",
    "no result of alt > 2 * ULN since screening - 2 weeks and consent <= as_of",
    "sledai without [alopecia] >= 8 and sledai shows arthritis",
    "no oral glucocorticoid within 72 hours before apheresis",
    "every day of glucocorticoid from consent to screening and same drugs of [glucocorticoid] on screening",
    "same peak dose of glucocorticoid after consent until screening",
    "days with average dose of glucocorticoid > 20 mg from consent to screening <= 3",
]


def form(rule, **sections):
    return canonical(protocol(rule, **sections).criteria["IN01"].variants[0].passes_when)


def fingerprint(facts, rule="marker > 5", **declared):
    marker = {"type": "number", "label": "Marker"} | declared.pop("marker", {})
    trial = protocol(criterion(rule, **declared), facts={"marker": marker})
    return assess(case_under(trial, facts=facts))["IN01"].fingerprint


def test_the_form_changes_only_with_its_version():
    """If this fails, raise FINGERPRINT_VERSION and put the new values here. Stored judgments then go on holding."""
    forms = json.dumps([form(rule) for rule in EVERY_KIND_OF_NODE])
    assert (FINGERPRINT_VERSION, sha256(forms.encode()).hexdigest()[:16]) == (2, "5f7998b7884b0f97")
    assert fingerprint({"marker": {"value": "6", "date": "2026-03-02"}})[:18] == "2:4e1a57abcb2b79c1"


def test_spelling_units_and_terms_make_no_difference():
    named = {"terms": {"enough": {"label": "Enough blood", "means": "hemoglobin >= 8 g/dL"}}}
    assert form("hemoglobin>=80 g/L") == form("hemoglobin ≥ 8 g/dL") == form("enough", **named)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("alt <= 3 * ULN", "alt < 3 * ULN"),
        ("alt <= 3 * ULN", "ast <= 3 * ULN"),
        ("alt <= 3 * ULN", "alt <= 3 * LLN"),
        ("alt <= 3 * ULN", "alt <= 2.5 * ULN"),
        ("dialysis and prior_car_t", "dialysis or prior_car_t"),
        ("no glucocorticoid within 7 days before apheresis", "no glucocorticoid within 7 weeks before apheresis"),
        ("no glucocorticoid on apheresis", "no oral glucocorticoid on apheresis"),
        ("no glucocorticoid on apheresis", "no glucocorticoid on infusion"),
        ("no prednisone on apheresis", "no dexamethasone on apheresis"),
    ],
)
def test_any_change_of_meaning_does(one, other):
    assert form(one) != form(other)


def test_a_fingerprint_ignores_labels_titles_and_sources():
    reworded = fingerprint({"marker": {"value": "6", "source": "Page 3"}}, marker={"label": "Another"}, title="Other")
    assert fingerprint({"marker": "6"}) == reworded


def test_a_fingerprint_follows_the_evidence_the_rule_and_the_protocols_wording():
    six = {"marker": "6"}
    changed = [fingerprint({"marker": "7"}), fingerprint(six, "marker > 4"), fingerprint(six, wording="Another thing.")]
    assert len({fingerprint(six), *changed}) == 4
