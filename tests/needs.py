"""What a test does when this machine lacks something that it needs."""

import os

import pytest


def missing(reason):
    """Skip, unless this is CI, which must have everything."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)
