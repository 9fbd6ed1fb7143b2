"""What pyglet does only on Windows or macOS, played by stand-ins."""

import sys
from types import SimpleNamespace

import pytest

from client import app


@pytest.mark.parametrize(
    ("screen", "scale", "pixels"),
    [
        ((1920, 1080), 1, (1280, 720)),
        ((1920, 1080), 1.5, (1536, 864)),
        ((1366, 768), 1, (1092, 614)),
        ((3840, 2160), 2, (2560, 1440)),
    ],
)
def test_a_new_window_fits_a_scaled_screen(screen, scale, pixels):
    assert tuple(side * scale for side in app.size_that_fits(*screen, scale)) == pixels


def test_a_key_with_no_symbol_is_ignored(stage):
    stage.event("on_key_press", None, 0)
    stage.event("on_key_release", None, 0)
    stage.event("on_deactivate")
    assert not stage.shell.devices.held


def test_a_key_let_go_under_command_does_not_stick(stage):
    stage.hold("LCOMMAND")
    stage.hold("V")
    stage.release("LCOMMAND")
    assert not stage.shell.devices.held


def test_leaving_full_screen_asks_for_the_first_size_not_the_framebuffers(stage, monkeypatch):
    asked = []
    monkeypatch.setattr(stage.window, "_fullscreen", True)
    monkeypatch.setattr(stage.window, "set_fullscreen", lambda _, **size: asked.append(size))
    stage.shell.apply_settings()
    width, height = stage.window.get_requested_size()
    assert asked == [{"width": width, "height": height}]


def test_an_xinput_library_that_lacks_a_function_costs_only_the_gamepads(stage, monkeypatch):
    def broken():
        raise AttributeError("function ordinal 108 not found")

    monkeypatch.setitem(sys.modules, "pyglet.input", SimpleNamespace(ControllerManager=broken))
    stage.shell.devices.find_gamepads()
    assert not stage.shell.devices.has_gamepad


def test_quartz_is_never_asked_to_draw_something_with_no_width(stage, monkeypatch):
    from client.draw import fonts

    typeface, drawn = fonts.Typeface(20, bold=False), []
    typeface._font = SimpleNamespace(
        get_text_size=lambda text: (0 if text == "\u0e48" else 10, 20),
        get_glyphs=lambda text: drawn.append(text) or ([], []),
    )
    monkeypatch.setattr(fonts, "USES_FREETYPE", False)
    monkeypatch.setattr(fonts, "sys", SimpleNamespace(platform="darwin"))
    typeface.width("\u0e48")
    typeface.width("\u0e01\u0e48")
    assert drawn == ["", "\u0e01\u0e48"]
