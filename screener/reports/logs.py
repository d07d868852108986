"""The three lists that a site keeps for each trial.

The *screening log* has a row for each attempt in which the candidate consented, and the *pre-screening log* has one
for everyone who was considered at all. Both call people only by their number. The *identification code list* says who
has which number, and never leaves the site.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from criteria.base.messages import joined, msg, tr, trn
from screener.base.progress import Progress
from screener.queries.log import CodeRow, LogRow, TrialLog
from screener.reports import log_fields
from screener.reports.document import Stamp, dotted
from screener.reports.listing import Listing, Sum, Tally, listing_csv, listing_document
from screener.reports.report import Report, as_of_label, file_name, heading

MOST_NAMED = 20


def screening_listing(log: TrialLog, *, with_notes: bool = False) -> Listing:
    title = msg("Screening log, with notes") if with_notes else msg("Screening log")
    fields, totals = log_fields.screening_fields(log.pathway, with_notes=with_notes), log.totals
    enrolled = Tally(tr("Enrolled"), totals.enrolled)
    screened = [Tally(tr("In screening"), totals.in_screening), Tally(tr("Screen failures"), totals.failed), enrolled]
    since = [Tally(tr("Under way"), totals.under_way), Tally(tr("Discontinued"), totals.discontinued)]
    since.append(Tally(str(log.pathway.last.stage_label), totals.completed))
    sums = [Sum(Tally(tr("Screened"), totals.screened), screened), Sum(enrolled, since)]
    return _named(Listing(title, heading(log), fields, log.screened, sums), log, "screening-log", with_notes)


def pre_screening_listing(log: TrialLog, *, with_notes: bool = False) -> Listing:
    title = msg("Pre-screening log, with notes") if with_notes else msg("Pre-screening log")
    fields, totals = log_fields.pre_screening_fields(with_notes=with_notes), log.totals
    parts = [
        Tally(tr("In pre-screening"), totals.in_pre_screening),
        Tally(tr("Pre-screen losses"), totals.pre_screen_losses),
        Tally(tr("Consented"), totals.screened),
    ]
    sums = [Sum(Tally(tr("Referred"), totals.referred), parts)]
    return _named(Listing(title, heading(log), fields, log.referrals, sums), log, "pre-screening-log", with_notes)


def _named(listing: Listing, log: TrialLog, kind: str, with_notes: bool) -> Listing:
    """Typed notes could identify a patient, so a log that has them says so on each page and in its file's name."""
    mark, kind = (tr("NOT FOR THE SPONSOR"), f"{kind}-with-notes") if with_notes else ("", kind)
    return replace(listing, notes=left_out(log), mark=mark, file_name=file_name(log, kind))


def code_listing(log: TrialLog, people: Sequence[CodeRow]) -> Listing:
    return Listing(
        title=msg("Identification code list"),
        subtitle=heading(log),
        fields=log_fields.code_fields(),
        items=people,
        notes=[tr("This list names patients. Keep it at the site, and never send it to the sponsor.")],
        mark=tr("CONFIDENTIAL"),
        file_name=file_name(log, "CONFIDENTIAL-code-list"),
    )


def narrowed(listing: Listing, items: Sequence[Any]) -> Listing:
    """The listing with only these items, in this order. It does not say what was searched for, which may be a name."""
    if len(items) == len(listing.items):
        return replace(listing, items=items)
    note = trn(
        "An extract of {some} of {count} row. The totals are of all.",
        "An extract of {some} of {count} rows. The totals are of all.",
        len(listing.items),
        some=len(items),
    )
    return replace(
        listing,
        title=msg("{title} (extract)", title=listing.title),
        items=items,
        notes=[note, *listing.notes],
        file_name=f"{listing.file_name}-extract",
    )


def listing_report(log: TrialLog, listing: Listing) -> Report:
    def workbook(stamp: Stamp, progress: Progress) -> bytes:
        from screener.reports.workbook import listing_xlsx  # Its library is slow to load.

        return listing_xlsx(listing, stamp, progress)

    return Report(
        title=str(listing.title),
        description=dotted(listing.title, as_of_label(log), msg("rows: {count}", count=len(listing.items))),
        protocol_id=log.protocol_id,
        file_name=listing.file_name,
        document=partial(listing_document, listing),
        files={".xlsx": workbook, ".csv": lambda _, progress: listing_csv(listing, progress)},
    )


def left_out(log: TrialLog) -> list[str]:
    """Notes on the attempts that the totals leave out, for a reader who finds gaps in the screening numbers."""
    notes = []
    if numbers := _numbers(log.gone_on_without_consent):
        notes.append(
            tr("Went on with no consent on record, and so not counted as screened: {numbers}.", numbers=numbers)
        )
    if log.voided:
        notes.append(tr("Voided as opened by mistake, and counted nowhere: {numbers}.", numbers=_numbers(log.voided)))
    return notes


def attempt_name(row: LogRow) -> str:
    return row.number if row.attempt == 1 else tr("{number} attempt {attempt}", number=row.number, attempt=row.attempt)


def _numbers(rows: Sequence[LogRow]) -> str:
    names = joined("comma", map(attempt_name, rows[:MOST_NAMED]))
    more = len(rows) - MOST_NAMED
    return trn("{names}, and {count} more", "{names}, and {count} more", more, names=names) if more > 0 else str(names)
