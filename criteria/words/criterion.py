"""The explanation of a criterion: what was found, under which readings, and what happens next."""

from datetime import date

from criteria.case import Judgment
from criteria.cautions import overlaps
from criteria.deciding import Decision, Trial
from criteria.protocol import Criterion, Protocol
from criteria.rules.chart import Chart
from criteria.rules.courses import NO_END
from criteria.rules.nodes import SameDose
from criteria.translation import tr
from criteria.values.dates import show_day
from criteria.values.figures import show_range
from criteria.vocabulary import Status, status_label
from criteria.washouts import Restriction
from criteria.words import phrases
from criteria.words.findings import sentences
from criteria.words.needs import need_text


def explain(
    criterion: Criterion,
    decision: Decision,
    chart: Chart,
    *,
    rechecked: bool,
    judgment: Judgment | None,
    clears_on: date | None,
    restrictions: list[Restriction],
) -> str:
    parts = [tr("This screening criterion would now fail.")] if rechecked else []
    parts += _under_each_reading(criterion, decision, chart)
    if criterion.reads_medications:
        parts += _overlaps_in_doses(decision, chart)
    if decision.status is Status.MISSING:
        parts.append(tr("Needs: {needs}.", needs="; ".join(dict.fromkeys(map(need_text, decision.needs)))))
    if judgment:
        parts.append(
            tr("The investigator's judgment: {status}.", status=status_label(judgment.status, criterion.kind).lower())
        )
    elif rechecked or decision.status is Status.REVIEW:
        parts.append(tr("The investigator must decide."))
    if clears_on:
        parts.append(tr("Clears on {day}.", day=show_day(clears_on)))
    elif any(restriction.last_taken == NO_END for restriction in restrictions):
        parts.append(tr("There is no clearing date until a last dose is set."))
    parts += [last_allowed_text(restriction) for restriction in restrictions]
    return " ".join(parts)


def restricted_text(restriction: Restriction) -> str:
    if restriction.above is None:
        return restriction.drugs.label
    return tr("{drugs} above {dose} mg", drugs=restriction.drugs.label, dose=show_range(restriction.above))


def last_allowed_text(restriction: Restriction) -> str:
    text = tr(
        "Last day allowed for {drugs}: {day}",
        drugs=restricted_text(restriction),
        day=show_day(restriction.last_allowed),
    )
    later = (
        tr("{drug}, being ineffective: {day}", drug=row.name, day=show_day(restriction.last_allowed_for(row)))
        for row in restriction.rows
        if restriction.last_allowed_for(row) > restriction.last_allowed
    )
    return text + phrases.bracketed(*later) + "."


def readings_text(trial: Trial, protocol: Protocol) -> str:
    return phrases.listed(f"“{protocol.ambiguities[name].readings[key].label}”" for name, key in trial.variant.readings)


def _under_each_reading(criterion: Criterion, decision: Decision, chart: Chart) -> list[str]:
    told = [_trial_sentences(criterion, trial, chart) for trial in decision.trials]
    shared = [text for text in told[0] if all(text in other for other in told[1:])]
    if all(texts == shared for texts in told):
        return shared
    if len({trial.status for trial in decision.trials}) == 1:
        return list(dict.fromkeys(text for texts in told for text in texts))
    lines = [*shared, tr("The sources can be read in more than one way.")]
    for trial, texts in zip(decision.trials, told, strict=True):
        reading, status = readings_text(trial, chart.case.protocol), status_label(trial.status, criterion.kind).lower()
        lines.append(tr("Read as {reading}: {status}.", reading=reading, status=status))
        lines += [text for text in texts if text not in shared]
    return lines


def _trial_sentences(criterion: Criterion, trial: Trial, chart: Chart) -> list[str]:
    texts = sentences(trial.findings, chart.case.as_of)
    if trial.is_contradicted and criterion.review_note:
        texts.append(criterion.review_note)
    for name in trial.vague_milestones:
        texts.append(tr("The same holds for any day of {milestone} in {span}.", milestone=name, span=chart.dates[name]))
    return texts


def _overlaps_in_doses(decision: Decision, chart: Chart) -> list[str]:
    texts = []
    for overlap in overlaps(chart):
        for finding in (finding for trial in decision.trials for finding in trial.findings):
            exposure = finding.exposure
            is_about_doses = bool(finding.amounts) or isinstance(finding.test, SameDose)
            if exposure and is_about_doses and overlap.affects(exposure):
                texts.append(overlap.text)
    return list(dict.fromkeys(texts))
