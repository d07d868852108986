from datetime import timedelta
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from criteria.cases.case import read_case
from criteria.results.assessment import assess
from criteria.results.planner import plan
from criteria.results.snapshot import snapshot
from tests.criteria.patients import B_ALL, LUPUS, TODAY, b_all, case_of, lupus, raw_case
from tests.properties.quick import quick


def days(first, last):
    return st.integers(first, last).map(lambda offset: (TODAY + timedelta(offset)).isoformat())


def values(fact):
    if fact.type == "score":
        items = st.lists(st.sampled_from(list(fact.items)), max_size=3)
        return st.fixed_dictionaries({"present": items}, optional={"absent": st.just("rest")})
    if fact.type == "result":
        value = st.sampled_from(["1", "2", "5", "<5", ">3", "60", "95", "pending"])
        details = {"value": value, "unit": st.sampled_from(fact.units.names or [""])}
        return st.fixed_dictionaries(details, optional={"high": st.sampled_from(["1", "30"])}).filter(
            lambda result: result["unit"] != "m"
        )
    words = {
        "yes_no": ["yes", "no"],
        "choice": list(fact.choices),
        "number": ["0", "1", "2", "4"],
        "date": ["2025", "2025-05", "2025-05-20"] if fact.key != "first_relapse_date" else ["2026", "2026-05-20"],
        "positive_negative": ["positive", "negative", "equivocal", "pending", "3"],
    }
    return st.fixed_dictionaries({"value": st.sampled_from(words[fact.type])})


@st.composite
def medication_rows(draw, complete=False):
    start = TODAY + timedelta(draw(st.integers(-90, 15)))
    stop = (start + timedelta(draw(st.integers(0, 70)))).isoformat()
    row = {
        "drug": draw(st.sampled_from(["prednisone", "dexamethasone", "belimumab", "tacrolimus", "HCQ", "AB-12"])),
        "class": "investigational",
        "dose": draw(st.sampled_from(["1", "4.5", "10", "20", "30", "100"])),
        "frequency": draw(st.sampled_from(["daily", "twice_daily", "every_other_day"])),
        "route": draw(st.sampled_from(["oral", "oral", "iv", "topical"])),
        "start": start.isoformat(),
        "stop": draw(st.sampled_from([stop, stop, stop + " 08:00", "ongoing"])),
        "ineffective": draw(st.sampled_from(["yes", "no"])),
        "half_life_days": draw(st.sampled_from(["0.5", "2.5", "20"])),
    }
    left_out = [] if complete else draw(st.lists(st.sampled_from(list(row)[1:]), max_size=2))
    left_out += [] if row["drug"] == "AB-12" else ["class"]
    return {key: value for key, value in row.items() if key not in left_out} | {"unit": "mg"}


@st.composite
def cases(draw):
    protocol = draw(st.sampled_from([B_ALL, LUPUS]))
    facts = {}
    for fact in draw(st.lists(st.sampled_from(protocol.facts_at("screening")), max_size=10)):
        dated = st.tuples(values(fact), days(-35, 2) | days(-1, 0) | st.just("2026-06"))
        facts[fact.key] = [value | {"date": day} for value, day in draw(st.lists(dated, max_size=3))]
    checkpoint = draw(st.sampled_from(["screening", *protocol.checkpoints]))
    return protocol, raw_case(
        protocol, facts=facts, checkpoint=checkpoint, add=draw(st.lists(medication_rows(), max_size=3))
    )


def assessed(protocol, raw):
    return assess(read_case(raw, protocol, TODAY))


def assert_never_swapped(before, after):
    statuses = {result.code: result.status for result in after.criteria}
    for result in before.criteria:
        status = statuses.get(result.code, result.status)
        assert not (result.status.passes and status in ("fail", "wait")), result.code
        assert not (result.status in ("fail", "wait") and status.passes), result.code


@quick(60)
@given(cases(), st.randoms())
def test_the_order_of_entry_never_matters(case, random):
    protocol, raw = case

    def shuffled(value):
        return random.sample(value, len(value)) if isinstance(value, list) else value

    facts = {key: shuffled(value) for key, value in shuffled(list(raw["facts"].items()))}
    other = assessed(protocol, raw | {"facts": facts, "medications": shuffled(raw["medications"])})
    assert snapshot(other).criteria == snapshot(assessed(protocol, raw)).criteria


@quick(60)
@given(cases())
def test_blanking_a_question_never_swaps_pass_and_fail(case):
    protocol, raw = case
    before = assessed(protocol, raw)
    for fact in protocol.facts_at("screening"):
        if fact.type in ("yes_no", "choice"):
            assert_never_swapped(before, assessed(protocol, raw | {"facts": raw["facts"] | {fact.key: "unknown"}}))


@quick()
@given(cases())
def test_a_missing_criterion_always_says_what_it_needs(case):
    for result in assessed(*case).criteria:
        assert bool(result.needs) == (result.status == "missing") == ("Needs: " in result.explanation), result.code
        assert result.explanation


@quick(150)
@given(
    st.lists(medication_rows(complete=True), min_size=1, max_size=4),
    st.sampled_from(list(LUPUS.checkpoints)),
    st.data(),
)
def test_knowing_less_about_a_drug_never_decides_differently(rows, checkpoint, data):
    def on(medications):
        day = {
            "screening": "2026-06-12",
            "apheresis": "2026-06-22",
            "lymphodepletion": "2026-07-15",
            "infusion": "2026-07-20",
        }
        return lupus(
            medications=medications, checkpoint=checkpoint, as_of=day[checkpoint], medications_reviewed=day[checkpoint]
        )

    first = rows[0]
    vaguer = [{"dose": ""}, {"frequency": ""}, {"stop": ""}, {"ineffective": ""}, {"half_life_days": ""}]
    vaguer += [{"start": first["start"][:7]}, {"stop": first["stop"][:7]}, {"drug": "mystery", "class": ""}]
    vaguer += [{"route": ""}] * (first["drug"] in ("prednisone", "dexamethasone"))
    assert_never_swapped(on(rows), on([first | data.draw(st.sampled_from(vaguer)), *rows[1:]]))


@quick()
@given(st.integers(1, 500), st.integers(50, 200), st.integers(70, 260), st.integers(5990, 6010))
def test_the_same_value_in_another_unit_decides_alike(hundredths, high_hundredths, pounds, milligrams):
    value, high = Decimal(hundredths) / 100, Decimal(high_hundredths) / 100

    def result(unit, factor):
        return {"value": str(value * Decimal(factor)), "unit": unit, "high": str(high * Decimal(factor))}

    one = {"creatinine": result("mg/dL", "1"), "total_bilirubin": result("mg/dL", "1"), "alt": result("ukat/L", "1")}
    other = {
        "creatinine": result("μmol/l", "88.4"),
        "total_bilirubin": result("umol/L", "17.1"),
        "alt": result("IU/L", "60"),
    }
    one |= {"weight": f"{pounds} lb", "proteinuria_24h": f"{milligrams} mg/24h"}
    other |= {
        "weight": f"{pounds * Decimal('0.45359237')} kg",
        "proteinuria_24h": f"{Decimal(milligrams) / 1000} g/24h",
    }
    for trial in (b_all, lupus):
        assert [r.status for r in trial(facts=one).criteria] == [r.status for r in trial(facts=other).criteria]


@quick(25)
@given(st.lists(medication_rows(complete=True), max_size=4))
def test_the_planners_date_is_the_first_that_clears_under_every_reading_at_any_time(rows):
    def clears(milestone, day):
        codes = [code for code, criterion in LUPUS.criteria.items() if criterion.washout == milestone]
        for time, biologic, bridging in (
            ("00:00", "6_weeks", "7_days"),
            ("23:59", "4_weeks", "3_days"),
            ("12:00", "", ""),
        ):
            assessment = lupus(
                medications=rows,
                checkpoint="screening" if milestone == "apheresis" else "lymphodepletion",
                as_of=str(
                    day if milestone == "lymphodepletion" else "2026-07-15" if milestone == "infusion" else TODAY
                ),
                medications_reviewed=str(
                    day if milestone == "lymphodepletion" else "2026-07-15" if milestone == "infusion" else TODAY
                ),
                dates={milestone: f"{day} {time}"},
                readings={"biologic_washout": biologic, "bridging_stop": bridging},
            )
            if not all(assessment[code].status.passes for code in codes):
                return False
        return True

    for milestone, day in plan(case_of(LUPUS, medications=rows)).washouts_clear.items():
        # With no date, every day up to well past the last row must be blocked; a sample keeps this quick.
        earlier = range((day - TODAY).days) if day else range(0, 150, 7)
        assert not any(clears(milestone, TODAY + timedelta(offset)) for offset in earlier)
        assert day is None or clears(milestone, day)
