"""One off-screen window for all these tests, and a fresh shell in it for each."""

import pytest

from client.draw import layout
from shared import clock
from tests.e2e.conftest import serve  # noqa: F401


@pytest.fixture(scope="package")
def window():
    from tests.client.window.stage import open_window

    window = open_window()
    yield window
    window.close()


@pytest.fixture
def stage(window, tmp_path, monkeypatch):
    from tests.client.window.stage import Stage

    window.switch_to()
    stage = Stage(window, tmp_path)
    lay_out = layout.boards

    def note_boards(*arguments):
        stage.boards = lay_out(*arguments)
        return stage.boards

    monkeypatch.setattr(layout, "boards", note_boards)
    monkeypatch.setattr("client.screens.window.WHEEL_UP", 1)
    monkeypatch.setattr(clock, "now_ms", lambda: stage.now_ms)
    yield stage
    stage.shell.close()
    window.pop_handlers()  # The devices',
    window.pop_handlers()  # and the shell's.
