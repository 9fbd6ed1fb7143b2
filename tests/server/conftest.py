"""A real server on a loopback port, with a clock that the test moves."""

import pytest

from tests.server.wire import Venue


@pytest.fixture
async def venue(monkeypatch):
    venue = Venue()
    monkeypatch.setattr("server.tcp.now_ms", lambda: venue.now)
    monkeypatch.setattr("server.tcp.LINGER_S", 0.2)
    yield venue
    await venue.close()
