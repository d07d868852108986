"""How long the heaviest protocol files take to be checked or refused: python -m tests.benchmarks.protocols"""

from time import process_time

from criteria.authoring.lint import inspect
from criteria.authoring.registry import draft_from_registry
from criteria.authoring.yaml_edits import written
from criteria.protocols.loading import bundled_protocols
from tests.criteria.small_protocol import source
from tests.criteria.test_hostile_protocols import COSTLY, REFUSED


def files():
    yield from (
        (f"bundled {each.id}", f"{each.source}# Not the cached text\n") for each in bundled_protocols().values()
    )
    yield "300 questions", draft_from_registry("Inclusion:\n" + "* Something\n" * 300, protocol_id="T1").text + "#\n"
    yield "wide rules", source(*[" or ".join(f"induction_weeks = {n}" for n in range(1, 150))] * 20)
    yield from ((name, text) for name, (text, _, _) in REFUSED.items())
    for name, (criteria, base, count, _) in COSTLY.items():
        text = source(*criteria) + written({"examples": {"base": {"as_of": "2026-01-10", **base}}}) + "  cases:\n"
        yield name, text + "".join(f"    e{n}: {{expect: {{others: any}}}}\n" for n in range(count))
    yield "contradictory intervals", source("infusion >= apheresis + 900 days", "infusion <= apheresis + 800 days")
    yield "a million characters of values", source("always") + "examples: {base: {x: [" + "a," * 490_000 + "]}}"


if __name__ == "__main__":
    for name, text in files():
        start = process_time()
        errors = inspect(text).errors
        if (seconds := process_time() - start) > 0.05:
            print(f"{seconds:5.2f} s  {name}: {'refused' if errors else 'accepted'}")
