"""What a workspace or a case file says, as plain data that can be kept beside it and compared in any later version."""

import json
from datetime import UTC, datetime

import screener
from tests.screener.clinic import Clock

LAST_DAY = datetime(2026, 4, 14, 9, tzinfo=UTC)


def last_days_clock():
    clock = Clock()
    clock.now = LAST_DAY
    return clock


def decided(case_file):
    return {
        case.id: {each.code: f"{each.status} {each.clears_on or ''}".strip() for each in screener.assess(case).criteria}
        for case in screener.read_cases(case_file)
    }


def contents(workspace):
    trials = workspace.protocols.all()
    found = {
        "site": [workspace.settings.site_name, workspace.settings.idle_minutes],
        "users": {user.login: [user.name, sorted(user.roles), user.active] for user in workspace.users.all()},
        "trials": {trial: _trial(workspace, trial) for trial in trials},
        "protocol_drafts": {trial: draft.text[-60:] for trial, draft in workspace.amendments.drafts().items()},
        "attempts": {f"{row.number}/{row.attempt}": _attempt(workspace, row) for row in workspace.log.rows()},
    }
    return json.loads(json.dumps(found, default=str))


def _trial(workspace, trial):
    protocols = workspace.protocols
    return {
        "versions": [[each.protocol.digest, bool(each.verified)] for each in protocols.versions(trial)],
        "readings": protocols.readings(trial),
        "screening_window": protocols.windows(trial).screening,
    }


def _attempt(workspace, row):
    view = workspace.candidates.view(row.attempt_id)
    return {
        "identity": [view.name, view.hospital_number],
        "standing": [row.standing.key_in(row.pathway), row.stage.key, view.protocol.version, view.void_reason],
        "entries": [f"{each.key} {json.dumps(each.raw, ensure_ascii=False, sort_keys=True)}" for each in view.entries],
        "typed_but_unsaved": workspace.drafts.of(row.attempt_id),
        "statuses": {each.code: each.status for each in view.assessment().criteria},
        "decisions": [_decision(workspace, view, decision) for decision in view.decisions],
        "closure": view.closure and [view.closure.kind, view.closure.reason.wording, view.closure.note],
        "flags": [[flag.kind, flag.message, flag.resolution] for flag in view.flags],
    }


def _decision(workspace, view, decision):
    frozen = workspace.decisions.frozen(view.attempt_id, decision.id)
    return {
        "signed": [decision.checkpoint, decision.outcome, decision.signer_name, decision.in_ink],
        "is_superseded": decision.is_superseded,
        "sentences": {line.code: line.explanation for line in frozen.snapshot.criteria},
    }
