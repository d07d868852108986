"""How much of what wards prescribe the catalog recognizes, on lists that were drawn up apart from it.

`python -m tests.criteria.test_drug_coverage` prints the figures that docs/trials.md gives.
"""

from pathlib import Path

import pytest

from criteria.base.documents import read_yaml
from criteria.catalog.catalog import bundled_catalog

DRUGS = bundled_catalog().drugs
LISTS = read_yaml(Path(__file__).with_name("ward_drugs.yaml").read_text(encoding="utf-8"))
LABELLED_CLASSES = {"glucocorticoid", "antimalarial", "immunosuppressant", "nsaid", "b_cell_biologic", "other_biologic"}


def recognized(ward):
    return {name: drug for name in LISTS[ward] if (drug := DRUGS.find(name))}


def contradicts(drug, label):
    """To be only possibly in a class does not contradict `none`, since a person then decides."""
    if label == "none":
        return not drug.classes.isdisjoint(LABELLED_CLASSES)
    return label != "debatable" and label not in drug.classes


@pytest.mark.parametrize("ward", LISTS)
def test_at_least_95_percent_of_a_list_is_recognized(ward):
    assert 100 * len(recognized(ward)) >= 95 * len(LISTS[ward]) > 0


@pytest.mark.parametrize("ward", LISTS)
def test_no_recognized_name_contradicts_its_label(ward):
    assert [name for name, drug in recognized(ward).items() if contradicts(drug, LISTS[ward][name])] == []


if __name__ == "__main__":
    counts = {ward: (len(recognized(ward)), len(names)) for ward, names in LISTS.items()}
    counts["all"] = tuple(map(sum, zip(*counts.values(), strict=True)))
    for ward, (known, listed) in counts.items():
        print(f"{ward}: {known} of {listed} ({known / listed:.1%})")
