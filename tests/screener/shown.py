"""Every place in which a signed yes is shown, read as a user would read it."""

import csv
import io

from screener.reports.document import Stamp
from screener.reports.listing import listing_csv
from screener.reports.logs import screening_listing
from screener.reports.packet import Packet
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import signed_summary


def log_line(workspace, attempt_id, cut_off=None):
    view = workspace.candidates.view(attempt_id)
    content = listing_csv(screening_listing(workspace.log.of_trial(view.protocol.id, cut_off)))
    lines = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    return next(line for line in lines if (line["Subject ID"], line["Attempt"]) == (view.number, str(view.attempt)))


def logged(workspace, attempt_id, cut_off=None):
    return log_line(workspace, attempt_id, cut_off)["Decision standing"]


def reprint(workspace, attempt_id, checkpoint="screening", copy=Copy.SITE):
    view = workspace.candidates.view(attempt_id)
    summary = signed_summary(workspace, view, view.decision_at(checkpoint).id)
    return summary_document(summary, copy, Stamp(workspace.now))


def worklist_row(workspace, attempt_id):
    return next(row for row in workspace.worklist.page(everything=True).rows if row.attempt_id == attempt_id)


def to_sign_again(workspace, attempt_id):
    rows = (row for row in workspace.chase.rows() if row.candidate.attempt_id == attempt_id)
    return [str(row.item.text) for row in rows if row.item.kind == "sign_again"]


def packet_contents(workspace, protocol_id, since=None):
    return next(Packet(workspace, protocol_id, since).documents()).html
