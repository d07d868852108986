"""`screener check`, which decides cases and stores nothing."""

from collections.abc import Iterator
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from criteria.base.messages import data_text, msg, tr
from criteria.base.statuses import VERDICT_OF_STATUS, status_label
from ui.cli import console, import_options
from ui.cli.options import AsJson, CaseFiles, PaperOption, ProtocolOption, SiteOption, UserOption, option
from ui.cli.pdf import write_summaries

if TYPE_CHECKING:
    from criteria.results.assessment import Assessment


def check(
    files: CaseFiles,
    as_json: AsJson = False,
    brief: Annotated[bool, option("--brief", help=msg("Leave out the criteria that pass."))] = False,
    pdf: Annotated[Path | None, option(metavar="OUT", help=msg("Also write each case's summary to this PDF."))] = None,
    sponsor: Annotated[bool, option("--sponsor", help=msg("Make the PDF a sponsor's copy."))] = False,
    paper: PaperOption = None,
    protocol: ProtocolOption = None,
    workspace: SiteOption = None,
    user: UserOption = None,
    as_of: import_options.AsOfOption = "",
    date_order: import_options.DateOrderOption = "",
    decimal_mark: import_options.DecimalMarkOption = None,
    results_date: import_options.ResultsDateOption = "",
    sheet: import_options.SheetOption = "",
    match: import_options.MatchOption = None,
    confirm: import_options.ConfirmOption = None,
) -> None:
    from ui.cli.case_batch import CaseBatch, heading, json_heading

    asked = import_options.Asked(date_order, decimal_mark, results_date, sheet, match, confirm, as_of)
    batch = CaseBatch(files, protocol, workspace, user, as_json=as_json, asked=asked)
    checked = batch.assessments()
    if pdf:
        # The PDF is written first, so that it exists even if the output is piped to a program that stops reading.
        checked, for_pdf = tee(checked)
        write_summaries(pdf, (assessment for assessment, _ in for_pdf), paper, for_sponsor=sponsor)
    for assessment, cautions in checked:
        if as_json:
            console.say_json(json_heading(assessment.case) | _record(assessment, cautions))
        else:
            console.say(heading(assessment.case), *_lines(assessment, cautions, brief), "")
    batch.finish()


def _record(assessment: "Assessment", cautions: list[str]) -> dict[str, object]:
    return {
        "verdict": assessment.verdict,
        "criteria": [
            {
                "code": result.code,
                "status": result.status,
                "clears_on": result.clears_on,
                "needs": result.needs,
                "explanation": result.explanation,
            }
            for result in assessment.criteria
        ],
        "cautions": cautions,
        "ignored": [{"key": entry.fact.key, "date": entry.date and entry.date.iso()} for entry in assessment.ignored],
    }


def _lines(assessment: "Assessment", cautions: list[str], brief: bool) -> Iterator[str]:
    problems = [result for status in VERDICT_OF_STATUS for result in assessment.criteria if result.status is status]
    passing = [] if brief else [result for result in assessment.criteria if result.status.passes]
    rows = []
    for result in (*problems, *passing):
        label, criterion = status_label(result.status, result.criterion.kind), result.criterion
        status = label if result.status.passes else label.upper()
        rows.append((result.code, status, f"{data_text(criterion.title)}. {result.explanation}"))
    yield assessment.summary
    yield from console.aligned(rows, "  ")
    caution_lead, ignored_lead = tr("Caution:"), tr("Ignored:")
    yield from (console.hanging(f"  {caution_lead} ", caution) for caution in cautions)
    for entry in assessment.ignored:
        text = tr("{label} of {day} is dated after the assessment.", label=data_text(entry.fact.label), day=entry.date)
        yield console.hanging(f"  {ignored_lead} ", text)
