import gettext
import json
from dataclasses import replace

import pytest

from criteria.base import messages
from criteria.base.messages import Message
from criteria.cases.medications import read_medication
from criteria.protocols.loading import parse_protocol
from criteria.results.assessment import assess
from criteria.results.snapshot import Snapshot, snapshot
from tests import randomized_trial
from tests.criteria.patients import lupus, steroid
from tests.criteria.small_protocol import case_under
from tests.planning_cases import eligible, prednisone, ward_list

UNREAD = {"dose": "as Dr Wu says", "frequency": "when Li visits", "route": "by her son"}
REMARKS = {"indication": "Her rash", "comment": "Bought in Wuxi", "as_written": "pred for Mrs Li"}
TYPED = ("Secret remedy", "Ward seven", "spoons of Mrs Li", "27-Jan-1993", *UNREAD.values(), *REMARKS.values())


@pytest.fixture(scope="module")
def frozen():
    rows = [
        {"drug": "Secret remedy", "start": "2026-06-01", "stop": "ongoing", "source": "Ward seven"},
        {"drug": "methotrexate", "dose": "2", "unit": "spoons of Mrs Li", "start": "2026-06-01", "stop": "ongoing"},
        {"drug": "prednisone", "start": "2026-06-01", "stop": "ongoing", **UNREAD, **REMARKS},
    ]
    facts = {"meets_acr_1997": "no", "creatinine": {"value": "60 umol/L", "source": "Ward seven"}}
    return snapshot(lupus(facts=facts, add=rows, judgments={"IN03": {"status": "pass", "reason": "Ward seven"}}))


def stored(frozen):
    return json.loads(json.dumps(frozen.model_dump(mode="json"), sort_keys=True))


def test_a_snapshot_survives_storage(frozen):
    again = Snapshot.model_validate(stored(frozen))
    assert again == frozen == Snapshot.model_validate_json(frozen.model_dump_json())
    assert again.for_sponsor == frozen.for_sponsor


def test_the_sponsors_copy_holds_nothing_typed(frozen):
    for typed in TYPED:
        assert typed in frozen.model_dump_json()
        assert typed not in frozen.for_sponsor.model_dump_json()
    assert "1993-01-27" not in json.dumps(frozen.messages)
    assert "unlisted drug 1" in frozen.for_sponsor.model_dump_json()
    assert [line.status for line in frozen.for_sponsor.criteria] == [line.status for line in frozen.criteria]
    assert (frozen.for_sponsor.messages, frozen.for_sponsor.for_sponsor) == ({}, None)


def test_the_sponsors_copy_takes_no_room_unless_a_sentence_differs():
    row = steroid("10", "2026-01-01", "ongoing", drug="Medrol", source="Ward seven")
    frozen = snapshot(lupus(add=[row]))
    assert (stored(frozen)["sponsor_changes"], stored(frozen)["for_sponsor"]) == ({}, None)
    for typed in ("Ward seven", "27-Jan-1993", "Medrol"):
        assert typed not in frozen.for_sponsor.model_dump_json()


def test_the_sponsors_copy_keeps_only_the_parts_that_differ():
    frozen = snapshot(
        lupus(medications=[{"drug": "amlodipine", "dose": "5 mg", "route": "by her son", "stop": "2020"}])
    )
    assert frozen.sponsor_changes["medications.0.route"] == ""
    assert "criteria" not in frozen.sponsor_changes


def test_the_sponsors_copy_keeps_a_dose_that_was_understood():
    frozen = snapshot(
        lupus(medications=[{"drug": "prednisone", "dose": "20 mg/day", "route": "oral", "stop": "ongoing"}])
    )
    assert (frozen.sponsor_changes, frozen.for_sponsor.medications[0].dose) == ({}, "20 mg/day")


def test_a_sponsor_sees_a_dose_that_is_understood_though_it_is_no_mass():
    rows = [{"order": "insulin 10 units sc qhs"}, {"order": "co-trimoxazole 1 tab po MWF"}]
    rows += [{"order": "rituximab 375 mg/m2 iv weekly"}, {"drug": "aspirin", "dose": "2", "unit": "tablets/Mrs Li"}]
    lines = snapshot(assess(eligible(medications=rows))).for_sponsor.medications
    assert {line.dose for line in lines} == {"10 units", "1 tablet", "375 mg/m²", ""}


def test_a_taper_is_listed_as_one_course_with_its_remarks_said_once():
    lines = snapshot(assess(eligible(medications=ward_list()))).medications
    start = [line.drug for line in lines].index("Prednisone")
    taper = lines[start : start + 5]
    assert [(line.drug, line.dose, line.indication) for line in taper[:2]] == [
        ("Prednisone", "60 mg", "lupus nephritis"),
        ("", "40 mg", ""),
    ]
    assert [line.remark for line in taper] == ["", "", "", "In the way of EX07.", "In the way of LD02."]
    assert [line.is_past for line in lines] == [False] * 18 + [True] * 3


@pytest.mark.parametrize(
    ("as_written", "frequency", "is_kept"),
    [
        ("pred 20mg po qd since 2026-05-01", "daily", False),
        ("pred 5 mg x 4 tablets po qd", "daily", True),
        ("pred 20 mg po when it hurts", "when it hurts", True),
    ],
)
def test_an_order_is_quoted_only_if_it_may_say_more_than_its_row(as_written, frequency, is_kept):
    row = prednisone(20, "2026-05-01", "ongoing", frequency=frequency, as_written=as_written)
    [line] = snapshot(assess(eligible(medications=[row]))).medications
    assert line.as_written == (as_written if is_kept else "")


def test_a_washout_that_surely_waits_is_not_softened_by_one_that_only_may():
    case = eligible(facts={"height": None, "weight": None}, medications=[prednisone(25, "2026-01-01", "ongoing")])
    [line] = snapshot(assess(case)).medications
    assert line.remark == "In the way of EX07 and EX08. May be in the way of LD02."


def test_a_class_that_rests_on_a_users_word_is_printed():
    rows = [{"drug": "XY-101", "class": "investigational"}, {"drug": "chloroquine", "class": "antimalarial"}]
    frozen = snapshot(assess(eligible(medications=[row | {"stop": "2024"} for row in rows])))
    for copy in (frozen, frozen.for_sponsor):
        assert {line.remark for line in copy.medications} == {"", "Classed as investigational drug."}


def test_an_order_that_was_not_understood_is_quoted_whole_and_not_in_scraps():
    order = "losartan 50 mg daily, hold if SBP<100"
    [line] = snapshot(assess(eligible(medications=[{"order": order}]))).medications
    assert (line.dose, line.schedule, line.as_written) == ("Unknown", "Unknown", order)


def test_a_trial_whose_rules_read_no_drug_still_has_the_list_and_the_chart():
    case = case_under(parse_protocol(randomized_trial.SOURCE))
    row = read_medication(prednisone(20, "2026-01-01", "ongoing"), case.protocol.catalog)
    protocol = replace(case.protocol, criteria={}, checkpoints={"screening": ()})
    frozen = snapshot(assess(replace(case, protocol=protocol, medications=(row,))))
    assert [line.drug for line in frozen.medications] == ["Prednisone"]
    assert [chart.limits for chart in frozen.dose_charts] == [()]


def test_a_snapshot_from_before_the_list_and_the_chart_is_written_back_as_it_was_read(frozen):
    raw = stored(frozen.for_sponsor) | {"sponsor_changes": {"summary": "For the sponsor"}}
    del raw["medications"], raw["dose_charts"]
    for lane in raw["timeline"]["drugs"]:
        lane.pop("rank", None)
    old = Snapshot.model_validate(raw)
    assert stored(old) == raw
    assert stored(old.for_sponsor) | {"sponsor_changes": raw["sponsor_changes"]} == raw | raw["sponsor_changes"]


def test_each_sentence_has_its_message_beside_it(frozen):
    raw = stored(frozen)
    for place, message in raw["messages"].items():
        sentence = raw
        for step in place.split("."):
            sentence = sentence[int(step) if step.isdigit() else step]
        assert str(Message.from_raw(message)) == sentence
    places = {place.partition(".")[0] for place in raw["messages"]}
    assert places == {"summary", "criteria", "workings", "readings", "conventions", "cautions"}


def test_what_was_signed_stays_as_it_was_when_the_language_changes(frozen, monkeypatch):
    class Shouting(gettext.NullTranslations):
        def gettext(self, message):
            return f"{message}!"

    raw, for_sponsor = stored(frozen), stored(frozen.for_sponsor)
    monkeypatch.setattr(messages, "_translations", Shouting)
    again = Snapshot.model_validate(raw)
    assert (stored(again), stored(again.for_sponsor)) == (raw, for_sponsor)
    assert str(frozen.timeline.milestones[0].label) == str(again.timeline.milestones[0].label) == "Consent"
    assert str(Message.from_raw(again.messages["conventions.1"])) == again.conventions[1] + "!"


def test_a_redacted_snapshot_drops_its_messages_and_keeps_the_sponsors_copy(frozen):
    redacted = frozen.redacted(lambda raw: raw | {"cautions": ()})
    assert (redacted.cautions, redacted.messages, redacted.for_sponsor) == ((), {}, frozen.for_sponsor)


def test_format_1_is_written_back_as_it_was_read(frozen):
    copy = stored(frozen.for_sponsor) | {"format": 1}
    raw = copy | {"summary": "As it was signed", "for_sponsor": copy}
    assert stored(Snapshot.model_validate(raw)) == raw
    assert stored(Snapshot.model_validate(raw).for_sponsor) == copy


def test_a_snapshot_keeps_the_pathway_that_was_signed():
    frozen = snapshot(assess(case_under(parse_protocol(randomized_trial.SOURCE))))
    assert frozen.pathway[2:] == (("randomization", "Randomization"), ("first_dose", "First dose"))
