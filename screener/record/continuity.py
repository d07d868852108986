"""What was recorded under one protocol must stay readable, and mean the same, under the next."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from criteria.base.errors import InputError
from criteria.base.messages import data_text, joined, tr
from criteria.cases.entries import read_entry
from criteria.catalog.facts import Fact
from criteria.protocols.pathway import Pathway
from criteria.protocols.protocol import Protocol
from screener.record.terms import EntryKind
from screener.store.rows import EntryRow


def breaks(old: Protocol, new: Protocol, may_have_entries: Callable[[str], bool]) -> Iterator[str]:
    """Each reason why the version `new` cannot take over the candidates who were entered under `old`."""
    read = {fact.key for checkpoint in old.checkpoints for fact in old.facts_at(checkpoint)}
    yield from _pathway_breaks(old.pathway, new.pathway)
    for key, fact in old.catalog.facts.items():
        successor = new.catalog.facts.get(key, fact)
        if successor.is_own and not fact.is_own and key not in read:
            # The protocol takes, for something of its own, a name that the catalog gained after it was first written.
            if may_have_entries(key):
                yield tr(
                    "Entries may be made for the catalog's “{label}” ({key}) before this takes effect, or have been. "
                    "Declare the protocol's own fact under another name.",
                    label=data_text(fact.label),
                    key=key,
                )
        elif not still_reads(fact, successor):
            yield tr(
                "“{label}” ({key}) has lost or changed a type, unit, choice, item or limit that entries may use. "
                "Restore it, and declare a new fact under another name.",
                label=data_text(fact.label),
                key=key,
            )
    for name in sorted(old.catalog.drugs.classes.keys() - new.catalog.drugs.classes.keys()):
        yield tr("Medication rows may use the drug class {name}. Keep it declared.", name=name)
    for name in old.checkpoints:
        if name not in new.checkpoints:
            yield tr("Decisions may have been signed at {name}. Keep a criterion there.", name=old.pathway.label(name))


def _pathway_breaks(old: Pathway, new: Pathway) -> Iterator[str]:
    """A step may be given another label, and a new one may be put in before the last.

    Anything else would lose a recorded date, or change who counts as enrolled, treated or finished.
    """
    kept = tuple(name for name in new.checkpoints if name in old.checkpoints)
    if kept != old.checkpoints:
        yield tr(
            "Dates may have been recorded for these steps: {names}. Keep each of them, by that name and in that order. "
            "A step's label can change.",
            names=joined("comma", old.checkpoints),
        )
    elif new.last.name != old.last.name:
        yield tr("{step} completes an attempt. Once there are candidates, no step can follow it.", step=old.last.label)
    if old.enrolled_at != new.enrolled_at or old.enrollment_is_recorded != new.enrollment_is_recorded:
        yield tr("The step at which a candidate is enrolled cannot change once there are candidates.")
    if old.treatment_starts_at != new.treatment_starts_at:
        yield tr("The step that starts treatment cannot change once there are candidates.")


def still_reads(old: Fact, new: Fact) -> bool:
    """Whether everything that can be entered for the fact `old` is also a valid entry for `new`."""
    return (
        new.type == old.type
        and set(old.choices) <= set(new.choices)
        and set(old.units.names) <= set(new.units.names)
        and (old.units.first.name == new.units.first.name or (bool(old.units.units) and new.maximum is None))
        and {key: item.weight for key, item in old.items.items()}
        == {key: item.weight for key, item in new.items.items()}
        and (new.maximum is None or (old.maximum is not None and new.maximum >= old.maximum))
        and (old.whole or not new.whole)
        and (old.above_zero or not new.above_zero)
        and (new.identifying or not old.identifying)
        and new.not_before in ("", old.not_before)
        and (new.positive_titer is not None or old.positive_titer is None)
    )


def as_read_under(entry: EntryRow, protocol: Protocol) -> EntryRow:
    """Fits an entry to this protocol. Another trial or version may have had a unit or a drug class of its own.

    A result that this protocol cannot read is treated as absent. A medication loses a class that this protocol lacks,
    so that it is put before the investigator unless the drug itself is known.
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
