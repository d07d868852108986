"""An empty spreadsheet in which a clinic lists its referrals, with a column for each fact that screening needs."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import Message, data_text, joined, msg, tr
from criteria.base.statuses import SCREENING
from criteria.catalog.facts import Fact
from criteria.language.nodes import LabLimit
from criteria.protocols.protocol import Protocol
from screener.reports.listing import Listing, LogField, listing_csv
from screener.store.saving import save_report

ROWS_PREPARED = 2000

_A_DATE = msg("A date, like 2026-04-03 or 03-Apr-2026.")


class _TemplateColumn(NamedTuple):
    heading: str
    help: Message
    choices: tuple[str, ...] = ()
    is_closed: bool = True  # Whether the spreadsheet refuses anything but the choices.


def _columns(protocol: Protocol) -> Iterator[_TemplateColumn]:
    """The headings are never translated, because the importer finds each column by its English heading."""
    yield _TemplateColumn("ID", msg("Your own number for the row, or a screening number to add to that candidate."))
    yield _TemplateColumn("Name", msg("Optional."))
    yield _TemplateColumn("Hospital number", msg("Optional. It finds a patient who is in the workspace already."))
    yield _TemplateColumn("Consent date", _A_DATE)
    yield _TemplateColumn("Consent version", msg("The version of the consent form that was signed."))
    yield _TemplateColumn("Screening date", _both(_A_DATE, msg("The row is assessed as of this day.")))
    yield _TemplateColumn(
        "Results date", _both(_A_DATE, msg("It dates every result in the row that has no date of its own."))
    )
    parts = (part for criterion in protocol.criteria_at(SCREENING) for part in criterion.parts)
    limits = {(part.fact.key, part.side) for part in parts if isinstance(part, LabLimit)}
    for fact in protocol.facts_at(SCREENING):
        yield from _columns_of(fact, [side for side in ("low", "high") if (fact.key, side) in limits])


def _columns_of(fact: Fact, limits: list[str]) -> Iterator[_TemplateColumn]:
    label, prompt, units = fact.label, data_text(fact.prompt), fact.units.names
    if fact.type == "result":
        heading = f"{label} ({units[0]})" if len(units) == 1 else label
        yield _TemplateColumn(heading, _both(prompt, msg("As reported, like 35, <0.2 or pending.")))
        if len(units) > 1:
            yield _TemplateColumn(f"{label} unit", msg("The unit on the report."), units)
        if "low" in limits:
            yield _TemplateColumn(f"{label} LLN", msg("The laboratory's lower limit, in the same unit."))
        if "high" in limits:
            yield _TemplateColumn(f"{label} ULN", msg("The laboratory's upper limit, in the same unit."))
    elif fact.type == "positive_negative":
        words = ("positive", "negative", "equivocal", "pending")
        hint = _both(prompt, msg("Choose a word, or type a titer.")) if fact.positive_titer else prompt
        yield _TemplateColumn(label, hint, words, is_closed=False)
    elif fact.type == "score":
        items = ", ".join(fact.items)
        yield _TemplateColumn(label, msg("The total."))
        yield _TemplateColumn(
            f"{label} present", msg("The items that are present, with commas between: {items}.", items=items)
        )
        yield _TemplateColumn(
            f"{label} absent",
            msg("The items that are absent, or `rest` for all the others."),
            ("rest",),
            is_closed=False,
        )
    elif fact.type in ("yes_no", "choice"):
        yield _TemplateColumn(label, prompt, (*(fact.choices.values() or ("yes", "no")), "unknown"))
    else:
        yield _TemplateColumn(label, _both(prompt, _A_DATE if fact.type == "date" else msg("A number.")))


def _both(first: Message, second: Message) -> Message:
    return joined("space", (first, second))


def save_template(protocol: Protocol, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise InputError(tr("A template is an .xlsx or .csv file."), tr("End its name so."), file=str(path))
    save_report(path, suffix, template_csv(protocol) if suffix == ".csv" else template_xlsx(protocol))


def template_csv(protocol: Protocol) -> bytes:
    return listing_csv(Listing(msg("Candidates"), "", [LogField(each.heading) for each in _columns(protocol)], []))


def template_xlsx(protocol: Protocol) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        heading = book.add_format(
            {"bold": True, "text_wrap": True, "valign": "vcenter", "bg_color": "#E4ECF7", "bottom": 1}
        )
        # Text cells keep 007, 1:80 and 2019-07 as they are typed.
        text = book.add_format({"num_format": "@"})
        sheet = book.add_worksheet("Candidates")
        sheet.freeze_panes(1, 1)
        sheet.set_row(0, 48)
        for place, column in enumerate(_columns(protocol)):
            sheet.set_column(place, place, min(max(12, len(column.heading) * 0.6 + 4), 24), text)
            sheet.write_string(0, place, column.heading, heading)
            # Excel allows only 255 characters in a hint or a list of choices. A longer hint goes into a comment.
            hint = str(column.help)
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
