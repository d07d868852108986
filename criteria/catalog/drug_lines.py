"""Reading the catalog's long lists of drugs, which are written one drug to a line.

The catalog is loaded at every start, and a YAML value takes many times longer to read than a piece of a split line. So
the drugs that need nothing but their classes and names stand in blocks of text, under the classes that they share.
"""

from collections.abc import Iterator

from pydantic import Field

from criteria.base.shapes import Shape, Texts, shaped
from criteria.catalog.data import read_data


class DrugGroup(Shape):
    drug_class: str = Field(alias="class")
    also: Texts = []
    possibly: Texts = []
    lines: str


def drug_groups() -> Iterator[DrugGroup]:
    for file in ("classed_drugs.yaml", "everyday_drugs.yaml"):
        yield from (shaped(DrugGroup, group) for group in read_data(file)["groups"])


def product_lines() -> str:
    return str(read_data("combination_products.yaml")["products"])


def names_by_line(lines: str) -> Iterator[list[str]]:
    """The names of each drug, with the generic one first. A line that ends in a comma goes on in the next."""
    return (line.split(", ") for line in lines.replace(",\n  ", ", ").splitlines())
