"""Entries and medication rows in a few words, for showing beside their controls."""

from criteria.base.figures import show_range
from criteria.base.messages import capitalized, data_text, tr
from criteria.base.ranges import ABOVE_ZERO, Range, exactly
from criteria.base.truth import FALSE, MISSING, TRUE
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication
from criteria.cases.sheets import Sheet
from criteria.catalog.catalog import Catalog
from criteria.catalog.facts import Fact
from criteria.results.trends import level_of
from criteria.wording.phrases import dates_text, value_text
from ui.kit.widgets.text import proper_units


def with_dots(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def value_label(entry: Entry) -> str:
    text = proper_units(str(value_text(entry)))
    return tr("Total {score}", score=text) if isinstance(entry.value, Sheet) else str(capitalized(text))


def level_text(entry: Entry) -> str:
    return {"high": tr("↑ High"), "low": tr("↓ Low"), "": ""}[level_of(entry)]


def flagged_label(entry: Entry) -> str:
    """The value, and whether it is high or low."""
    return f"{value_label(entry)}  {level_text(entry)}".strip()


def unit_choices(fact: Fact) -> dict[str, str]:
    return {name: proper_units(name) for name in fact.units.names}


def conversion_text(entry: Entry) -> str:
    """Says how a result was understood, if that is not obvious from what was typed."""
    if isinstance(entry.value, Range) and entry.unit.factor != 1:
        return proper_units(f"= {show_range(entry.value)} {entry.fact.units.first.name}")
    if entry.fact.type != "positive_negative" or entry.text.isalpha():
        return ""
    if entry.value is MISSING:
        return tr("cannot be read as positive or negative") if entry.high else tr("needs the lab's upper limit")
    return tr("read as positive") if entry.value is TRUE else tr("read as negative") if entry.value is FALSE else ""


def class_text(medication: Medication, catalog: Catalog) -> str:
    return ", ".join(str(data_text(catalog.drugs.classes[name].label)) for name in sorted(medication.classes))


def equivalent_text(medication: Medication, catalog: Catalog) -> str:
    """The daily dose as so much of a reference drug, such as prednisone, for classes whose doses are added up."""
    references = [drug for name in medication.classes if (drug := catalog.drugs.classes[name].reference)]
    if not references or not medication.counts:
        return ""
    if medication.peak == ABOVE_ZERO or not medication.frequency:
        return tr("{drug} equivalent unknown", drug=references[0])
    peak, average = show_range(medication.peak), show_range(medication.average)
    if peak == average:
        return tr("= {drug} {dose} mg/day", drug=references[0], dose=peak)
    return tr("= {drug} {dose} mg, on average {average} mg/day", drug=references[0], dose=peak, average=average)


def telling_equivalent(medication: Medication, catalog: Catalog) -> str:
    """The same, unless it would only repeat the dose, as for prednisone once a day."""
    is_the_dose = medication.milligrams and medication.peak == medication.average == exactly(medication.milligrams)
    return "" if is_the_dose else equivalent_text(medication, catalog)


def span_text(medication: Medication) -> str:
    """A row's dates, in words few enough for one line of a table."""
    start, stop = medication.start, medication.stop
    if not (start and stop) or medication.schedule.is_once:
        return str(capitalized(dates_text(medication)))
    if medication.planned:
        return tr("{start} to {stop}, planned", start=start, stop=stop)
    return tr("{start} to {stop}", start=start, stop=stop)
