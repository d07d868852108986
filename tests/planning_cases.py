"""Synthetic cases for the tests of the plan, the timeline and the chase list."""

from datetime import date

from criteria.cases.case import read_case
from criteria.protocols.loading import load_protocol
from criteria.results.examples import read_examples

LUPUS, LEUKEMIA = "NCT05765006", "NCT04684147"
TODAY = date(2026, 6, 12)
SCREENED = {"consent": "2026-06-08", "screening": "2026-06-08"}


def prednisone(dose, start, stop, **more):
    how = {"unit": "mg", "frequency": "daily", "route": "oral"}
    return {"drug": "prednisone", "dose": str(dose), "start": start, "stop": stop, **how, **more}


def eligible(trial=LUPUS, *, facts=None, add=(), **changes):
    """The trial's own first example, screened on 8 June 2026, with some parts replaced."""
    protocol = load_protocol(trial)
    raw = read_examples(protocol)[0].case.as_raw()
    answers = {
        key: {"date": TODAY.isoformat(), **(given if isinstance(given, dict) else {"value": given})}
        for key, given in raw["facts"].items()
    }
    raw |= {"facts": {key: given for key, given in (answers | (facts or {})).items() if given}, **changes}
    raw["medications"] = [*raw.get("medications", ()), *add]
    return read_case(raw, protocol, TODAY)


def blank(trial=LUPUS, **raw):
    return read_case({"as_of": TODAY.isoformat(), **raw}, load_protocol(trial), TODAY)


def _row(drug, dose, frequency, start="2025-09", stop="ongoing", route="oral", **more):
    return {"drug": drug, "dose": dose, "frequency": frequency, "route": route, "start": start, "stop": stop, **more}


def ward_list():
    """A long list for lupus: a pulse, a taper that ends on alternate days, a steroid as needed, and other drugs."""
    taper = {
        "indication": "lupus nephritis",
        "as_written": "pred 60 mg x 2 wk, 40 x 2 wk, 30 x 3 wk, 25 x 2 wk, 15 qod",
    }
    return [
        _row("methylprednisolone", "1 g", "daily", "2026-04-24", "2026-04-26", "iv", indication="flare"),
        prednisone(60, "2026-04-27", "2026-05-10", **taper),
        prednisone(40, "2026-05-11", "2026-05-24", **taper),
        prednisone(30, "2026-05-25", "2026-06-14", **taper),
        prednisone(25, "2026-06-15", "2026-06-28", **taper),
        prednisone(15, "2026-06-29", "ongoing", **taper, frequency="every other day"),
        _row("hydrocortisone", "50 mg", "daily prn", "2026-05-28", "2026-06-03", "iv", comment="before infusions"),
        _row("CellCept", "750 mg", "bid", as_written="CellCept 250 mg 3 caps po bid"),
        _row("hydroxychloroquine", "200 mg", "bid", "2021", as_written="HCQ 200 mg po bid since 2021"),
        _row("Benlysta", "200 mg", "weekly", "2026-01-05", route="sc", indication="SLE"),
        _row("cyclophosphamide", "500 mg", "q2w", "2025-03-03", "2025-05-12", "iv"),
        _row("amlodipine", "5 mg", "daily", indication="hypertension"),
        _row("losartan", "50 mg", "daily", indication="proteinuria"),
        _row("omeprazole", "20 mg", "daily"),
        _row("calcium carbonate", "600 mg", "bid"),
        _row("vitamin D", "800 IU", "daily"),
        _row("alendronate", "70 mg", "weekly", "2026-05-04"),
        _row("co-trimoxazole", "480 mg", "MWF", "2026-04-27"),
        _row("atorvastatin", "20 mg", "at bedtime"),
        _row("paracetamol", "500 mg", "q6h prn"),
        _row("furosemide", "20-40 mg", "when swollen", "2026-04"),
    ]
