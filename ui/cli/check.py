"""`screener check`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from criteria.base.messages import tr
from criteria.base.statuses import VERDICT_OF_STATUS, status_label
from ui.cli import console, import_options
from ui.cli.options import AsJson, CaseFiles, PaperOption, ProtocolOption, SiteOption, UserOption

if TYPE_CHECKING:
    from criteria.results.assessment import Assessment


def check(
    files: CaseFiles,
    as_json: AsJson = False,
    brief: Annotated[bool, Option("--brief", help=tr("Leave out the criteria that pass."))] = False,
    pdf: Annotated[Path | None, Option(metavar="OUT", help=tr("Also write each case's summary to this PDF."))] = None,
    sponsor: Annotated[bool, Option("--sponsor", help=tr("Make the PDF a sponsor's copy."))] = False,
    paper: PaperOption = None,
    protocol: ProtocolOption = None,
    workspace: SiteOption = None,
    user: UserOption = None,
    as_of: import_options.AsOfOption = "",
    date_order: import_options.DateOrderOption = None,
    decimal_mark: import_options.DecimalMarkOption = None,
    results_date: import_options.ResultsDateOption = "",
    sheet: import_options.SheetOption = "",
    match: import_options.MatchOption = None,
    confirm: import_options.ConfirmOption = None,
) -> None:
    from ui.cli.case_batch import CaseBatch, heading, json_heading

    asked = import_options.Asked(date_order, decimal_mark, results_date, sheet, match, confirm, as_of)
    batch = CaseBatch(files, protocol, workspace, user, as_json=as_json, asked=asked)
    assessments: Iterable[Assessment] = batch.assessments()
    if pdf:
        from ui.cli.pdf import write_summaries

        # First, so that the file does not depend on whether anyone reads the output to its end.
        assessments = write_summaries(pdf, assessments, paper, for_sponsor=sponsor)
    for assessment in assessments:
        case = assessment.case
        cautions = [*(caution.text for caution in assessment.cautions), *batch.cautions_on(case)]
        if as_json:
            console.say_json(json_heading(case) | _record(assessment, cautions))
        else:
            console.say(heading(case), *_lines(assessment, cautions, brief), "")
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
        rows.append((result.code, status, f"{criterion.title}. {result.explanation}"))
    yield assessment.summary
    yield from console.aligned(rows, "  ")
    yield from (console.hanging(f"  {tr('Caution:')} ", caution) for caution in cautions)
    for entry in assessment.ignored:
        text = tr("{label} of {day} is dated after the assessment.", label=entry.fact.label, day=entry.date)
        yield console.hanging(f"  {tr('Ignored:')} ", text)
