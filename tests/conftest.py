"""Settings for the whole test run."""

from hypothesis import HealthCheck, settings

# The same examples on every run, and no judgement of speed.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
