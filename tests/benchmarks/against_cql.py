"""B-ALL screening here and in npm's cql-execution, on the same patients. Run: python -m tests.benchmarks.against_cql

Needs Node.js; the two packages are installed into a temporary folder.
"""

import gc
import json
import shutil
import subprocess
import tempfile
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from timeit import repeat

from criteria.cases.case import read_case
from criteria.results.assessment import assess
from criteria.results.examples import varied
from tests.acceptance.test_cases import OWN_SUITES, cases_in
from tests.benchmarks.cql import parameters
from tests.criteria.patients import B_ALL, TODAY, raw_case

PATIENTS, ROUNDS, TURNS = 200, 7, 5
LIBRARIES = {"full": parameters.full, "simplified": parameters.simplified}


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


def acceptance_patients():
    """Made to sit on every threshold and convention. A judgment is no part of a criterion, so those are left out."""
    for base, variation in (each.values for each in cases_in(OWN_SUITES)):
        if variation["expect"] != "error":
            raw, _ = varied(base, variation)
            if raw["protocol"] == B_ALL.id and (case := read_case(raw, B_ALL, TODAY)).checkpoint == "screening":
                yield from [] if case.judgments else [case]


def run_cql(folder, library, cases, rounds):
    patients = json.dumps([LIBRARIES[library](case) for case in cases])
    command = ["node", "run.mjs", f"{library}.cql", str(rounds)]
    done = subprocess.run(command, cwd=folder, input=patients, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def our_time(cases):
    """With more rounds, so that both engines have about as long in which to find the machine quiet."""
    rounds = repeat(lambda: [assess(case).verdict for case in cases], gc.enable, number=1, repeat=5 * ROUNDS)
    return min(rounds) / len(cases) * 1000


def print_differences(what, cases, answers, examples):
    pairs = [
        (result, answer[result.code])
        for case, answer in zip(cases, answers, strict=True)
        for result in assess(case).criteria
    ]
    differing = [
        (result, status) for result, status in pairs if result.status.replace("not_applicable", "pass") != status
    ]
    at_limit = sum(result.at_limit for result, _ in differing)
    print(f"  {what}: {len(differing)} of {len(pairs)} answers differ; {at_limit} of those are exactly at a limit")
    for result, status in differing[:examples]:
        print(f"    {result.code}: {result.status} here, {status} in CQL. {result.explanation}")


def main():
    random = Random(1)
    cases, hard_cases = [synthetic_patient(random) for _ in range(PATIENTS)], list(acceptance_patients())
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).parent / "cql", folder, dirs_exist_ok=True)
        subprocess.run([shutil.which("npm"), "install", "--silent"], cwd=folder, check=True)
        for library in LIBRARIES:
            # By turns, so that a busy spell of the machine does not fall on one engine alone.
            turns = [(our_time(cases), run_cql(folder, library, cases, ROUNDS)) for _ in range(TURNS)]
            ours, theirs = min(time for time, _ in turns), min(run["milliseconds"] for _, run in turns)
            print(
                f"{library}.cql: {theirs:.2f} ms a patient, Screener {ours:.2f} ms: {theirs / ours:.1f} times as fast"
            )
            examples = 20 if library == "full" else 0
            print_differences("synthetic patients", cases, turns[0][1]["answers"], examples)
            print_differences(
                "acceptance cases", hard_cases, run_cql(folder, library, hard_cases, 1)["answers"], examples
            )


if __name__ == "__main__":
    main()
