"""What a protocol says about drugs that is allowed, but could let a candidate through unnoticed."""

from collections.abc import Iterator

from criteria.base.errors import Place
from criteria.base.messages import tr
from criteria.language import nodes
from criteria.protocols.protocol import Protocol
from criteria.wording.phrases import listed


def drug_faults(protocol: Protocol) -> Iterator[tuple[str, Place]]:
    known = protocol.catalog.drugs
    for name, lost in known.replaced.items():
        text = tr(
            "This entry replaces the catalog's classes, so {drug} no longer counts as {classes}. "
            "To keep them, list them under `also`.",
            drug=name,
            classes=listed(f"`{each}`" for each in sorted(lost)),
        )
        yield text, ("drugs", name)
    for index, criterion in enumerate(protocol.criteria.values()):
        for part in criterion.parts:
            for name in sorted(part.empty_classes) if isinstance(part, nodes.Drugs) else ():
                text = tr(
                    "The class `{name}` is empty, so any drug that a candidate takes sends this to review. "
                    "List its drugs under `drugs`, or give it `marked_on_rows: yes`.",
                    name=name,
                )
                yield text, ("criteria", index)
            if isinstance(part, nodes.Dose) and not part.drugs.classes and part.drugs.reference not in part.drugs.names:
                text = tr(
                    "Doses of {drugs} are compared in milligrams of {reference}. "
                    "Check that the limit is given in those.",
                    drugs=part.drugs.label,
                    reference=part.drugs.reference,
                )
                yield text, ("criteria", index)
