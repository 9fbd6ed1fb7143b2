"""Playing through the window: keys, menus, the classic controls and the result."""

import pytest
from msgspec.structs import replace

from client.plan import HotSeat, Solo, VersusCpu
from client.storage import records
from shared.engine.setup import COUNTDOWN_MS
from shared.engine.well import checksum
from shared.rulesets import load_rules
from tests.e2e.desk import wait_until

MODERN = load_rules("modern")


def start(stage, rules="modern", mode="marathon"):
    stage.play(Solo(load_rules(rules), mode))
    stage.tap("A")
    stage.wait(COUNTDOWN_MS + 100)


def column(stage, seat=0):
    return min(stage.view.wells[seat].piece_cells)[0]


def test_a_solo_game_waits_for_a_which_then_flips(stage):
    stage.play(Solo(MODERN, "sprint"))
    stage.wait(5000)
    assert stage.well.played_ms == 0
    assert stage.says("to start")
    stage.tap("A")
    stage.wait(COUNTDOWN_MS)
    assert stage.well.piece % 4 == 0
    stage.tap("A")
    assert stage.well.piece % 4 == 2
    assert stage.heard == ["countdown", "countdown", "go", "turn"]


def test_the_level_is_set_before_a_game_and_while_paused_and_lowering_it_is_assistance(stage):
    stage.play(Solo(load_rules("arcade"), "marathon"))
    stage.tap("RIGHT RIGHT M LEFT A")
    stage.wait(COUNTDOWN_MS)
    assert (stage.well.level, stage.well.assisted) == (2, False)
    stage.tap("M P RIGHT P")
    assert (stage.well.level, stage.well.assisted) == (4, False)
    stage.tap("N")
    assert stage.says("assisted")
    stage.tap("R")
    assert (stage.well.level, stage.well.assisted, stage.well.played_ms) == (2, False, 0)


def test_the_mouse_starts_pauses_resumes_ends_and_leaves(stage):
    stage.play(Solo(load_rules("plain"), "marathon"))
    stage.click("Start")
    stage.wait(COUNTDOWN_MS + 100)
    stage.click("Pause")
    assert stage.view.pause
    stage.click("Resume")
    assert not stage.view.pause
    stage.click("Help")
    assert stage.view.pause
    stage.tap("ESCAPE")
    stage.click("End")
    assert stage.view.standing.over
    stage.click("Exit")
    assert stage.shell.screens == []


def test_a_number_chooses_the_next_arcade_piece(stage):
    start(stage, "arcade")
    stage.tap("_4 SPACE")
    assert stage.well.grid.shapes[stage.well.piece].name == "O"


def test_practice_undoes_redoes_and_shares_a_position(stage):
    clipboard = []
    stage.shell.copy, stage.shell.paste = clipboard.append, clipboard.pop
    stage.play(Solo(MODERN, "practice"))
    stage.wait(stage.view.setup.countdown_ms + 100)
    stage.tap("SPACE SPACE")
    rows = stage.well.rows
    stage.tap("U")
    assert stage.well.pieces == 1
    stage.tap("Y K R")
    assert stage.well.rows == ()
    stage.tap("V")
    assert stage.well.rows == rows
    clipboard.append("not a diagram")
    stage.tap("V")
    assert stage.says("No fumen found")
    assert stage.well.rows == rows


def test_esc_opens_a_menu_and_leaving_needs_a_confirmation(stage):
    start(stage)
    stage.tap("ESCAPE")
    assert stage.view.pause
    stage.tap("UP ENTER")
    assert stage.says("Leave the game?")
    stage.tap("ENTER")
    assert stage.shell.screens == [stage.screen]
    assert not stage.view.pause
    stage.tap("ESCAPE UP ENTER RIGHT ENTER")
    assert stage.shell.screens == []


@pytest.mark.parametrize("away", ["another window", "the menu"])
def test_a_key_let_go_elsewhere_does_not_stick_and_counts_when_pressed_again(stage, away):
    start(stage)
    before = column(stage)
    stage.hold("LEFT")
    stage.wait(20)
    if away == "the menu":
        stage.tap("ESCAPE")
        stage.release("LEFT")
        stage.tap("ESCAPE")
    else:
        stage.event("on_deactivate")
        stage.event("on_activate")
    stage.wait(1000)
    assert column(stage) == before - 1
    stage.tap("LEFT")
    assert column(stage) == before - 2


@pytest.mark.parametrize(
    ("mode", "keys", "kept"),
    [("practice", "ESCAPE UP ENTER RIGHT ENTER", 1), ("marathon", "R", 1), ("sprint", "R", 0)],
)
def test_a_game_that_is_left_is_saved_unless_it_is_a_race_begun_again(
    stage, tmp_path, mode, keys, kept
):
    start(stage, mode=mode)
    stage.tap(f"SPACE SPACE {keys}")
    assert [game.pieces for game in records.history(tmp_path, 0, 9)] == [2] * kept


def test_keys_on_their_way_do_not_wipe_a_solo_result_which_names_a_new_best(stage):
    start(stage)
    while not stage.view.outcome:
        stage.tap("SPACE")
    stage.tap("LEFT A")
    wait_until(lambda: stage.says("NEW BEST"), "the game is saved", lambda: stage.wait(0))
    stage.wait(1000)
    stage.tap("A")
    assert not stage.view.outcome


def test_keys_can_be_rebound_from_the_menu_of_a_game(stage):
    start(stage)
    stage.tap("ESCAPE DOWN DOWN ENTER ENTER DOWN ENTER J ESCAPE ESCAPE ESCAPE")
    before = column(stage)
    stage.tap("J")
    assert column(stage) == before - 1


def test_a_bot_that_fails_is_named_and_stays_marked(stage):
    stage.shell.options = replace(stage.shell.options, bot_command="no-such-bot")
    stage.play(VersusCpu(MODERN))
    assert stage.says("could not start")
    stage.wait(10_000)
    assert stage.says("this bot has stopped")


def test_unplugging_a_gamepad_pauses(stage):
    start(stage)
    stage.shell.on_input("PAD1_DOWN", True)
    stage.shell.on_input("PAD1_DOWN", False)
    stage.shell.on_input_lost()
    assert stage.view.pause
    stage.tap("P")
    assert (stage.view.pause, stage.well.keys_down) == (None, 0)


def test_the_game_is_the_same_at_any_frame_rate(stage):
    def play(step_ms):
        stage.play(HotSeat(MODERN))
        stage.wait(COUNTDOWN_MS)
        for name in ("A", "DOWN", "W", "RIGHT"):
            stage.hold(name)
            stage.wait(210, step_ms)
            stage.release(name)
        stage.wait(10)
        result = checksum(stage.view.wells)
        stage.shell.screens.pop().close()
        return result

    assert play(33) == play(17) == play(16) == play(7)


def test_hot_seat_shows_both_players_keys_and_gives_each_their_own_well(stage):
    stage.play(HotSeat(MODERN))
    stage.wait(COUNTDOWN_MS + 100)
    assert stage.says("Move A D")
    assert stage.says("Hold /")
    before = column(stage)
    stage.tap("A RIGHT RIGHT")
    assert (column(stage, 0), column(stage, 1)) == (before - 1, before + 2)
    stage.tap("P")
    assert stage.says("Paused")


def test_mashing_keys_as_a_match_ends_does_not_skip_its_result(stage):
    stage.play(HotSeat(MODERN, first_to=1))
    stage.wait(COUNTDOWN_MS + 100)
    while not stage.view.outcome:
        stage.tap("W")
    stage.tap("SPACE UP W")
    assert all(map(stage.says, ["TOP OUT", "WINNER"]))
    stage.wait(3000)
    assert stage.says("Winner: Player 2")
    stage.tap("ENTER")
    assert not stage.view.standing.over
