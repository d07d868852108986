"""Results as they are typed, or stand in a case file."""

import pytest

from criteria.base.errors import InputError
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE
from criteria.cases.entries import read_entry
from criteria.catalog.catalog import bundled_catalog
from criteria.results.cautions import entry_caution
from criteria.wording.phrases import limits_text


def entry(key, value, **details):
    found = read_entry(bundled_catalog().facts[key], {"value": value, **details})
    assert read_entry(found.fact, found.as_raw()) == found
    return found


@pytest.mark.parametrize(
    ("key", "value", "high", "truth"),
    [
        ("anti_dsdna", "1:10", "<1:10", TRUE),
        ("anti_dsdna", "<1:10", "<1:10", FALSE),
        ("anti_dsdna", "<1:40", "<1:10", MISSING),
        ("anti_dsdna", "1:40", "", MISSING),
        ("anti_dsdna", "1:80", "", TRUE),
        ("anti_dsdna", "1:40", "100", MISSING),
        ("anti_dsdna", "1:32(+)", "", TRUE),
        ("anti_dsdna", "40", "<1:10", MISSING),
        ("ana", "1:40", "", FALSE),
        ("ana", "1:80", "<1:100", FALSE),
        ("ana", "1:80", "160", MISSING),
        ("ana", "1:40", "≤1:40", FALSE),
        ("ana", "1:40", "1:40", REVIEW),
        ("ana", "1:80", "1:40", TRUE),
        ("ana", "Positive 1:320, speckled", "", TRUE),
        ("ana", "阳性(1:320)", "<1:100", TRUE),
        ("ana", "1:80 (negative)", "", REVIEW),
        ("anti_sm", "2+", "", TRUE),
        ("hbsag", "Weakly reactive", "", REVIEW),
        ("hbsag", "弱阳性", "", REVIEW),
        ("hbsag", "阴性（－）", "", FALSE),
        ("hbsag", "0.01(阴性)", "", FALSE),
        ("hbsag", "0.9 S/CO reactive", "1", TRUE),
        ("hbsag", "0.9 H", "1", TRUE),
        ("hbsag", "0.9 abnormal", "1", REVIEW),
        ("hbsag", "1.0", "<1.0", REVIEW),
        ("hbsag", "1.0", "1.0", FALSE),
        ("hbv_dna", "<20 IU/mL", "", FALSE),
        ("hbv_dna", "Detected, <20 IU/mL", "", REVIEW),
        ("hbv_dna", "HBV DNA not detected", "", FALSE),
        ("hbv_dna", "detected below the limit of quantification", "", REVIEW),
        ("hbv_dna", "低于检测下限", "", FALSE),
        ("ebv_dna", "3.2×10³", "<5.0×10^2", TRUE),
        ("pregnancy_test", "180 m[IU]/mL", "5", TRUE),
        ("pregnancy_test", "25000", "56000", MISSING),
    ],
)
def test_positive_or_negative(key, value, high, truth):
    assert entry(key, value, high=high).value is truth


@pytest.mark.parametrize(("key", "low", "high"), [("hbv_dna", "20", "1000"), ("pregnancy_test", "5", "25")])
def test_a_range_that_starts_above_zero_calls_nothing_negative(key, low, high):
    assert entry(key, "22", low=low, high=high).value is MISSING


@pytest.mark.parametrize(
    "value", ["-", "ND", "normal", "not positive", "negative?", "see note", "1.2 or 3", "-3", "1:64"]
)
def test_what_is_not_understood_is_refused(value):
    with pytest.raises(InputError):
        entry("hbsag", value)


@pytest.mark.parametrize(
    ("key", "value", "unit", "side", "limit"),
    [
        ("creatinine", "2.9", "mg/dL", "high", "97"),
        ("creatinine", "71", "umol/L", "high", "1.1"),
        ("creatinine", "0.09", "mmol/L", "high", "97"),
        ("total_bilirubin", "6", "mg/dL", "high", "21"),
        ("direct_bilirubin", "3", "mg/dL", "high", "6.8"),
        ("alt", "3", "ukat/L", "high", "40"),
        ("alt", "30", "U/L", "high", "0.67"),
        ("aptt", "30", "s", "high", "1.2"),
        ("c3", "60", "mg/dL", "low", "0.9"),
        ("c4", "0.3", "g/L", "low", "10"),
    ],
)
def test_a_limit_in_another_unit_is_kept_and_shown_but_not_used(key, value, unit, side, limit):
    found = entry(key, value, unit=unit, **{side: limit})
    assert getattr(found, side) is None and found.as_raw()[side] == limit
    assert f"{limit}, not used" in str(limits_text(found)) and "counts as no limit" in str(entry_caution(found))
