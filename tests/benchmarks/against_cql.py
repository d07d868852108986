"""B-ALL screening here and in npm's cql-execution, on the same patients. Run: python -m tests.benchmarks.against_cql

Needs Node.js; the two packages are installed into a temporary folder.
"""

import json
import shutil
import subprocess
import tempfile
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from timeit import repeat

from criteria.assessment import assess
from criteria.case import read_case
from criteria.values.dates import PartialDate
from tests.criteria.patients import B_ALL, TODAY, raw_case

PATIENTS = 200


def synthetic_patient(random):
    def day(oldest, newest=0):
        return (TODAY - timedelta(random.randint(newest, oldest))).isoformat()

    def results(unit, highs, multiples):
        ages = random.sample(range(31), random.choice([1, 1, 1, 2]))
        pairs = [(Decimal(random.choice(highs)), Decimal(random.choice(multiples)), day(age, age)) for age in ages]
        return [{"value": str(high * times), "unit": unit, "high": str(high), "date": on} for high, times, on in pairs]

    def mostly(usual, other):
        return {"value": random.choice([usual] * 12 + [other]), "date": day(29)}

    multiples = ["0.5", "0.6", "0.7", "0.8", "0.9", "1.1", "1.5", "2", "3", "3.2"]
    facts = {
        "birth_date": day(68 * 365, 17 * 365),
        "sex": random.choice(["female", "male"]),
        "first_remission_date": day(700, 200),
        "prior_lines": str(random.randint(1, 3)),
        "marrow_blasts": {"value": str(random.randint(2, 97)), "date": day(30)},
        "inr": results("", ["1.1", "1.2"], multiples[:8]),
        "aptt": results("s", ["35", "36.5"], multiples[:8]),
        "creatinine": results("µmol/L", ["84", "97.3"], multiples[:8]),
        "total_bilirubin": results("µmol/L", ["17.1", "20.5"], multiples),
        **{key: results("U/L", ["33", "40"], multiples) for key in ("ast", "alt")},
        **{key: mostly("negative", "positive") for key in ("hbsag", "hcv_antibody", "ebv_dna", "cmv_dna")},
        **{key: mostly("no", "yes") for key in ("active_infection", "active_cns_leukemia")},
    }
    return read_case(raw_case(B_ALL, facts=facts), B_ALL, TODAY)


def as_parameters(case):
    parameters = {
        "as_of": case.as_of.isoformat(),
        **{name: case.dates[name].iso() for name in ("consent", "screening")},
    }
    for fact in B_ALL.facts_at("screening"):
        entries = case.entries.get(fact.key, ())
        if fact.is_current or fact.is_result:
            parameters[fact.key] = [dated(entry, case) for entry in entries]
        elif entries:
            text = entries[0].text
            parameters[fact.key] = {"yes_no": text == "yes"}.get(fact.type, float(text) if text.isdigit() else text)
    return parameters


def dated(entry, case):
    taken = (entry.date or PartialDate.on(case.as_of)).iso()
    if entry.fact.type in ("result", "number"):
        return {"amount": float(entry.text), "high": entry.high and float(entry.high.text), "taken": taken}
    return {"word": entry.text, "taken": taken}


def run_cql(cases):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).parent / "cql", folder, dirs_exist_ok=True)
        subprocess.run([shutil.which("npm"), "install", "--silent"], cwd=folder, check=True)
        patients = json.dumps([as_parameters(case) for case in cases])
        done = subprocess.run(
            ["node", "run.mjs"], cwd=folder, input=patients, stdout=subprocess.PIPE, text=True, check=True
        )
    return json.loads(done.stdout.splitlines()[-1])


def main():
    random = Random(1)
    cases = [synthetic_patient(random) for _ in range(PATIENTS)]
    theirs = run_cql(cases)
    ours = min(repeat(lambda: [assess(case) for case in cases], number=1, repeat=7)) / PATIENTS * 1000
    print(f"Screener {ours:.2f} ms, cql-execution {theirs['milliseconds']:.2f} ms a patient")
    print(f"Screener is {theirs['milliseconds'] / ours:.1f} times as fast")
    pairs = [
        (result, answer[result.code])
        for case, answer in zip(cases, theirs["answers"], strict=True)
        for result in assess(case).criteria
    ]
    differing = [
        (result, status) for result, status in pairs if result.status.replace("not_applicable", "pass") != status
    ]
    at_limit = sum(result.at_limit for result, _ in differing)
    print(f"{len(differing)} of {len(pairs)} answers differ; {at_limit} of those are exactly at a limit")
    for result, status in differing[:8]:
        print(f"  {result.code}: {result.status} here, {status} in CQL. {result.explanation}")


if __name__ == "__main__":
    main()
