"""The catalog's names: that each drug's classes fit the stem of its name, and how typed names are matched."""

import random
import re

import pytest

from criteria.cases.prescribing.orders import read_order
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.data import read_data

DRUGS = bundled_catalog().drugs
BIOLOGIC = "b_cell_biologic other_biologic"
NO_STEROIDS = "dapsone, eperisone, oxymetholone, tibolone"
IMMUNE = {"glucocorticoid", "immunosuppressant", "b_cell_biologic", "other_biologic"}

# A stem, the classes of which a drug with it must surely be in one, and the exceptions. These either have a name that
# only looks like the stem, or are only possibly in the class.
SURE_STEMS = [
    (r"pred|cort|(sone|olone|onide|betasol)\b", "glucocorticoid", f"corticotropin, fludrocortisone, {NO_STEROIDS}"),
    (r"(米|尼|的|他|卡|轻)松|松龙|奈德|米龙", "glucocorticoid", "fludrocortisone"),
    (r"citinib|litinib|olimus|closporin|tripteryg", "immunosuppressant", "pimecrolimus, temsirolimus"),
    (r"昔替尼|莫司$|环孢|雷公藤", "immunosuppressant", "acipimox, axitinib, pimecrolimus"),
    (r"imod\b|莫德", "immunosuppressant", "efgartigimod, iguratimod, pidotimod"),
    (r"coxib|profen|fenac\b|oxicam|metacin|洛芬|昔布$|昔康|芬酸", "nsaid", "bromfenac, nepafenac, pranoprofen"),
    (r"chloroquine|氯喹", "antimalarial", ""),
    (r"parin|xaban|gatran|肝素|沙班", "anticoagulant", ""),
    (r"zomib|佐米$", "proteasome_inhibitor", ""),
    (r"lidomide|度胺", "imid", ""),
    (r"grastim|gramostim|poetin|格司亭|刺激因子|促红", "growth_factor", ""),
    (r"platin\b|rubicin|taxel|arabine|mustine|otecan|poside|fosfamide|铂$|比星|拉滨|莫司汀", "chemotherapy", ""),
    (r"tinib|替尼$", "tki immunosuppressant", "trametinib"),
    (r"\blive\b|减毒", "live_vaccine", ""),
]
# The same for stems that need only a possible place in one of the classes.
POSSIBLE_STEMS = [
    (r"mab\b|cept\b|kinra|leukin|interferon|leucel|单抗|西普|干扰素", BIOLOGIC, "donepezil, oprelvekin"),
    (r"globulin|球蛋白", BIOLOGIC, ""),
    (r"brutinib|布替尼|zomib|lidomide|olimus|copan|lisib", "immunosuppressant", "hyoscine butylbromide"),
]


def unfitting(stem, classes, *, may_be_possible):
    found = {DRUGS.find(name) for name in DRUGS.spellings if re.search(stem, name)}
    assert found
    placed = {drug: drug.classes | (drug.possible_classes if may_be_possible else set()) for drug in found}
    return {drug.name for drug, its in placed.items() if its.isdisjoint(classes.split())}


@pytest.mark.parametrize(("stem", "classes", "exceptions"), SURE_STEMS)
def test_a_drug_is_in_the_class_of_its_stem(stem, classes, exceptions):
    assert unfitting(stem, classes, may_be_possible=False) == set(filter(None, exceptions.split(", ")))


@pytest.mark.parametrize(("stem", "classes", "exceptions"), POSSIBLE_STEMS)
def test_a_drug_whose_stem_suggests_an_action_on_immunity_is_not_passed_over(stem, classes, exceptions):
    assert unfitting(stem, classes, may_be_possible=True) == set(filter(None, exceptions.split(", ")))


def test_a_drug_with_an_everyday_stem_is_in_no_class():
    stem = r"(pril|sartan|olol|dipine|vastatin|prazole|gliptin|flozin|cillin|floxacin|conazole|vir|azepam|setron)$|^cef"
    drugs = [drug for drug in DRUGS.all if re.search(stem, drug.name) and not drug.parts]
    assert len(drugs) > 150
    assert [drug.name for drug in drugs if drug.classes | drug.possible_classes != {"other"}] == []


def test_only_the_nine_steroids_of_the_table_have_an_equivalent_dose():
    assert {drug.name: drug.equivalents["glucocorticoid"] for drug in DRUGS.all if drug.equivalents} == {
        "prednisone": "5",
        "prednisolone": "5",
        "methylprednisolone": "4",
        "triamcinolone": "4",
        "dexamethasone": "0.75",
        "betamethasone": "0.6",
        "hydrocortisone": "20",
        "cortisone": "25",
        "deflazacort": "6",
    }


def test_no_regimen_is_the_name_of_a_drug():
    assert [name for name in read_data("drugs.yaml")["regimens"]["names"] if DRUGS.find(name)] == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("硫酸亚铁片", "iron"),
        ("硫酸羟氯喹片", "hydroxychloroquine"),
        ("注射用头孢哌酮钠舒巴坦钠", "cefoperazone/sulbactam"),
        ("盐酸莫西沙星氯化钠注射液", "moxifloxacin"),
        ("0.9%氯化钠注射液", "sodium chloride"),
        ("吸入用布地奈德混悬液", "budesonide"),
        ("sodium chloride 0.9% infusion", "sodium chloride"),
        ("metoprolol succinate ER tablets", "metoprolol"),
        ("liposomal amphotericin B", "amphotericin B"),
        ("Xeljanz XR", "tofacitinib"),
        ("Hartmann's solution", "compound sodium lactate"),
        ("碳酸钙D3咀嚼片（Ⅱ）", "calcium"),
        ("复方地塞米松", None),
        ("ciclosporin eye drops", None),
        ("prednisone 50%", None),
        ("5%", None),
        ("钠" * 200, None),
    ],
)
def test_salts_and_forms_leave_a_drug_what_it_is(typed, name):
    drug = DRUGS.find(typed)
    assert (drug and drug.name) == name


@pytest.mark.parametrize(
    ("order", "route"),
    [
        ("fluticasone nasal spray daily", "nasal"),
        ("hydrocortisone cream 1% bid", "topical"),
        ("prednisolone ophthalmic suspension qid", "ophthalmic"),
        ("Symbicort Turbohaler bid", "inhaled"),
    ],
)
def test_a_form_that_is_read_as_part_of_the_name_still_gives_the_route(order, route):
    (row,) = read_order(order, bundled_catalog()).rows
    assert ("glucocorticoid" in row.classes, row.route) == (True, route)


def test_a_misspelt_drug_that_acts_on_immunity_is_never_offered_only_harmless_ones():
    chance = random.Random(13)
    names = [name for name in DRUGS.spellings if len(name) > 2 + 3 * name.isascii()]
    for name in chance.sample([name for name in names if DRUGS.find(name).classes & IMMUNE], 80):
        at = chance.randrange(len(name))
        typed = name[:at] + ("q" if name.isascii() else "某") + name[at + 1 :]
        offered = [DRUGS.find(each) for each in DRUGS.nearest(typed)]
        assert not offered or any(drug.classes & IMMUNE for drug in offered), typed


@pytest.mark.parametrize(
    ("typed", "first"), [("predisone", "prednisone"), ("泼泥松", "泼尼松"), ("amlodopine", "amlodipine")]
)
def test_the_nearest_name_comes_first(typed, first):
    assert DRUGS.nearest(typed)[0] == first
