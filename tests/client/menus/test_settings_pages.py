import errno
import os

import pytest

from client.storage.settings import Settings, SettingsStore

SCAN_CODE_38 = 38 << 32


def test_each_setting_applies_at_once_and_is_saved(user):
    user.click("Settings", "Your name")
    user.type("李 Ada\x1b\r")
    user.tap("DOWN LEFT")
    assert user.shell.speaker.volume == 65
    user.click("Colour-blind palette", "Reduced motion")
    user.tap("UP RIGHT ESCAPE")
    assert user.saved == Settings(
        name="李 Ada", volume=65, colour_blind=True, ghost_strength=65, reduced_motion=True
    )


def test_a_failed_save_is_shown(user, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "Full")

    monkeypatch.setattr(os, "fsync", full)
    user.click("Settings", "Reduced motion")
    user.stage.wait(1000)
    assert user.says("Settings not saved")


def test_a_broken_file_is_named_in_the_menus_and_left_alone(user):
    path = user.shell.store.path
    path.write_text("volum = 3")
    user.shell.store = SettingsStore(path.parent)
    for step in ("Settings", "Reduced motion"):
        user.stage.wait(0)
        assert "volum is not a key" in " ".join(user.stage.written)
        user.click(step)
    user.tap("ESCAPE")
    assert path.read_text() == "volum = 3"


@pytest.fixture
def controls(user):
    user.click("Settings", "Controls")
    return user


def test_a_key_with_no_name_is_bound_by_pressing_it_and_help_shows_it(controls):
    controls.click("Space")
    controls.stage.event("on_key_press", SCAN_CODE_38, 0)
    assert controls.saved.player.keys.hard_drop == ("KEY_2600000000", "PAD_UP")
    controls.tap("ESCAPE ESCAPE F1")
    assert controls.says("Key 26")
    assert not controls.says("Space")


def test_keys_are_added_and_removed(controls):
    controls.tap("DOWN LEFT ENTER J LEFT DELETE")
    assert controls.saved.player.keys.left == ("LEFT", "PAD_LEFT", "J")
    controls.click("J", "Remove")
    assert controls.saved.player.keys.left == ("LEFT", "PAD_LEFT")


def test_a_key_in_use_is_refused_by_name_unless_you_move_it(controls):
    controls.click("C")
    controls.tap("R")
    assert controls.says("R is bound to Restart (Solo).")
    controls.tap("ENTER")
    assert controls.saved == Settings()
    controls.tap("ENTER R RIGHT ENTER")
    assert (controls.saved.player.keys.hold[0], controls.saved.solo_keys.restart) == ("R", ())


def test_restoring_the_defaults_takes_back_a_key_that_went_elsewhere(controls):
    controls.shell.store.update({"player.keys.hold": ("Q",), "solo_keys.hint": ("C",)})
    controls.click("Restore the defaults", "Restore", "Move it here")
    assert (controls.saved.player, controls.saved.solo_keys.hint) == (Settings().player, ())


def test_a_button_is_bound_to_any_pad_for_one_player_and_to_that_pad_in_hot_seat(controls):
    controls.pad("down a leftstick up right down a rightstick")
    assert controls.saved.player.keys.left[0] == "PAD_LS"
    assert controls.saved.hot_seat_left.keys.left[0] == "PAD1_RS"


def test_a_drifting_stick_binds_nothing_and_the_wait_ends_by_itself(controls):
    controls.pad("down a")
    controls._pad.stick((0.3, 0.2), (0.45, -0.1))
    controls.stage.wait(7000)
    assert (controls.screen.title, controls.saved) == ("Controls", Settings())


def test_each_hot_seat_player_has_their_own_handling(user):
    user.click("Settings", "Handling")
    user.tap("DOWN LEFT DOWN LEFT DOWN RIGHT DOWN RIGHT DOWN RIGHT DOWN RIGHT")
    saved = user.saved
    assert saved.player == Settings().player
    assert saved.hot_seat_right.handling == type(saved.player.handling)(166, 34, 26, 1, 101)


@pytest.mark.parametrize(("das_ms", "at_the_wall"), [(17, True), (500, False)])
def test_the_live_well_plays_with_the_handling_being_set(user, das_ms, at_the_wall):
    user.click("Settings", "Handling")
    user.find("DAS").change(das_ms)
    user.click("Try it")
    user.stage.hold("LEFT")
    user.stage.wait(300)
    cells = user.screen._play.view().wells[0].piece_cells
    assert (min(cells)[0] == 0) is at_the_wall
    assert "move" in user.stage.heard
    user.tap("ESCAPE")
    assert user.focus == "Try it"
