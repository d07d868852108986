import pytest

from criteria.authoring.lint import inspect
from criteria.base.errors import InputError
from criteria.cases.case import read_case
from criteria.catalog.catalog import bundled_catalog
from criteria.protocols.loading import bundled_protocols, parse_protocol
from criteria.results.assessment import assess
from tests.criteria.patients import TODAY
from tests.samples import ROOT


def protocol_with(rule, more=""):
    criterion = f"- {{code: A, kind: inclusion, title: T, wording: W,\n   passes_when: '{rule}'}}\n"
    return parse_protocol(f"id: X\nversion: 1\ntitle: T\ncriteria:\n{criterion}{more}", file="x.yaml")


@pytest.mark.parametrize("protocol", bundled_protocols().values(), ids=list(bundled_protocols()))
def test_a_bundled_protocol_passes_its_examples_and_lint(protocol):
    _, findings, runs = inspect(protocol.source)
    assert runs and findings == []


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("creatinin <= 2 mg/dL", "Did you mean “creatinine”?"),
        ("creatinine <= 2 U/L", "not measured in “U/L”"),
        ("creatinine <= 2", "needs one unit"),
        ("alt <= 3 U/L * ULN", "needs one unit"),
        ("weight / 2 > 20", "weight in kg"),
        ("ecog", "type must be yes_no"),
        ("sex is famale", "Did you mean “female”?"),
        ("ecog <= 1 and", "ends too early"),
        ('__import__("os").system("x")', "cannot be read"),
        ("screening > 5", "only with a date"),
        ("no steriod on screening", "neither a drug class"),
        ("not " * 40 + "dialysis", "deeper than 32"),
    ],
)
def test_a_faulty_rule_is_refused_at_load_with_its_line(rule, message):
    with pytest.raises(InputError) as raised:
        protocol_with(rule)
    assert str(raised.value).startswith("x.yaml, line 6, criteria[1].passes_when: ")
    assert message in str(raised.value)


def test_a_fault_in_a_term_is_reported_at_the_term():
    with pytest.raises(InputError, match=r"line 8, terms\.loop\.means: .*through itself"):
        protocol_with("loop", "terms:\n  loop: {means: not loop}")


def test_a_protocols_own_drug_wins_and_keeps_its_other_names():
    protocol = protocol_with("no nsaid on screening", "drugs: {hydroxychloroquine: {class: nsaid}}")
    raw = {"medications": [{"drug": "HCQ", "start": "2020", "stop": "ongoing"}]}
    assert assess(read_case(raw, protocol, TODAY)).verdict == "ineligible"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("PREDNISONE", "prednisone"),
        ("醋酸泼尼松片", "prednisone"),
        ("methylprednisolone sodium succinate", "methylprednisolone"),
        ("Medrol (methylprednisolone)", "methylprednisolone"),
        ("mmf", "mycophenolate"),
        ("rituximab-abbs", "rituximab"),
        ("tacrolimus (ointment)", None),
        ("prednison", None),
    ],
)
def test_drug_names(typed, name):
    drug = bundled_catalog().drugs.find(typed)
    assert (drug and drug.name) == name


def test_no_python_names_a_trial_or_a_criterion():
    names = {name for protocol in bundled_protocols().values() for name in (protocol.id, *protocol.criteria)}
    files = [path for package in ("criteria", "screener", "ui") for path in (ROOT / package).rglob("*.py")]
    assert [(path.name, name) for path in files for name in names if name in path.read_text(encoding="utf-8")] == []


@pytest.mark.parametrize("text", ["", "\n", "# nothing yet\n"])
def test_an_empty_file_is_said_to_be_empty(text):
    with pytest.raises(InputError, match="holds no protocol"):
        parse_protocol(text)
