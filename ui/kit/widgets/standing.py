"""The colors of flags and of signed decisions, so that every page shows them alike."""

from screener.queries.views import DecisionView
from screener.record.terms import FlagKind, Outcome
from ui.kit.theme import Tone


def tone_of_flag(kind: FlagKind) -> Tone:
    if kind in (FlagKind.CONTRADICTED, FlagKind.BARRED_SINCE, FlagKind.DEVIATION):
        return Tone.BAD
    return Tone.INFO if kind is FlagKind.ALERT else Tone.REVIEW


def tone_of_decision(decision: DecisionView) -> Tone:
    if decision.is_challenged and not all(doubt.answer for doubt in decision.doubts):
        return Tone.BAD
    if decision.caveat:
        return Tone.REVIEW
    if decision.outcome in (Outcome.HOLD, Outcome.ELIGIBLE_AFTER_WASHOUTS):
        return Tone.WAIT
    return Tone.GOOD if decision.outcome.goes_on else Tone.BAD
