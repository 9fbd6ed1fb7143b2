import sys
from types import SimpleNamespace

import pytest

from tests.client.menus.pad import Pad
from tests.needs import missing

try:
    from pyglet.event import EVENT_HANDLED
    from pyglet.window import key

    from client.devices.hub import Devices
except ImportError as error:
    missing(f"pyglet's window libraries are not installed: {error}")


class Desk:
    """Stands in for the window, and listens."""

    def __init__(self):
        self.pressed_keys = set()
        self.heard = []
        self.devices = Devices(self, self)

    def push_handlers(self, *_handlers):
        pass

    def on_input(self, name, pressed):
        self.heard.append(("+" if pressed else "-") + name)

    def on_input_lost(self):
        self.heard.append("lost")

    def press(self, symbol):
        """As pyglet does on X11."""
        if symbol not in self.pressed_keys:
            self.devices.on_key_press(symbol, 0)
            self.pressed_keys.add(symbol)

    def release(self, symbol):
        self.devices.on_key_release(symbol, 0)
        self.pressed_keys.discard(symbol)

    def plug_in(self, pad=None):
        pad = pad or Pad()
        self.devices.on_connect(pad)
        return pad


@pytest.fixture
def desk():
    return Desk()


def test_a_key_let_go_in_another_window_does_not_stick_and_its_next_press_counts(desk):
    desk.press(key.LEFT)
    desk.devices.on_deactivate()
    desk.devices.on_activate()
    desk.press(key.LEFT)
    assert desk.heard == ["+LEFT", "-LEFT", "+LEFT"]


def test_a_comma_let_go_under_shift_does_not_stick(desk):
    for symbol in (key.A, key.COMMA, key.LSHIFT):
        desk.press(symbol)
    desk.release(key.LESS)
    desk.press(key.COMMA)
    assert desk.heard == ["+A", "+COMMA", "+LSHIFT", "-COMMA", "+COMMA"]


def test_keys_of_other_layouts_get_names_of_their_own(desk):
    for symbol in (key.user_key(38), key.user_key(39), key.AMPERSAND, key._1):
        desk.press(symbol)
    assert desk.heard == ["+KEY_2600000000", "+KEY_2700000000", "+KEY_26", "+1"]


def test_esc_is_kept_from_pyglet_which_would_close_the_window(desk):
    assert desk.devices.on_key_press(key.ESCAPE, 0) is EVENT_HANDLED
    assert desk.heard == ["+ESCAPE"]


@pytest.mark.parametrize(
    "roll",
    [[(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (0, 0)], [(-1, 0), (0, 1), (1, 0), (0, 0)]],
)
def test_rolling_the_dpad_through_up_is_no_hard_drop_but_pressing_up_is(desk, roll):
    desk.plug_in().dpad(*roll, (0, 1))
    assert desk.heard == ["+PAD1_LEFT", "-PAD1_LEFT", "+PAD1_RIGHT", "-PAD1_RIGHT", "+PAD1_UP"]


def test_a_drifting_stick_is_nothing_and_a_trembling_one_is_one_press(desk):
    pad = desk.plug_in()
    pad.stick((0.1, 0.3), (-0.35, 0.2), (0.5, -0.5))
    assert desk.heard == []
    pad.stick((0.62, 0), (0.55, 0), (0.65, 0), (0.1, 0))
    assert desk.heard == ["+PAD1_LS_RIGHT", "-PAD1_LS_RIGHT"]


def test_a_trigger_is_a_button(desk):
    pad = desk.plug_in()
    for amount in (0.2, 0.9, 1.0, 0.0):
        pad.dispatch_event("on_trigger_motion", pad, "lefttrigger", amount)
    assert desk.heard == ["+PAD1_LT", "-PAD1_LT"]


@pytest.mark.parametrize("same_object", [True, False], ids=["windows", "linux"])
def test_an_unplugged_pad_lets_go_and_has_its_seat_again_when_plugged_back(desk, same_object):
    first, second = desk.plug_in(), desk.plug_in()
    first.dpad((0, -1))
    second.dpad((1, 0))
    desk.devices.on_disconnect(first)
    desk.plug_in(first if same_object else None).tap("a")
    assert desk.heard == ["+PAD1_DOWN", "+PAD2_RIGHT", "-PAD1_DOWN", "lost", "+PAD1_A", "-PAD1_A"]


def test_a_pad_does_nothing_while_another_window_has_the_focus(desk):
    pad = desk.plug_in()
    desk.devices.on_deactivate()
    pad.tap("a")
    desk.devices.on_activate()
    pad.tap("b")
    assert desk.heard == ["+PAD1_B", "-PAD1_B"]


def test_with_no_dev_input_the_keyboard_still_works(desk, monkeypatch):
    def no_folder():
        raise FileNotFoundError("/dev/input")

    monkeypatch.setitem(sys.modules, "pyglet.input", SimpleNamespace(ControllerManager=no_folder))
    desk.devices.find_gamepads()
    desk.press(key.Z)
    assert (desk.devices.has_gamepad, desk.heard) == (False, ["+Z"])
