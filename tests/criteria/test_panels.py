"""The everyday tests of the catalog: their units, limits and codes, and that they change no trial's form."""

from collections import Counter
from fractions import Fraction

import pytest

from criteria.base.errors import InputError
from criteria.cases.entries import read_entry
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.data import read_data
from criteria.protocols.loading import bundled_protocols
from tests.criteria.small_protocol import decided, protocol

CATALOG = bundled_catalog()


def test_panels_and_limits_name_only_tests_of_the_catalog():
    in_panels = [key for keys in CATALOG.panels.values() for key in keys]
    assert len(in_panels) == len(set(in_panels))
    assert all(CATALOG.facts[key].is_result for key in (*in_panels, *read_data("laboratory.yaml")))


def test_each_limit_is_in_a_unit_of_its_test():
    with_limits = [key for key, given in read_data("laboratory.yaml").items() if "high" in given]
    assert [key for key in with_limits if not CATALOG.facts[key].likely_high] == []


def test_each_loinc_code_has_its_check_digit_and_one_test():
    def check_digit(number):
        doubled = (int(digit) * (2 - place % 2) for place, digit in enumerate(reversed(number)))
        return str(-sum(sum(divmod(each, 10)) for each in doubled) % 10)

    codes = Counter(code for fact in CATALOG.facts.values() for code in fact.loinc)
    assert [code for code, count in codes.items() if count > 1 or check_digit(code[:-2]) != code[-1]] == []


@pytest.mark.parametrize(
    ("key", "value", "unit", "in_first_unit"),
    [
        ("anc", "1.5", "x10³/µL", "1.5"),
        ("anc", "1.5", "K/uL", "1.5"),
        ("alc", "300", "cells/mcL", "0.3"),
        ("rbc", "4.5", "10*12/L", "4.5"),
        ("rbc", "4.5", "x10⁶/µL", "4.5"),
        ("hematocrit", "0.41", "L/L", "41"),
        ("potassium", "4.1", "meq/L", "4.1"),
        ("calcium", "5", "mEq/L", "2.5"),
        ("calcium", "11", "mg/dL", "2.75"),
        ("albumin", "3.5", "g/dL", "35"),
        ("igg", "600", "mg/dL", "6"),
        ("egfr", "88", "mL/min/1.73 m2", "88"),
        ("egfr", "88", "mL/min/{1.73_m2}", "88"),
        ("upcr", "0.5", "g/g", "500"),
        ("d_dimer_feu", "500", "ng{FEU}/mL", "0.5"),
    ],
)
def test_units_as_laboratories_spell_them(key, value, unit, in_first_unit):
    assert read_entry(CATALOG.facts[key], {"value": value, "unit": unit}).value.low == Fraction(in_first_unit)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("anc", "62 %"),
        ("neutrophils_percent", "140 %"),
        ("d_dimer_feu", "250 ng/mL DDU"),
        ("d_dimer", "0.5 mg/L FEU"),
        ("phosphate", "2 mEq/L"),
        ("egfr", "88 mL/min"),
        ("fev1", "2.8 L"),
        ("nyha", "5"),
        ("karnofsky", "110"),
    ],
)
def test_what_a_test_cannot_be_is_refused(key, value):
    with pytest.raises(InputError):
        read_entry(CATALOG.facts[key], value)


@pytest.mark.parametrize(
    ("rule", "facts", "status"),
    [
        ("egfr >= 60 mL/min/1.73m2", {"egfr": ">90"}, "pass"),
        ("anc >= 1 10^9/L", {"anc": "990 /uL"}, "fail"),
        ("calcium <= ULN", {"calcium": {"value": "3.1 mmol/L", "high": "10.3"}}, "missing"),
        ("syphilis is negative", {"syphilis": "reactive 1:8"}, "fail"),
        # In a competitive assay the range above the cut-off is the normal one, and a low figure is positive.
        ("anti_hbc is negative", {"anti_hbc": {"value": "0.01", "low": "1", "high": "99"}}, "missing"),
    ],
)
def test_a_rule_can_read_them(rule, facts, status):
    assert decided(rule, facts=facts).status == status


def test_no_bundled_form_asks_for_a_routine_test():
    asked = {fact.key for each in bundled_protocols().values() for at in each.checkpoints for fact in each.facts_at(at)}
    assert asked.isdisjoint(CATALOG.routine)


def test_a_protocol_from_before_them_keeps_its_own_names():
    own = {
        "facts": {"albumin": {"label": "Albumin infused", "type": "yes_no"}},
        "terms": {"hiv": {"means": "albumin"}},
    }
    assert decided("not hiv", own, facts={"albumin": "no"}).status == "pass"
    panels = protocol("hiv", **own).catalog.panels
    assert {"albumin", "hiv"}.isdisjoint(key for keys in panels.values() for key in keys)
