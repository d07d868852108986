"""Which rows a rule on drugs counts: names, classes and routes, the catalog's and a site's own."""

from collections import Counter

import pytest

from criteria.authoring.lint import inspect
from criteria.cases.medications import read_medication
from criteria.cases.prescribing.orders import read_order
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.data import read_data
from criteria.catalog.drug_lines import drug_groups, names_by_line, product_lines
from criteria.results.assessment import assess
from criteria.wording.plain_rules import reading_text
from tests.criteria.patients import lupus
from tests.criteria.small_protocol import case_under, decided, protocol, source

DRUGS = bundled_catalog().drugs
ALKYLATOR = {"alkylator": {"label": "alkylator"}}
REGIMENS = [
    *("R-CHOP", "rituximab-CHOP", "rituximab + CHOP", "rituximab (CHOP)", "rituximab-DHAP", "CHOP21", "Pola-BR"),
    *("VDCLP", "hyper-CVAD", "dex/bortezomib", "dexamethasone/bortezomib", "rituximab and prednisone"),
    *("VDCLP方案", "利妥昔单抗+CHOP", "利妥昔单抗联合地塞米松", "硼替佐米＋地塞米松"),
]


def row(drug, **details):
    return {"drug": drug, "start": "2026-01-05", "stop": "ongoing"} | details


def without(drugs, /, *rows, **sections):
    return decided(f"no {drugs} on screening", sections, medications=list(rows))


def faults(*criteria, **sections):
    return [finding.text for finding in inspect(source(*criteria, **sections), with_examples=False).findings]


@pytest.mark.parametrize(
    ("drug", "drug_class", "expected"),
    [
        ("cyclophosphamide", "immunosuppressant", "fail"),
        ("cyclophosphamide", "chemotherapy", "fail"),
        ("MTX", "chemotherapy", "fail"),
        ("长春新碱", "chemotherapy", "fail"),
        ("mercaptopurine", "immunosuppressant", "pass"),
        ("everolimus", "immunosuppressant", "fail"),
        ("rituximab", "cancer_antibody", "fail"),
        ("olverembatinib", "tki", "fail"),
        ("blinatumomab", "cd19_directed", "fail"),
        ("blinatumomab", "b_cell_biologic", "review"),
        ("inotuzumab ozogamicin", "b_cell_biologic", "review"),
        ("pembrolizumab", "other_biologic", "fail"),
        ("thalidomide", "imid", "fail"),
        ("G-CSF", "growth_factor", "fail"),
        ("warfarin", "anticoagulant", "fail"),
        ("clopidogrel", "anticoagulant", "pass"),
        ("IVIG", "immunoglobulin", "fail"),
        ("IVIG", "other_biologic", "review"),
        ("denosumab", "other_biologic", "review"),
        ("dapsone", "immunosuppressant", "review"),
        ("sulfasalazine", "glucocorticoid", "pass"),
        ("influenza vaccine", "live_vaccine", "review"),
        ("Shingrix", "live_vaccine", "pass"),
        ("昆仙胶囊", "tripterygium", "fail"),
        ("火把花根片", "immunosuppressant", "fail"),
        ("白芍总苷胶囊", "immunosuppressant", "review"),
        ("艾拉莫德片", "immunosuppressant", "review"),
        ("新癀片", "nsaid", "fail"),
        ("水杨酸镁片", "nsaid", "fail"),
        ("水杨酸软膏", "nsaid", "pass"),
        ("benzydamine", "nsaid", "review"),
        ("双醋瑞因胶囊", "nsaid", "review"),
        ("pirfenidone", "immunosuppressant", "review"),
        ("银杏达莫注射液", "dipyridamole", "fail"),
        ("血脂康胶囊", "lovastatin", "fail"),
        ("替吉奥胶囊", "tegafur", "fail"),
        ("diclofenac/menthol gel", "nsaid", "review"),
        ("ibuprofen + lidocaine 5%", "nsaid", "review"),
        ("hydrocortisone/lidocaine cream", "glucocorticoid", "missing"),
        ("Bactrim", "trimethoprim", "fail"),
        ("diclofenac gel", "nsaid", "review"),
        ("tacrolimus 0.1%", "immunosuppressant", "review"),
        ("rituximab-CAP", "glucocorticoid", "review"),
        ("hydrocortisone 1% cream", "glucocorticoid", "missing"),
        ("latanoprost eye drops", "glucocorticoid", "pass"),
        ("Vimovo", "nsaid", "fail"),
        ("Vimovo", "esomeprazole", "fail"),
        ("Entresto", "valsartan", "fail"),
        ("naproxen", "Vimovo", "pass"),
        ("paracetamol + ibuprofen", "nsaid", "fail"),
        ("losartan-hydrochlorothiazide", "nsaid", "pass"),
        ("paracetamol + zorblatinib", "nsaid", "review"),
    ],
)
def test_the_classes_of_a_drug(drug, drug_class, expected):
    assert without(drug_class, row(drug)).status.value == expected


def test_the_catalog_names_only_its_own_classes_and_no_name_twice():
    entries = read_data("drugs.yaml")["drugs"]
    lines = [[name, *entry.get("names", ()), *entry.get("depot_names", ())] for name, entry in entries.items()]
    for text in (*(group.lines for group in drug_groups()), product_lines()):
        lines += names_by_line(text)
    assert [(line[0], name) for line in lines for name in line if DRUGS.find(name).name != line[0]] == []
    assert [name for name, count in Counter(line[0] for line in lines).items() if count > 1] == []
    assert [name for line in lines for name in line if name != name.strip(", ") or "," in name] == []
    assert {name for drug in DRUGS.all for name in drug.classes | drug.possible_classes} <= DRUGS.classes.keys()
    assert not DRUGS.empty_classes


@pytest.mark.parametrize(
    "name",
    [
        "AZT",  # Zidovudine, but also written for azathioprine.
        "EPO",  # Erythropoietin, or evening primrose oil.
        "Flomax",  # Tamsulosin, but an NSAID in Italy.
        "Cartia",  # Diltiazem, but aspirin in Australia.
        "Benadryl",  # Diphenhydramine, but acrivastine or cetirizine in the UK.
        "Unisom",  # Doxylamine or diphenhydramine.
        "Lotrimin",  # Clotrimazole or miconazole.
        "瑞利珠单抗",  # Written for ravulizumab and for reslizumab.
        "紫杉醇(TP)",  # The mark of a feed's recipe, but here a regimen.
    ],
)
def test_a_name_with_two_meanings_is_put_before_a_person(name):
    assert DRUGS.find(name) is None
    assert without("[immunosuppressant, nsaid]", row(name)).status == "review"


@pytest.mark.parametrize(
    ("typed", "generic"),
    [
        ("醋酸氟轻松乳膏", "fluocinonide"),
        ("氟轻松", "fluocinolone"),
        ("烟酰胺片", "nicotinamide"),
        ("依降钙素注射液", "elcatonin"),
        ("K-Phos", "potassium phosphate"),
        ("钙尔奇D", "calcium/vitamin D"),
        ("麻疹疫苗", "measles vaccine"),
        ("ProQuad", "MMR/varicella vaccine"),
    ],
)
def test_a_name_stands_under_its_own_drug_and_not_a_related_one(typed, generic):
    assert DRUGS.find(typed).name == generic


@pytest.mark.parametrize(("order", "route"), [("Acthar Gel 80 units weekly", ""), ("Acthar Gel 80 units sc", "sc")])
def test_a_gel_that_is_injected_is_not_taken_as_topical(order, route):
    (read,) = read_order(order, bundled_catalog()).rows
    assert (read.drug.name, read.route) == ("corticotropin", route)


@pytest.mark.parametrize(
    ("typed", "generic"),
    [
        *((name, "methylprednisolone") for name in ("Depo-Medrol", "methylprednisolone acetate injection")),
        *((name, "methylprednisolone") for name in ("醋酸甲强龙注射液", "methylprednisolone (Depo-Medrone)")),
        *((name, "betamethasone") for name in ("复方倍他米松注射液", "Celestone Soluspan", "得宝松")),
        *((name, "triamcinolone") for name in ("Kenalog", "醋酸曲安奈德注射液", "triamcinolone")),
        ("注射用醋酸地塞米松", "dexamethasone"),
        *((name, "cortisone") for name in ("cortisone acetate", "cortisone injection")),
        ("Celestone", "betamethasone"),
        ("甲泼尼龙混悬剂", "methylprednisolone"),
        ("地塞米松脂质体", "dexamethasone"),
    ],
)
def test_a_depot_is_its_drug_with_a_mark(typed, generic):
    depot = DRUGS.find(typed)
    assert (depot.is_depot, depot.name, depot.generic) == (True, generic, generic)
    assert DRUGS.potencies(depot) == DRUGS.potencies(DRUGS.find(generic)) != {}


@pytest.mark.parametrize("typed", ["Solu-Medrol", "醋酸泼尼松片", "dexamethasone sodium phosphate", "calcium acetate"])
def test_other_forms_are_no_depots(typed):
    assert not DRUGS.find(typed).is_depot


def test_a_protocol_keeps_the_depot_mark_and_may_give_it():
    drugs = {
        "methylprednisolone": {"class": "glucocorticoid"},
        "Diprospan": {"class": "alkylator"},
        "cortivazol": {"class": "glucocorticoid", "depot": "yes"},
    }
    own = protocol("always", drug_classes=ALKYLATOR, drugs=drugs).catalog.drugs
    depots = ("Depo-Medrol", "methylprednisolone acetate", "Diprospan", "cortivazol", "cortivazol/omeprazole")
    assert [name for name in (*depots, "Medrol") if own.find(name).is_depot] == list(depots)
    assert ["alkylator" in own.find(name).classes for name in ("得宝松", "betamethasone")] == [True, False]


def test_a_possible_class_is_explained_and_a_row_can_make_it_sure_but_not_deny_it():
    assert "Dapsone possibly counts as immunosuppressant." in without("immunosuppressant", row("dapsone")).explanation
    assert without("immunosuppressant", row("dapsone", **{"class": "immunosuppressant"})).status == "fail"
    assert without("immunosuppressant", row("dapsone", **{"class": "other"})).status == "review"
    assert without("immunosuppressant", row("dapsone", stop="2026-02-01")).status == "pass"
    assert without("immunosuppressant", row("dapsone"), row("MMF")).status == "fail"


def test_a_drug_of_several_classes_raises_no_caution():
    assert lupus(add=[row("rituximab", start="2024", stop="2024", **{"class": "cancer_antibody"})]).cautions == ()


@pytest.mark.parametrize("name", REGIMENS)
def test_a_regimen_is_not_recognized_and_no_class_hides_its_steroid(name):
    assert DRUGS.find(name) is None
    assert without("glucocorticoid", row(name)).status == "review"
    classed = without("glucocorticoid", row(name, **{"class": "chemotherapy"}))
    assert classed.status == "review" and "a row of its own" in classed.explanation


def test_a_regimen_is_not_offered_its_first_drug_and_a_study_drugs_code_is_no_regimen():
    assert DRUGS.nearest("rituximab-CHOP") == []
    assert without("glucocorticoid", row("VP-101", **{"class": "investigational"})).status == "pass"


def test_the_steroid_in_a_product_has_no_known_dose_and_is_never_study_treatment():
    product = row("prednisone/omeprazole", dose="5", unit="mg", frequency="daily", route="oral", study_treatment="yes")
    assert decided("peak dose of glucocorticoid on screening <= 20 mg", medications=[product]).status == "missing"


@pytest.mark.parametrize(
    ("drugs", "declared", "expected"),
    [
        ("immunosuppressant", {}, "pass"),
        ("tacrolimus", {}, "pass"),
        ("topical immunosuppressant", {}, "fail"),
        ("[oral, nasal] immunosuppressant", {}, "pass"),
        ("calcineurin", {}, "review"),
        ("calcineurin", {"every_route": "yes"}, "fail"),
        ("calcineurin", {"every_route": "no"}, "pass"),
        ("oral calcineurin", {"every_route": "yes"}, "pass"),
    ],
)
def test_an_ointment_counts_as_its_rule_and_class_say_and_is_always_named(drugs, declared, expected):
    own = {
        "drug_classes": {"calcineurin": {"label": "CNI"} | declared},
        "drugs": {"tacrolimus": {"class": "calcineurin"}},
    }
    result = without(drugs, row("tacrolimus", route="topical"), **({} if drugs == "tacrolimus" else own))
    assert result.status.value == expected
    assert ("Ignored for its route: tacrolimus (topical)" in result.explanation) == (expected == "pass")
    assert "tacrolimus" in result.explanation


@pytest.mark.parametrize("own", [{}, {"catalog": "2", "drug_classes": {"live_vaccine": {"label": "live vaccine"}}}])
def test_a_live_vaccine_counts_by_any_route(own):
    assert without("live_vaccine", row("FluMist", route="nasal"), **own).status == "fail"
    assert without("live_vaccine", row("Vx-1", route="nasal", **{"class": "live_vaccine"}), **own).status == "fail"
    assert without("live_vaccine", row("Vx-1", route="nasal"), **own).status == "review"


def test_a_rule_that_names_a_local_route_reads_its_dose():
    knee = row("triamcinolone", dose="40", unit="mg", frequency="daily", route="intra_articular")
    rule = "peak dose of intra_articular glucocorticoid on screening <= 40 mg"
    assert decided(rule, medications=[knee]).status == "fail"
    assert "its dose" in decided(rule, medications=[knee | {"unit": "mL"}]).explanation


def test_study_treatment_is_named_as_ignored():
    result = without("immunosuppressant", row("cyclophosphamide", study_treatment="yes"))
    assert result.status == "pass" and "Ignored as study treatment: cyclophosphamide" in result.explanation


def test_an_ointment_that_may_not_count_does_not_fill_a_gap_in_a_regimen():
    own = {"drug_classes": {"cni": {"label": "CNI"}}, "drugs": {"tacrolimus": {"class": "cni"}}}
    rows = [row("tacrolimus", route="oral", stop="2026-02-20"), row("tacrolimus", route="topical")]
    assert decided("same drugs of cni within 30 days before screening", own, medications=rows).status == "review"


@pytest.mark.parametrize(
    "drugs",
    [
        {"cyclophosphamide": {"class": "alkylator"}},
        {"Cytoxan": {"class": "alkylator"}},
        {"CTX": {"class": "alkylator", "names": ["Endoxan"]}},
        {"mustards": {"class": "alkylator", "names": ["cyclophosphamide", "melphalan"]}},
    ],
)
@pytest.mark.parametrize("typed", ["cyclophosphamide", "Cytoxan", "Endoxan", "环磷酰胺"])
def test_a_sites_class_only_adds(drugs, typed):
    for drug_class in ("alkylator", "immunosuppressant", "chemotherapy", "cyclophosphamide"):
        assert without(drug_class, row(typed), drug_classes=ALKYLATOR, drugs=drugs).status == "fail"
    assert faults("no alkylator on screening", drug_classes=ALKYLATOR, drugs=drugs) == []


def test_a_steroid_in_a_sites_class_keeps_its_dose_and_passes_the_class_to_products():
    own = {
        "drug_classes": ALKYLATOR,
        "drugs": {"dexamethasone": {"class": "alkylator"}, "naproxen": {"class": "alkylator"}},
    }
    steroid = row("dexamethasone", dose="4", unit="mg", frequency="daily", route="oral")
    assert decided("peak dose of glucocorticoid on screening <= 20 mg", own, medications=[steroid]).status == "fail"
    assert without("alkylator", row("Vimovo"), **own).status == "fail"


def test_what_is_said_of_a_salt_holds_for_it_alone():
    own = {"drug_classes": {"depot": {"label": "depot"}}, "drugs": {"methylprednisolone acetate": {"class": "depot"}}}
    assert without("glucocorticoid", row("methylprednisolone acetate", route="im"), **own).status == "fail"
    assert without("depot", row("methylprednisolone", route="im"), **own).status == "pass"


def test_another_of_the_catalogs_classes_replaces_and_lint_says_so():
    drugs = {"cyclophosphamide": {"class": "other"}, "dapsone": {"class": "immunosuppressant"}}
    assert without("immunosuppressant", row("Cytoxan"), drugs=drugs).status == "pass"
    assert without("immunosuppressant", row("dapsone"), drugs=drugs).status == "fail"
    (fault,) = faults("no immunosuppressant on screening", drugs=drugs)
    assert "cyclophosphamide no longer counts as `chemotherapy` and `immunosuppressant`" in fault


def test_an_empty_class_is_never_a_silent_pass():
    own = {"drug_classes": {"anticonvulsant": {"label": "anticonvulsant"}}}
    taking, not_taking = without("anticonvulsant", row("levetiracetam"), **own), without("anticonvulsant", **own)
    assert (taking.status, not_taking.status) == ("review", "pass")
    assert all("lists no drug as anticonvulsant" in each.explanation for each in (taking, not_taking))
    assert without("anticonvulsant", row("levetiracetam", **{"class": "anticonvulsant"}), **own).status == "fail"
    assert without("anticonvulsant", row("levetiracetam", **{"class": "other"}), **own).status == "review"
    assert ["is empty" in fault for fault in faults("no anticonvulsant on screening", **own)] == [True]


def test_a_regimen_that_was_given_a_class_may_still_hold_a_drug_of_the_sites_class():
    own = {"drug_classes": ALKYLATOR, "drugs": {"cyclophosphamide": {"class": "alkylator"}}}
    assert without("alkylator", row("R-CHOP", **{"class": "chemotherapy"}), **own).status == "review"


def test_a_class_may_be_empty_on_purpose():
    own = {"drug_classes": {"herbal": {"label": "herbal remedy", "marked_on_rows": "yes"}}}
    assert without("[herbal, investigational]", row("levetiracetam"), **own).status == "pass"
    assert faults("no [herbal, investigational] on screening", **own) == []


def test_lint_says_in_whose_milligrams_a_named_drug_is_limited():
    (fault,) = faults("peak dose of hydrocortisone on screening <= 20 mg")
    assert "milligrams of prednisone" in fault


@pytest.mark.parametrize("key", ["chemotherapy", "chemo"])
def test_a_class_declared_before_the_catalog_had_one_of_its_name_keeps_its_drugs(key):
    own = {
        "drug_classes": {key: {"label": "chemotherapy"}},
        "drugs": {"trabectedin": {"class": "chemotherapy"}, "rituximab": {"class": "chemotherapy"}},
    }
    for drugs, drug in ((key, "trabectedin"), (key, "rituximab"), ("b_cell_biologic", "rituximab")):
        assert without(drugs, row(drug), **own).status == "fail"
    stored = row("XY-1", **{"class": key})
    assert read_medication(stored, protocol("always", **own).catalog).as_raw() == stored


def test_a_drug_declared_before_the_catalog_had_a_class_of_its_name_is_still_found():
    own = {"drugs": {"immunoglobulin": {"class": "immunosuppressant", "names": ["Flebogamma"]}}}
    trial = protocol("no immunoglobulin on screening", **own)
    assert assess(case_under(trial, medications=[row("Flebogamma")]))["IN01"].status == "fail"
    assert (
        reading_text(trial.criteria["IN01"], trial) == "Passes when no immunoglobulin is taken on the day of screening."
    )


@pytest.mark.parametrize("drug", ["Symbicort", "budesonide/formoterol", "prednisone"])
def test_a_stored_row_reads_back_although_its_drug_is_now_known_to_be_a_steroid(drug):
    catalog = protocol("always", drug_classes=ALKYLATOR, drugs={"prednisone": {"class": "alkylator"}}).catalog
    stored = row(drug, dose="2", unit="puffs", study_treatment="yes")
    assert read_medication(stored, catalog).as_raw() == stored


def test_an_amendment_that_puts_a_drug_or_a_route_into_a_class_reads_more():
    def read(*drugs, **declared):
        own = {"alkylator": {"label": "alkylator"} | declared}
        members = {drug: {"class": "alkylator"} for drug in drugs}
        return protocol("no alkylator on screening", drug_classes=own, drugs=members).drugs_read

    assert read("melphalan", "busulfan") - read("melphalan") == {"busulfan as alkylator"}
    assert "alkylator by topical" in read("melphalan") - read("melphalan", every_route="no")
