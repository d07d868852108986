"""A referral list to fill in, made from a protocol."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.catalog.facts import Fact
from criteria.language.nodes import LabLimit
from criteria.protocols.protocol import Protocol
from screener.reports.table import TableReport, table_csv
from screener.store.saving import save_report

ROWS_PREPARED = 2000


class _TemplateColumn(NamedTuple):
    heading: str
    help: str
    choices: tuple[str, ...] = ()
    is_closed: bool = True  # whether only its choices may be entered


def _columns(protocol: Protocol) -> Iterator[_TemplateColumn]:
    """Headings stay in English, the language that they are matched in; facts go by their labels."""
    a_date = tr("A date, like 2026-04-03 or 03-Apr-2026.")
    yield _TemplateColumn("ID", tr("Your own number for the row, or a screening number to add to that candidate."))
    yield _TemplateColumn("Name", tr("Optional."))
    yield _TemplateColumn("Hospital number", tr("Optional. It finds a patient who is in the workspace already."))
    yield _TemplateColumn("Consent date", a_date)
    yield _TemplateColumn("Consent version", tr("The version of the consent form that was signed."))
    yield _TemplateColumn("Screening date", f"{a_date} {tr('The row is assessed as of this day.')}")
    yield _TemplateColumn(
        "Results date", f"{a_date} {tr('It dates every result in the row that has no date of its own.')}"
    )
    parts = (part for criterion in protocol.criteria_at("screening") for part in criterion.parts)
    limits = {(part.fact.key, part.side) for part in parts if isinstance(part, LabLimit)}
    for fact in protocol.facts_at("screening"):
        yield from _columns_of(fact, a_date, [side for side in ("low", "high") if (fact.key, side) in limits])


def _columns_of(fact: Fact, a_date: str, limits: list[str]) -> Iterator[_TemplateColumn]:
    label, units = fact.label, fact.units.names
    if fact.type == "result":
        heading = f"{label} ({units[0]})" if len(units) == 1 else label
        yield _TemplateColumn(heading, f"{fact.prompt} {tr('As reported, like 35, <0.2 or pending.')}")
        if len(units) > 1:
            yield _TemplateColumn(f"{label} unit", tr("The unit on the report."), units)
        if "low" in limits:
            yield _TemplateColumn(f"{label} LLN", tr("The laboratory's lower limit, in the same unit."))
        if "high" in limits:
            yield _TemplateColumn(f"{label} ULN", tr("The laboratory's upper limit, in the same unit."))
    elif fact.type == "positive_negative":
        words = ("positive", "negative", "equivocal", "pending")
        yield _TemplateColumn(
            label, f"{fact.prompt} {tr('Choose a word, or type a titer.') if fact.positive_titer else ''}", words, False
        )
    elif fact.type == "score":
        items = ", ".join(fact.items)
        yield _TemplateColumn(label, tr("The total."))
        yield _TemplateColumn(
            f"{label} present", tr("The items that are present, with commas between: {items}.", items=items)
        )
        yield _TemplateColumn(
            f"{label} absent", tr("The items that are absent, or `rest` for all the others."), ("rest",), False
        )
    elif fact.type in ("yes_no", "choice"):
        yield _TemplateColumn(label, fact.prompt, (*(fact.choices.values() or ("yes", "no")), "unknown"))
    else:
        yield _TemplateColumn(label, f"{fact.prompt} {a_date if fact.type == 'date' else tr('A number.')}")


def save_template(protocol: Protocol, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise InputError(tr("A template is an .xlsx or .csv file."), tr("End its name so."), file=str(path))
    save_report(path, suffix, template_csv(protocol) if suffix == ".csv" else template_xlsx(protocol))


def template_csv(protocol: Protocol) -> bytes:
    return table_csv(TableReport(protocol.id, [column.heading for column in _columns(protocol)], []))


def template_xlsx(protocol: Protocol) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        heading = book.add_format(
            {"bold": True, "text_wrap": True, "valign": "vcenter", "bg_color": "#E4ECF7", "bottom": 1}
        )
        # Text cells keep 007, 1:80 and 2019-07 as they are typed.
        text = book.add_format({"num_format": "@"})
        sheet = book.add_worksheet(tr("Candidates"))
        sheet.freeze_panes(1, 1)
        sheet.set_row(0, 48)
        for place, column in enumerate(_columns(protocol)):
            sheet.set_column(place, place, min(max(12, len(column.heading) * 0.6 + 4), 24), text)
            sheet.write_string(0, place, column.heading, heading)
            # Excel takes 255 characters for a hint, and as many for a list.
            hint = column.help.strip()
            rule: dict[str, object] = {
                "validate": "any",
                "input_message": hint if len(hint) < 255 else hint[:250] + "…",
            }
            if column.choices and len(",".join(column.choices)) < 255 and "," not in "".join(column.choices):
                rule |= {"validate": "list", "source": list(column.choices), "show_error": column.is_closed}
            sheet.data_validation(1, place, ROWS_PREPARED, place, rule)
            if len(hint) >= 255:
                sheet.write_comment(0, place, hint, {"x_scale": 3, "y_scale": 3})
    return content.getvalue()
