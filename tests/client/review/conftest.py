"""These screens are tested in the same off-screen window as the game's."""

from tests.client.window.conftest import stage, window

__all__ = ["stage", "window"]
