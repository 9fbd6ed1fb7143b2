"""The solo modes and their commands."""

import pytest

from shared.engine.round import Outcome
from shared.engine.well import BLOCKED_OUT, PLAYING, position_of
from tests.shared.engine.table import CLEARS, changed, seats_at, setup_of, solo


def single_after(lines, **options):
    stack, piece, moves = CLEARS["single"]
    game = solo(stack, piece, **options)
    game.well.lines = lines
    return game.wait(123).play(moves).round.outcome


@pytest.mark.parametrize(
    ("rules", "mode", "goal"),
    [
        ("modern", "marathon", 150),
        ("league", "marathon", 150),
        ("modern", "sprint", 40),
        ("plain", "sprint", 40),
    ],
)
def test_the_last_line_of_the_goal_ends_the_game_on_that_millisecond(rules, mode, goal):
    assert single_after(goal - 2, rules=rules, mode=mode) is None
    assert single_after(goal - 1, rules=rules, mode=mode) == Outcome(3123, "goal", None)


@pytest.mark.parametrize(
    ("rules", "mode"), [("plain", "marathon"), ("modern", "ultra"), ("modern", "practice")]
)
def test_no_number_of_lines_ends_the_other_games(rules, mode):
    assert single_after(149, rules=rules, mode=mode) is None


@pytest.mark.parametrize("rules", ["arcade", "stages"])
def test_the_other_classic_marathons_are_endless_too(rules):
    assert solo(rules=rules).well.rules.solo.marathon_lines == 0


def test_a_stages_sprint_counts_the_lines_of_every_stage():
    game = solo("XXXXX....XXXXX", "I", "stages", "sprint")
    game.well.lines = game.well.stage_lines = 39
    assert game.play("hard_drop").round.outcome.reason == "goal"


def test_ultra_lasts_two_minutes():
    game = solo(mode="ultra")
    assert game.wait(119_999).round.outcome is None
    assert game.wait(50).round.outcome == Outcome(123_000, "time", None)


def test_practice_has_no_gravity_unless_wanted():
    game = solo(pieces="O", mode="practice")
    assert game.play("level_up level_down").wait(600_000).y == 19
    assert game.play("gravity").wait(2000).y == 17
    assert game.play("gravity").wait(600_000).y == 17


def test_practice_sends_garbage_on_demand():
    game = solo(mode="practice").play("garbage garbage").wait(333)
    assert game.play("hard_drop").locks[0].risen == 4


def test_undo_and_redo_walk_through_the_pieces_placed():
    game = solo("XXX....XXX X.XXXXXXXX", "TIOLJ", mode="practice")

    def moment():
        well = game.well
        return game.stack, game.cells, well.held, well.previews, well.score, well.lines

    moments = [moment()]
    for moves in ("hold hard_drop", "left hard_drop", "hold cw hard_drop"):
        game.play(moves).wait(100)
        moments.append(moment())
    for key, place in zip(["undo"] * 4 + ["redo"] * 4, [2, 1, 0, 0, 1, 2, 3, 3], strict=True):
        game.play(key).wait(100)
        assert moment() == moments[place]


def test_placing_a_piece_after_an_undo_leaves_nothing_to_redo():
    game = solo(pieces="OT", mode="practice").play("hard_drop undo wall_left hard_drop left redo")
    assert (game.stack, game.x) == (["XX........"] * 2, 2)


def test_clearing_the_tenth_line_again_after_an_undo_is_still_one_level():
    game = solo("XXX....XXX", "I", mode="practice")
    game.round.lanes[0].history.now.lines = game.well.lines = 9
    assert game.play("hard_drop undo hard_drop").well.level == 2


def test_topping_out_in_practice_can_be_undone():
    game = solo("....X..... " * 19, "OT", mode="practice").play("hard_drop").wait(5000)
    assert (game.well.fate, game.round.outcome) == (BLOCKED_OUT, None)
    assert (game.play("undo").well.fate, game.piece) == (PLAYING, "O")


def test_practice_commands_do_nothing_in_a_sprint():
    game = solo(mode="sprint").play("hard_drop undo garbage gravity pick_1")
    assert game.well == solo(mode="sprint").play("hard_drop").well


@pytest.mark.parametrize(("rules", "mode"), [("arcade", "marathon"), ("modern", "practice")])
@pytest.mark.parametrize(("key", "piece"), list(enumerate("ILJOZST", 1)))
def test_keys_1_to_7_choose_the_next_piece_and_mark_the_game_as_assisted(rules, mode, key, piece):
    game = solo(rules=rules, mode=mode)
    assert not game.well.assisted
    assert game.play(f"pick_{key} hard_drop").piece == piece
    assert game.well.assisted


@pytest.mark.parametrize("rules", ["modern", "league", "plain", "stages"])
def test_no_other_set_lets_a_player_choose(rules):
    assert solo(rules=rules).play("pick_1 pick_7").well == solo(rules=rules).well


def test_raising_the_level_in_play_speeds_up_this_piece_and_is_no_help():
    game = solo(rules="arcade")
    y = game.y
    assert game.play("level_up " * 15).wait(200).y == y - 1
    assert (game.well.level, game.well.assisted) == (10, False)


def test_lowering_the_level_in_play_marks_the_game_as_assisted():
    well = solo(rules="arcade", level=3).play("level_down").well
    assert (well.level, well.fall_ms, well.assisted) == (2, 840, True)
    assert not solo(rules="arcade").play("level_down").well.assisted


def test_lowering_the_level_before_the_game_does_not():
    well = solo(rules="arcade", level=3, started=False).play("level_down").wait(3000).well
    assert (well.level, well.assisted) == (2, False)


def test_a_level_that_the_set_lacks_is_refused():
    with pytest.raises(ValueError, match="from 0 to 10"):
        solo(rules="arcade", level=11)


def test_playing_on_from_a_position_deals_the_same_pieces_and_is_assisted():
    game = solo().play("hold hard_drop left hard_drop")
    (twin,) = seats_at(setup_of(seed=9, positions=(position_of(game.well),)))
    for seat in (game, twin):
        seat.play("hold " + "wall_left hard_drop hard_drop wall_right hard_drop " * 4)
    assert (twin.stack, twin.well.previews) == (game.stack, game.well.previews)
    assert twin.well.assisted


def test_a_game_whose_every_piece_clears_as_it_spawns_still_takes_time():
    rules = changed(
        "plain",
        well={"width": 4, "height": 4, "visible": 4, "spawn_x": 0, "spawn_y": 3},
        pieces={name: {"weight": 0} for name in "JLOSTZ"},
        movement={"down_delay_ms": 0, "down_repeat_ms": 0, "down_needs_fresh_press": False},
        levels={"fall_ms": [0]},
    )
    game = solo("XXX. " * 3, rules=rules, soft_drop_ms=0).press("soft_drop").wait(100)
    assert game.well.lines == 101
