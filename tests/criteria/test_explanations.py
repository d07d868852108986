import gettext

from criteria.base import messages
from criteria.protocols.loading import parse_protocol
from criteria.results.assessment import assess
from criteria.wording.plain_rules import reading_text
from tests import randomized_trial
from tests.criteria.patients import B_ALL, b_all, case_of, lupus, steroid
from tests.criteria.small_protocol import case_under, decided


def test_a_lab_result_shows_its_arithmetic():
    result = b_all(facts={"alt": {"value": "118", "unit": "U/L", "high": "40", "date": "2026-06-09"}})["IN10"]
    assert result.explanation == "ALT: 118 U/L = 2.95 × ULN (09-Jun-2026), within the limit of 3 × ULN = 120 U/L."


def test_a_multiple_just_over_its_limit_is_not_shown_as_the_limit():
    assert "3.0003 × ULN" in b_all(facts={"alt": {"value": "120.01", "unit": "U/L", "high": "40"}})["IN10"].explanation


def test_a_missing_criterion_names_only_what_could_decide_it():
    high = {"value": "50", "unit": "umol/L", "high": "20"}
    assert b_all(facts={"total_bilirubin": high})["IN11"].needs == ("gilbert_syndrome", "direct_bilirubin")
    assert b_all(facts={"total_bilirubin": high, "gilbert_syndrome": "yes"})["IN11"].needs == ("direct_bilirubin",)
    assert b_all(omit=["prior_lines", "prior_hsct"]).needed == set()


def test_an_open_sledai_item_is_named():
    sheet = {"present": ["arthritis", "rash"], "unknown": ["low_complement"], "absent": "rest"}
    assert lupus(facts={"sledai": sheet})["IN10"].explanation.endswith("Needs: low complement in SLEDAI.")


def test_a_washout_gives_its_clearing_date_and_last_allowed_day():
    explanation = lupus(medications=[steroid("30", "2026-01-01", "2026-06-16")])["EX07"].explanation
    assert explanation.endswith("Clears on 24-Jun-2026. Last day allowed for glucocorticoid above 20 mg: 14-Jun-2026.")


def test_an_assumed_date_is_shown_as_assumed():
    assert "apheresis (12-Jun-2026; assumed)" in lupus(omit=["apheresis"])["EX10"].explanation


def test_overlapping_rows_are_pointed_out_where_they_are_added_up():
    assessment = lupus(add=[steroid("15", "2026-06-20", "ongoing", drug="prednisolone")])
    assert "Two rows of prednisolone overlap from 20-Jun-2026" in assessment["EX07"].explanation
    assert "overlap" not in assessment["IN07"].explanation


def test_cautions_point_at_slips_without_changing_a_status():
    blasts = b_all(facts={"marrow_blasts": "0.05"})
    assert [str(caution.text) for caution in blasts.cautions] == ["Marrow blasts 0.05% is unusual: was 5% meant?"]
    assert blasts["IN07"].status == "fail"
    (typo,) = lupus(add=[{"drug": "belimumad"}]).cautions
    assert "Did you mean belimumab" in str(typo.text)
    (item,) = lupus(facts={"c3": {"value": "0.4", "unit": "g/L", "low": "0.79"}}).cautions
    assert str(item.text).startswith("Low complement is marked absent, but: C3: 0.4 g/L")


def test_a_value_on_its_limit_is_marked():
    assessment = b_all(facts={"marrow_blasts": "5"})
    assert assessment["IN07"].at_limit
    assert not assessment["IN10"].at_limit


def test_the_fingerprint_follows_the_evidence_and_nothing_else():
    fingerprint = b_all()["IN07"].fingerprint
    assert b_all(facts={"ecog": "0"}, as_of="2026-06-13")["IN07"].fingerprint == fingerprint
    assert b_all(facts={"marrow_blasts": "49"})["IN07"].fingerprint != fingerprint


def test_a_number_with_two_limits_is_given_once():
    result = decided("ecog <= 2 and ecog >= 1", facts={"ecog": {"value": "1", "date": "2026-03-09"}})
    assert result.explanation == "ECOG: 1 (09-Mar-2026), within the limit of 2. It reaches the minimum of 1."


def test_a_step_is_called_by_its_label():
    trial = parse_protocol(randomized_trial.SOURCE)
    dates = {"first_dose": "2026-03-20"}
    assert "to first dose (20-Mar-2026)" in assess(case_under(trial, dates=dates))["EX01"].explanation
    lapsed = case_under(trial, dates={"first_dose": "2026-03-05"}, planned=["first_dose"])
    assert "a move of the planned first dose date" in assess(lapsed)["EX01"].explanation
    assert reading_text(trial.criteria["EX01"], trial).endswith(
        "Otherwise first dose waits until this washout is clear."
    )


def test_an_explanation_made_in_one_language_can_be_read_in_another(monkeypatch):
    class Chinese(gettext.NullTranslations):
        def gettext(self, message):
            return {
                "{value}, within the limit of {limit}.": "{value}，未超过{limit}的上限。",
                "{name}: {value}": "{name}：{value}",
                "{text} ({details})": "{text}（{details}）",
                "ALT": "丙氨酸氨基转移酶",
                "ULN": "正常值上限",
            }.get(message, message)

    message = b_all(facts={"alt": {"value": "80", "unit": "U/L", "high": "40", "date": "2026-06-09"}})["IN10"].message
    monkeypatch.setattr(messages, "_translations", Chinese)
    assert str(message) == (
        "丙氨酸氨基转移酶：80 U/L = 2 × 正常值上限（09-Jun-2026），未超过3 × 正常值上限 = 120 U/L的上限。"
    )


def test_every_bar_is_told_so_that_a_new_one_ends_a_judgment():
    changed = {"drug": "methotrexate", "start": "2026-05-01", "stop": "ongoing"}
    pulse = steroid("1000", "2026-06-01", "2026-06-03", drug="methylprednisolone", route="iv")
    before, after = lupus(add=[changed])["IN05"], lupus(add=[changed, pulse])["IN05"]
    assert "IV, IM or SC glucocorticoid" in after.explanation
    assert before.fingerprint != after.fingerprint
    crises = lupus(facts={"active_cns_lupus": "yes", "pulmonary_hemorrhage": "yes"})["EX05"]
    assert len(crises.evidence) == 2


def test_answers_that_tie_inside_a_formula_are_for_review():
    facts = {"sex": ["male", "female"], "weight": "90 kg", "creatinine": {"value": "2 mg/dL", "high": "1.2"}}
    assert b_all(facts=facts)["IN12"].status == "review"


def test_only_the_time_that_is_lacking_is_asked_for():
    assert lupus(medications=[steroid("30", "2026-07-17", "2026-07-17 08:00")])["EX08"].needs == ("infusion",)


def test_a_titer_is_shown_with_the_cut_off_that_decided_it():
    def explanation(**limit):
        return lupus(facts={"ana": {"value": "1:320", "date": "2026-06-09", **limit}})["IN09"].explanation

    assert "positive from 1:80" in explanation()
    assert "<1:100" in explanation(high="<1:100") and "1:80" not in explanation(high="<1:100")


def test_an_old_positive_stays_in_sight():
    result = b_all(facts={"hbv_dna": {"value": "positive", "date": "2026-01-05"}})["EX04"]
    assert "(the last, on 05-Jan-2026, was positive)" in result.explanation


def test_what_would_slip_past_the_rules_is_pointed_out():
    def caution(assessment):
        return " ".join(str(caution.text) for caution in assessment.cautions)

    assert "left out of every rule" in caution(lupus(add=[{"drug": "dexamethazone", "study_treatment": "yes"}]))
    assert "left out of every rule" in caution(lupus(add=[{"drug": "belimumab", "route": "topical"}]))
    assert "is answered no" in caution(b_all(facts={"remission_achieved": "no"}))
    later = b_all(checkpoint="apheresis", as_of="2026-06-22", facts={"hcv_antibody": "positive"})
    assert "EX05 from screening is open" in caution(later)


def test_a_result_after_its_window_is_pointed_out():
    tests = [{"value": "negative", "date": "2026-06-21"}, {"value": "positive", "date": "2026-06-23"}]
    (caution,) = b_all(checkpoint="apheresis", as_of="2026-06-23", facts={"pregnancy_test": tests}).cautions
    assert str(caution.text).startswith("Pregnancy test was positive on 23-Jun-2026")


def test_an_amended_term_changes_the_fingerprint():
    amended = parse_protocol(B_ALL.source.replace("prior_lines >= 2", "prior_lines >= 3"))
    assert assess(case_of(amended))["IN04"].fingerprint != b_all()["IN04"].fingerprint
    assert assess(case_of(amended))["IN07"].fingerprint == b_all()["IN07"].fingerprint


def test_a_question_may_be_answered_as_a_laboratory_would():
    assert b_all(facts={"ph_positive": "阴性"})["IN06"].status == "not_applicable"


def test_a_limit_worked_out_for_one_laboratory_is_not_used_for_another():
    reports = [("µmol/L", "4.2", "fail"), ("mg/dL", "4.2", "pass"), ("mg/dL", "0.9", "fail"), ("mg/dL", "4.2", "pass")]
    for unit, high, status in reports:
        value = "8.4" if unit == "mg/dL" else "8.5"
        facts = {"total_bilirubin": {"value": value, "unit": unit, "high": high}, "gilbert_syndrome": "no"}
        result = b_all(facts=facts)["IN11"]
        assert result.status == status and f"2 × ULN = {2 * float(high)} {unit}" in result.explanation
