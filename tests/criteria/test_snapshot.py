import gettext
import json

import pytest

from criteria.base import messages
from criteria.base.messages import Message
from criteria.protocols.loading import parse_protocol
from criteria.results.assessment import assess
from criteria.results.snapshot import Snapshot, snapshot
from tests import randomized_trial
from tests.criteria.patients import lupus, steroid
from tests.criteria.small_protocol import case_under

TYPED = ("Secret remedy", "Ward seven", "spoons of Mrs Li", "27-Jan-1993")


@pytest.fixture(scope="module")
def frozen():
    rows = [
        {"drug": "Secret remedy", "start": "2026-06-01", "stop": "ongoing", "source": "Ward seven"},
        {"drug": "methotrexate", "dose": "2", "unit": "spoons of Mrs Li", "start": "2026-06-01", "stop": "ongoing"},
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
