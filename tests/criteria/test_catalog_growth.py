"""A protocol keeps its meaning when a later catalog gains a name that the protocol chose for itself."""

import shutil

import pytest

from criteria.authoring.lint import inspect
from criteria.authoring.yaml_edits import plain
from criteria.base.documents import write_yaml
from criteria.base.errors import InputError
from criteria.catalog import catalog, data, facts
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.data import names_up_to, read_data
from criteria.protocols import pathway
from criteria.protocols.loading import bundled_protocols, parse_protocol
from criteria.results.examples import try_examples
from tests.criteria.small_protocol import decided, line_with, protocol, source

ADA = {"label": "Adenosine deaminase", "type": "result", "kind": "current", "units": {"U/L": "1", "µkat/L": "60"}}
GROWTH = {
    "facts.yaml": {
        "facts": {
            "ada": ADA | {"names": ["ADase"], "loinc": ["99999-9"], "max": "900", "identifying": "yes"},
            "frail": {"label": "Frail", "type": "yes_no"},
            "surgery": {"label": "Date of surgery", "type": "date"},
            "relapse": {"label": "Relapse", "type": "date", "presupposes": "frail", "not_before": "surgery"},
        },
        "formulas": {
            "bmi": {"label": "BMI", "method": "Quetelet", "unit": "kg/m²", "is": "weight in kg / 3"},
            "ada_index": {"label": "ADA index", "method": "Made up", "unit": "U", "is": "ada in U/L / 250"},
        },
    },
    "drugs.yaml": {
        "classes": {
            "antiplatelet": {"label": "antiplatelet", "every_route": "yes", "needs_route": "yes"},
            "zorbane": {"label": "zorbane-like drug"},
        },
        "drugs": {
            "clopidogrel": {"class": "antiplatelet"},
            "ibuprofen": {"class": "nsaid", "also": ["zorbane"], "names": ["Newbrand"]},
            "zorbagrel": {"class": "antiplatelet"},
            "zorblimus": {"class": "immunosuppressant", "names": ["Zorbex"]},
        },
    },
    "steps.yaml": {"steps": {"surgery": {"label": "Operation", "stage": "operated", "establishes": ["frail"]}}},
}
ADDED_NAMES = {
    "facts": ["ada", "frail", "surgery", "relapse", "bmi", "ada_index"],
    "steps": ["surgery"],
    "drug_classes": ["antiplatelet", "zorbane"],
    "drugs": ["Newbrand", "zorbagrel", "zorblimus", "Zorbex"],
}


def forget_the_catalog():
    cached = (catalog._shape, bundled_catalog, names_up_to, facts._laboratory, pathway._steps_file, parse_protocol)
    for function in cached:
        function.cache_clear()


@pytest.fixture(scope="module")
def grown_folder(tmp_path_factory):
    folder = shutil.copytree(data.FOLDER, tmp_path_factory.mktemp("grown") / "catalog")
    version = str(int(bundled_catalog().version) + 1)
    files = {name: read_data(name) for name in (*GROWTH, "laboratory.yaml", "versions.yaml")}
    for name, sections in GROWTH.items():
        for section, entries in sections.items():
            files[name][section].update(entries)
    files["facts.yaml"]["version"], files["versions.yaml"][version] = version, ADDED_NAMES
    files["laboratory.yaml"]["ada"] = {"unit": "U/L", "high": ["100", "600"], "resembles": ["ada"]}
    for name, document in files.items():
        (folder / name).write_text(write_yaml(plain(document)), encoding="utf-8")
    return folder


@pytest.fixture
def grow(grown_folder):
    """Calling it replaces the catalog with the next release's, and gives that one's version."""
    bundled_protocols()  # They are cached for the other tests, and must not be made from the grown catalog.
    with pytest.MonkeyPatch.context() as patch:

        def grow():
            patch.setattr(data, "FOLDER", grown_folder)
            forget_the_catalog()
            return bundled_catalog().version

        yield grow
    forget_the_catalog()


def taking(drug, **details):
    return {"medications": [{"drug": drug, "start": "2026-01-05", "stop": "ongoing"} | details]}


OWN_CLASS = {"drug_classes": {"antiplatelet": {"label": "ours"}}, "drugs": {"aspirin": {"class": "antiplatelet"}}}
EMPTY_CLASS = {"drug_classes": OWN_CLASS["drug_classes"]}
OWN_DRUG = {"drugs": {"zorblimus": {"class": "tki"}}}
OWN_STEP = {"pathway": [{"step": "screening"}, {"step": "surgery"}]}
OWN_ADA = {"facts": {"ada": {"label": "Aortic diameter, ascending", "type": "result", "units": {"mm": "1"}}}}
TWO_READINGS = {name: {"label": name, "means": "always"} for name in "ab"}


@pytest.mark.parametrize(
    ("rule", "sections", "case", "status"),
    [
        ("ada > ULN", OWN_ADA, {"facts": {"ada": {"value": "950", "high": "9", "date": "2020-01-01"}}}, "pass"),
        ("bmi > 30", {"facts": {"bmi": {"label": "Ours", "type": "number"}}}, {"facts": {"bmi": "31"}}, "pass"),
        ("not frail", {"terms": {"frail": {"means": "ecog >= 2"}}}, {"facts": {"ecog": "2"}}, "fail"),
        ("bmi", {"terms": {"bmi": {"means": "always"}}}, {}, "pass"),
        ("frail", {"ambiguities": {"frail": {"question": "Which?", "readings": TWO_READINGS}}}, {}, "pass"),
        ("surgery > screening", OWN_STEP, {"dates": {"surgery": "2026-03-20"}}, "pass"),
        ("no antiplatelet on screening", OWN_CLASS, taking("aspirin"), "fail"),
        ("no antiplatelet on screening", OWN_CLASS, taking("aspirin", route="topical"), "review"),
        ("no antiplatelet on screening", OWN_CLASS, taking("clopidogrel"), "pass"),
        ("no antiplatelet on screening", OWN_CLASS, taking("zorbagrel"), "review"),
        ("no antiplatelet on screening", EMPTY_CLASS, taking("aspirin"), "review"),
        ("no immunosuppressant on screening", OWN_DRUG, taking("zorblimus"), "pass"),
        ("no tki on screening", OWN_DRUG, taking("zorblimus"), "fail"),
        (
            "no nsaid on screening",
            {"drugs": {"zorblimus sodium": {"class": "tki"}}},
            taking("zorblimus sodium"),
            "pass",
        ),
        ("no zorbane on screening", {"drugs": {"zorbane": {"class": "tki"}}}, taking("ibuprofen"), "pass"),
        ("no nsaid on screening", {"drugs": {"Newbrand": {"class": "tki"}}}, taking("Newbrand"), "pass"),
        # A class that the first catalog had keeps its drugs when a protocol declares it.
        ("no nsaid on screening", {"drug_classes": {"nsaid": {"label": "ours"}}}, taking("ibuprofen"), "fail"),
    ],
)
def test_the_answer_is_the_same_before_and_after(grow, rule, sections, case, status):
    assert decided(rule, sections, **case).status == status
    grow()
    assert decided(rule, sections, **case).status == status


def test_an_own_fact_takes_nothing_from_its_namesake(grow):
    grow()
    own_catalog = protocol("ada > 1", **OWN_ADA).catalog
    own, usual = own_catalog.facts["ada"], bundled_catalog().facts["ada"]
    assert (own.units.names, own.names, own.loinc, own.resembles, own.identifying) == (("mm",), (), (), (), False)
    assert "ada_index" not in own_catalog.formulas and "bmi" in own_catalog.formulas
    assert not own.means_the_same_as(usual) and not usual.means_the_same_as(own)
    assert own.means_the_same_as(protocol("ada > 2", **OWN_ADA).catalog.facts["ada"])
    assert not own.means_the_same_as(protocol("always", facts={"ada": ADA}).catalog.facts["ada"])


def test_the_catalogs_cross_checks_do_not_read_a_name_that_is_the_protocols(grow):
    grow()
    relapse = protocol("frail", terms={"frail": {"means": "always"}}).catalog.facts["relapse"]
    assert (relapse.presupposes, relapse.not_before) == ("", "surgery")


def test_a_step_keeps_its_stage_and_label(grow):
    grow()
    trial = protocol("always", pathway=[*OWN_STEP["pathway"], {"step": "operated"}])
    assert [(step.stage, str(step.label)) for step in trial.pathway.steps[1:]] == [
        ("surgery", "Surgery"),
        ("operated", "Operated"),
    ]
    assert trial.establishes == {}


def test_a_later_name_that_the_protocol_leaves_alone_can_be_used_and_adjusted(grow):
    grow()
    adjusted = {"facts": {"ada": {"prompt": "Not hemolyzed."}}}
    assert decided("ada <= 600 U/L", adjusted, facts={"ada": "11 µkat/L"}).status == "fail"
    assert decided("no antiplatelet on screening", **taking("zorbagrel", route="oral")).status == "fail"


def test_a_protocol_that_was_written_for_the_later_catalog_builds_on_it(grow):
    written_for = {"catalog": grow()}
    assert decided("no antiplatelet on screening", OWN_CLASS | written_for, **taking("clopidogrel")).status != "pass"
    assert protocol("always", facts={"ada": ADA}, **written_for).catalog.facts["ada"].loinc == ("99999-9",)
    with pytest.raises(InputError, match="taken or not usable"):
        protocol("frail", terms={"frail": {"means": "always"}}, **written_for)


def test_a_protocols_drug_gains_the_names_that_the_catalog_learns_for_it(grow):
    assert decided("no tki on screening", OWN_DRUG, **taking("Zorbex")).status == "review"
    grow()
    assert decided("no tki on screening", OWN_DRUG, **taking("Zorbex")).status == "fail"


def test_lint_points_out_each_namesake(grow):
    sections = OWN_ADA | OWN_CLASS | {"drugs": OWN_CLASS["drugs"] | OWN_DRUG["drugs"]}
    text = source("ada > 1", "no antiplatelet on screening", **sections)
    assert inspect(text, with_examples=False).findings == []
    grow()
    *findings, replaced = inspect(text, with_examples=False).findings
    assert "zorblimus no longer counts" in replaced.text
    assert [each.line for each in findings] == [line_with(text, key) for key in ("ada:", "antiplatelet:")]
    assert all("takes nothing from" in each.text for each in findings)


def test_the_bundled_protocols_decide_as_before(grow):
    grow()
    for bundled in bundled_protocols().values():
        assert [run.name for run in try_examples(parse_protocol(bundled.source)) if run.differences] == []


def test_a_protocol_for_a_newer_catalog_is_refused():
    with pytest.raises(InputError, match="catalog: The protocol was written for a newer catalog"):
        protocol("always", catalog=str(int(bundled_catalog().version) + 1))


def test_every_name_is_listed_under_the_version_that_brought_it():
    now = bundled_catalog()
    listed = names_up_to(int(now.version))
    assert (listed.facts, listed.drug_classes) == ({*now.facts, *now.formulas}, set(now.drugs.classes))
    assert listed.steps == set(read_data("steps.yaml")["steps"])
    assert listed.drugs <= set(now.drugs.spellings)
    versions = list(read_data("versions.yaml").values())
    last_with_classes = max(at for at, names in enumerate(versions) if "drug_classes" in names)
    assert all(names["drugs"] for names in versions[:last_with_classes])


def test_the_first_versions_names_never_change():
    assert [len(names) for names in names_up_to(data.FIRST_VERSION)] == [67, 6, 8, 1098]


def test_no_class_has_the_name_of_a_drug():
    """A rule that names the drug would be taken to mean the class."""
    drugs = bundled_catalog().drugs
    assert [name for name in drugs.classes if (drug := drugs.find(name)) and name not in drug.classes] == []


@pytest.mark.parametrize(
    ("drug", "as_released", "on_catalog_2"),
    [("vincristine", "fail", "fail"), ("methotrexate", "pass", "fail"), ("Oncaspar", "review", "fail")],
)
def test_a_class_from_before_the_catalog_had_its_name_keeps_its_meaning(drug, as_released, on_catalog_2):
    own = {"drug_classes": {"chemotherapy": {"label": "ours"}}, "drugs": {"vincristine": {"class": "chemotherapy"}}}
    statuses = [
        decided("no chemotherapy on screening", own | more, **taking(drug)).status for more in ({}, {"catalog": "2"})
    ]
    assert statuses == [as_released, on_catalog_2]
