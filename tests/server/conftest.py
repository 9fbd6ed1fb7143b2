"""A real server on a loopback port, with a clock that the test moves."""

import asyncio
import sys

import pytest

from tests.server.wire import Venue


def pytest_asyncio_loop_factories(config, item):
    """The server runs on uvloop under Linux, and elsewhere on asyncio's own loop."""
    loops = {"asyncio": asyncio.new_event_loop}
    if sys.platform == "linux":
        import uvloop

        loops["uvloop"] = uvloop.new_event_loop
    return loops


@pytest.fixture
async def venue(monkeypatch):
    venue = Venue()
    monkeypatch.setattr("server.tcp.now_ms", lambda: venue.now)
    monkeypatch.setattr("server.tcp.LINGER_S", 0.2)
    yield venue
    await venue.close()
