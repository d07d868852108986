"""What was recorded under one protocol must stay readable, and mean the same, under the next."""

from collections.abc import Iterator
from dataclasses import replace

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from criteria.cases.entries import read_entry
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.record.terms import EntryKind
from screener.store.rows import EntryRow


def breaks(old: Protocol, new: Protocol) -> Iterator[str]:
    """Why `new` cannot take over the candidates of `old`."""
    for key, fact in old.catalog.facts.items():
        if key in new.catalog.facts and not still_reads(fact, new.catalog.facts[key]):
            yield tr(
                "“{label}” ({key}) has lost or changed a type, unit, choice, item or limit that entries may use. "
                "Restore it, and declare a new fact under another name.",
                label=fact.label,
                key=key,
            )
    for name in sorted(old.catalog.drugs.classes.keys() - new.catalog.drugs.classes.keys()):
        yield tr("Medication rows may use the drug class {name}. Keep it declared.", name=name)
    for name in old.checkpoints:
        if name not in new.checkpoints:
            yield tr("Decisions may have been signed at {name}. Keep a criterion there.", name=milestone_label(name))
    if old.enrolled_after != new.enrolled_after:
        yield tr("The step at which a candidate is enrolled cannot change once there are candidates.")


def still_reads(old: Fact, new: Fact) -> bool:
    """Whether all that can be entered for `old` can be for `new`."""
    return (
        new.type == old.type
        and set(old.choices) <= set(new.choices)
        and set(old.units.names) <= set(new.units.names)
        and (old.units.first.name == new.units.first.name or (bool(old.units.units) and new.maximum is None))
        and {key: item.weight for key, item in old.items.items()}
        == {key: item.weight for key, item in new.items.items()}
        and (new.maximum is None or (old.maximum is not None and new.maximum >= old.maximum))
        and new.whole <= old.whole
        and new.above_zero <= old.above_zero
        and new.identifying >= old.identifying
        and new.not_before in ("", old.not_before)
        and (new.positive_titer is not None or old.positive_titer is None)
    )


def as_read_under(entry: EntryRow, protocol: Protocol) -> EntryRow:
    """For an entry made under another trial or version, which may use a unit or a drug class of its own.

    A result that this protocol cannot read is no result here. A class that it lacks is no class, so that the row is
    put before the investigator unless the drug is known.
    """
    if entry.value and entry.kind == EntryKind.MEDICATION:
        try:
            protocol.catalog.drugs.find_class(entry.value.get("class") or "other")
        except InputError:
            return replace(entry, value={key: value for key, value in entry.value.items() if key != "class"})
    if entry.value and entry.kind == EntryKind.FACT:
        try:
            read_entry(protocol.catalog.facts[entry.key], entry.value)
        except (InputError, KeyError):
            return replace(entry, value=None)
    return entry
