from hypothesis import HealthCheck, settings


def quick(examples=100):
    """Seeded, so that a failure is the same failure on every machine."""
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
