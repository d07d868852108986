"""The screening log, the pre-screening log and the identification code list."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from criteria.base.messages import tr
from screener.base.progress import Progress
from screener.queries.log import CodeRow, LogRow
from screener.queries.trial_log import Totals, TrialLog
from screener.reports import log_fields
from screener.reports.document import Stamp
from screener.reports.listing import Listing, Sum, listing_csv, listing_document
from screener.reports.report import Report, as_of, file_name, heading

MOST_NAMED = 20


def screening_listing(log: TrialLog, *, with_notes: bool = False) -> Listing:
    return Listing(
        title=tr("Screening log, with notes") if with_notes else tr("Screening log"),
        subtitle=heading(log),
        fields=log_fields.screening_fields(with_notes=with_notes),
        items=log.screened,
        sums=screening_sums(log.totals),
        notes=left_out(log),
        mark=tr("NOT FOR THE SPONSOR") if with_notes else "",
        file_name=file_name(log, "screening-log" + "-with-notes" * with_notes),
    )


def pre_screening_listing(log: TrialLog, *, with_notes: bool = False) -> Listing:
    return Listing(
        title=tr("Pre-screening log, with notes") if with_notes else tr("Pre-screening log"),
        subtitle=heading(log),
        fields=log_fields.pre_screening_fields(with_notes=with_notes),
        items=log.referrals,
        sums=[pre_screening_sum(log.totals)],
        notes=left_out(log),
        mark=tr("NOT FOR THE SPONSOR") if with_notes else "",
        file_name=file_name(log, "pre-screening-log" + "-with-notes" * with_notes),
    )


def code_listing(log: TrialLog, people: Sequence[CodeRow]) -> Listing:
    return Listing(
        title=tr("Identification code list"),
        subtitle=heading(log),
        fields=log_fields.code_fields(),
        items=people,
        notes=[tr("This list names patients. Keep it at the site, and never send it to the sponsor.")],
        mark=tr("CONFIDENTIAL"),
        file_name=file_name(log, "CONFIDENTIAL-code-list"),
    )


def narrowed(listing: Listing, items: Sequence[Any]) -> Listing:
    """In the order given. What was searched for is not said, since it may be a name."""
    if len(items) == len(listing.items):
        return replace(listing, items=items)
    note = tr("An extract of {some} of {all} rows. The totals are of all.", some=len(items), all=len(listing.items))
    return replace(
        listing,
        title=tr("{title} (extract)", title=listing.title),
        items=items,
        notes=[note, *listing.notes],
        file_name=f"{listing.file_name}-extract",
    )


def listing_report(log: TrialLog, listing: Listing) -> Report:
    def workbook(stamp: Stamp, progress: Progress) -> bytes:
        from screener.reports.workbook import listing_xlsx  # Its library is slow to load.

        return listing_xlsx(listing, stamp, progress)

    return Report(
        title=listing.title,
        description=" · ".join((listing.title, as_of(log), tr("rows: {count}", count=len(listing.items)))),
        protocol_id=log.protocol_id,
        file_name=listing.file_name,
        document=partial(listing_document, listing),
        files={".xlsx": workbook, ".csv": lambda _, progress: listing_csv(listing, progress)},
    )


def screening_sums(totals: Totals) -> tuple[Sum, Sum]:
    enrolled = (tr("Enrolled"), totals.enrolled)
    screened = ((tr("In screening"), totals.in_screening), (tr("Screen failures"), totals.failed), enrolled)
    since = (
        (tr("Under way"), totals.under_way),
        (tr("Discontinued"), totals.discontinued),
        (tr("Infused"), totals.infused),
    )
    return Sum((tr("Screened"), totals.screened), screened), Sum(enrolled, since)


def pre_screening_sum(totals: Totals) -> Sum:
    parts = (
        (tr("In pre-screening"), totals.in_pre_screening),
        (tr("Pre-screen losses"), totals.pre_screen_losses),
        (tr("Consented"), totals.screened),
    )
    return Sum((tr("Referred"), totals.referred), parts)


def left_out(log: TrialLog) -> list[str]:
    """What someone who counts the numbers would otherwise miss."""
    notes = []
    if rows := log.gone_on_without_consent:
        template = "Went on with no consent on record, and so not counted as screened: {numbers}."
        notes.append(tr(template, numbers=_numbers(rows)))
    if log.voided:
        notes.append(tr("Voided as opened by mistake, and counted nowhere: {numbers}.", numbers=_numbers(log.voided)))
    return notes


def attempt_name(row: LogRow) -> str:
    return row.number if row.attempt == 1 else tr("{number} attempt {attempt}", number=row.number, attempt=row.attempt)


def _numbers(rows: Iterable[LogRow]) -> str:
    names = [attempt_name(row) for row in rows]
    more = [tr("and {count} more", count=len(names) - MOST_NAMED)] if len(names) > MOST_NAMED else []
    return ", ".join([*names[:MOST_NAMED], *more])
