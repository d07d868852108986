"""A workspace, a clock and two eligible candidates for the tests to start from."""

from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

from sqlcipher3 import dbapi2

from criteria.cases.case import read_case
from screener.store.keys import NEGLIGIBLE_COST
from screener.workspace import Workspace

LUPUS, B_ALL = "NCT05765006", "NCT04684147"
PASSWORD = "correct horse"
FOUNDER = "founder"
PREDNISONE = {"drug": "prednisone", "dose": "15", "unit": "mg", "frequency": "daily", "route": "oral"}
LUPUS_BARS = ("active_cns_lupus", "severe_lupus_pneumonitis", "pulmonary_hemorrhage", "other_lupus_crisis")
GENERAL_BARS = ("active_infection", "other_protocol_barrier")


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 10, 9, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **duration):
        self.now += timedelta(**duration)

    def go_to(self, day):
        self.now = datetime.fromisoformat(f"{day}T09:00+00:00")


def set_up(folder, clock):
    return Workspace.set_up(
        folder, site="Test site", name="Founder", password=PASSWORD, clock=clock, kdf_cost=NEGLIGIBLE_COST
    )


def open_as(folder, clock, login=FOUNDER, password=PASSWORD):
    return Workspace.open(folder, login, password, clock=clock, kdf_cost=NEGLIGIBLE_COST)


def add_user(workspace, login, *roles, trials=()):
    """With a password of their own. The founder is signed in afterwards."""
    workspace.users.add(login, login.title(), roles, "temporary", trials)
    workspace.sign_in(login, "temporary")
    workspace.users.change_password("temporary", PASSWORD)
    workspace.sign_in(FOUNDER, PASSWORD)


def result(value, unit="", day="2026-03-03", **limits):
    return {"value": value, "unit": unit, "date": day, **limits}


def lupus_case(prednisone=None, **facts):
    return {
        "protocol": LUPUS,
        "as_of": "2026-03-10",
        "dates": {"consent": "2026-03-02", "screening": "2026-03-02", "apheresis": "2026-03-16"},
        "facts": {
            "birth_date": "1998-07-14",
            "sex": "female",
            "meets_acr_1997": "yes",
            "meets_eular_acr_2019": "yes",
            "sle_diagnosis_date": "2019",
            "regimen_stable_since": "2025-10-01",
            "ana": result("1:1000"),
            "sledai": {"date": "2026-03-02", "present": ["arthritis", "proteinuria", "rash"], "absent": "rest"},
            "proteinuria_24h": result("1879", "mg/24h"),
            "creatinine": result("71", "umol/L", high="81"),
            **dict.fromkeys(("prior_car_t", "prior_gene_modified_t_cells"), "no"),
            **dict.fromkeys(("nephritis_prohibited_treatment", "dialysis", *LUPUS_BARS, *GENERAL_BARS), "no"),
            **facts,
        },
        "medications_reviewed": "2026-03-10",
        "medications": [
            {**PREDNISONE, "start": "2025-10-01", "stop": "ongoing", **(prednisone or {})},
            {"drug": "hydroxychloroquine", "start": "2019-06-01", "stop": "ongoing"},
            {"drug": "mycophenolate mofetil", "start": "2024-01-15", "stop": "ongoing"},
        ],
    }


def b_all_case(**facts):
    return {
        "protocol": B_ALL,
        "as_of": "2026-03-10",
        "dates": {"consent": "2026-03-02", "screening": "2026-03-02", "apheresis": "2026-03-16"},
        "facts": {
            "birth_date": "1995-06-20",
            "sex": "male",
            "leukemia_type": "b_all",
            "prior_lines": "2",
            "cd19": result("positive"),
            "marrow_blasts": result("62.5", "%"),
            "ecog": "1",
            "dyspnea_grade": "0",
            "ast": result("28", "U/L", high="40"),
            "alt": result("35", "U/L", high="40"),
            "total_bilirubin": result("12", "umol/L", high="21"),
            "creatinine": result("80", "umol/L", high="97"),
            "inr": result("1.1"),
            "aptt": result("31", "s", high="37"),
            "spo2_room_air": result("98", "%"),
            "fit_for_apheresis": "yes",
            **dict.fromkeys(("hbsag", "hcv_antibody", "ebv_dna", "cmv_dna"), result("negative")),
            **dict.fromkeys(("ph_positive", "prior_car_t", "active_cns_leukemia", *GENERAL_BARS), "no"),
            **facts,
        },
    }


def enter(workspace, raw, **identity):
    case = read_case(raw, workspace.protocols.get(raw["protocol"]), workspace.today)
    return workspace.candidates.open_from_case(case, consent_form_version="2.1", **identity).attempt_id


def entry_id(workspace, attempt_id, key):
    return workspace.candidates.view(attempt_id).entries_of(key)[-1].id


def give_last_dose(workspace, attempt_id, row, day):
    return workspace.medications.correct(attempt_id, row.id, {**row.raw, "stop": day, "planned": False})


def status(workspace, attempt_id, code, checkpoint=None):
    return workspace.candidates.view(attempt_id).assessment(checkpoint)[code].status


def open_flags(workspace, attempt_id):
    return [(flag.kind, str(flag.message)) for flag in workspace.candidates.view(attempt_id).open_flags]


@contextmanager
def behind_the_apps_back(workspace):
    """The test's own database, opened with its key and with the guards against changes dropped."""
    database = workspace._context.database
    with closing(dbapi2.connect(str(database.path), isolation_level=None)) as connection:
        connection.execute(f"PRAGMA key = \"x'{database.key.hex()}'\"")
        for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            connection.execute(f"DROP TRIGGER {name}")
        yield connection
