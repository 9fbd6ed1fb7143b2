"""The driver and the CPU together, pressing real keys in virtual time."""

from itertools import pairwise

import pytest

from client.cpu import messages
from client.cpu.levels import LEVELS
from client.plan import CPU_LEVELS
from client.play.local import LocalPlay
from shared.engine.garbage import enqueue
from shared.engine.keys import Action
from shared.engine.moves import shift
from shared.engine.rules import Handling
from shared.engine.well import PLAYING
from shared.protocol.limits import KEYS_PER_SECOND
from shared.rulesets import BUILT_IN, load_rules
from tests.client.cpu.games import InProcessCpu, after_pieces, bot_setup, run
from tests.client.cpu.wells import drawn_position


def played(setup, level, until=lambda view: False, **options):
    play, cpu = LocalPlay("test", setup, 0), InProcessCpu(level, **options)
    run(play, [cpu], until)
    return play.view(), cpu


@pytest.mark.parametrize("rules", BUILT_IN)
def test_it_finishes_a_sprint(rules):
    view, _ = played(bot_setup(rules), 5)
    assert view.outcome.reason == "goal"


@pytest.mark.parametrize("level", [1, 6, 10])
def test_it_keeps_its_levels_pace(level):
    view, _ = played(bot_setup(), level, after_pieces(40))
    pace = 40_000 / view.wells[0].played_ms
    assert pace == pytest.approx(LEVELS[level].pieces_per_second, rel=0.06)


def test_levels_run_from_half_a_piece_a_second_to_four():
    paces = [LEVELS[level].pieces_per_second for level in CPU_LEVELS]
    assert (paces[0], paces[-1]) == (0.5, 4)
    assert paces == sorted(set(paces))


@pytest.mark.parametrize("rules", ["modern", "plain"])
def test_every_piece_lands_where_the_bot_was_told(rules):
    _, cpu = played(bot_setup(rules), 10, after_pieces(60), lag_ms=5)
    assert cpu.count(messages.Start) == 1


@pytest.mark.parametrize(
    "handling",
    [Handling(), Handling(das_ms=17, arr_ms=0, soft_drop_ms=0), Handling(drop_guard_ms=300)],
)
def test_any_handling_will_do(handling):
    view, cpu = played(bot_setup(handling=handling), 9, after_pieces(40))
    assert view.wells[0].attack >= 10
    assert cpu.count(messages.Start) == 1


@pytest.mark.parametrize(
    ("rules", "level"), [("modern", 15), ("modern", 17), ("modern", 20), ("stages", 8)]
)
def test_it_survives_high_gravity_within_the_key_limit(rules, level):
    view, cpu = played(bot_setup(rules, "marathon", level=level), 8, after_pieces(80), lag_ms=3)
    assert view.wells[0].fate == PLAYING
    assert cpu.count(messages.Start) <= 8
    times = [time for time, _, _ in cpu.keys]
    assert all(b - a >= 1000 for a, b in zip(times, times[KEYS_PER_SECOND:], strict=False))


def test_with_time_to_spare_keys_come_at_a_persons_rhythm():
    _, cpu = played(bot_setup(), 3, after_pieces(20))
    presses = [time for time, _, pressed in cpu.keys if pressed]
    assert min(b - a for a, b in pairwise(presses)) >= 40


def test_an_answer_that_comes_after_its_piece_has_locked_is_not_played():
    view, cpu = played(bot_setup(mode="marathon", level=20), 10, after_pieces(4), lag_ms=700)
    assert view.wells[0].pieces == 4
    assert cpu.count(messages.Suggest) > 1
    assert not cpu.keys


def test_it_waits_out_the_drop_guard():
    play, cpu = LocalPlay("test", bot_setup(), 0), InProcessCpu(10)
    now = run(play, [cpu], after_pieces(1))
    play.view().wells[0].drop_from = now + 450  # Past its pace, but within the lock delay.
    run(play, [cpu], after_pieces(2), now + 1)
    drops = [time for time, action, pressed in cpu.keys if pressed and action == Action.HARD_DROP]
    assert len(drops) == 2
    assert drops[1] >= now + 450


def test_it_gets_back_on_course_when_its_piece_is_moved():
    play, cpu = LocalPlay("test", bot_setup(), 0), InProcessCpu(6)
    now = 0
    for piece in range(1, 9):
        keys = len(cpu.keys)
        now = run(play, [cpu], lambda view, keys=keys: len(cpu.keys) > keys + 1, now + 1)
        shift(play.view().wells[0], 1)
        now = run(play, [cpu], after_pieces(piece), now + 1)
    assert cpu.count(messages.Start) == 1


def test_the_bot_starts_afresh_when_garbage_rises_and_digs_it_out():
    play, cpu = LocalPlay("test", bot_setup(mode="marathon"), 0), InProcessCpu(8)
    for _ in range(4):
        enqueue(play.view().wells[0], 3, 0)
    run(play, [cpu], after_pieces(70))
    first, second = [message for message in cpu.sent if isinstance(message, messages.Start)][:2]
    assert (first.incoming, second.incoming) == (12, 4)
    assert second.board[0].count("G") == 9
    well = play.view().wells[0]
    assert well.fate == PLAYING
    assert well.garbage_cleared >= 3


def test_a_pause_lifts_its_keys_and_stops_its_thinking():
    play, cpu = LocalPlay("test", bot_setup(), 0), InProcessCpu(4)
    now = run(play, [cpu], lambda view: view.wells[0].keys_down)
    play.toggle_pause(now)
    cpu.act(play, 0, now)
    assert not cpu.keys[-1][2]
    assert cpu.sent[-1] == messages.Stop()
    assert cpu.wake_at() is None
    play.toggle_pause(now + 60_000)
    run(play, [cpu], after_pieces(5), now + 60_000)
    assert play.view().wells[0].pieces == 5


def test_two_cpus_with_the_same_pieces_build_different_stacks():
    for seed in range(3):
        play = LocalPlay("test", bot_setup(mode="versus", seed=seed), 0)
        run(play, [InProcessCpu(10, 2 * seed), InProcessCpu(10, 2 * seed + 1)], after_pieces(9))
        mine, theirs = (well.solid & well.grid.inside for well in play.view().wells)
        assert (mine ^ theirs).bit_count() > 8


def test_a_higher_level_wins_every_round_of_a_match():
    play = LocalPlay("test", bot_setup(mode="versus", first_to=2), 0)
    run(play, [InProcessCpu(2), InProcessCpu(7, seed=2)])
    assert play.view().standing.wins == (0, 2)


def test_it_clears_lines_rather_than_build_when_near_the_top():
    stack = "\n".join(["XXXXXXXX.."] * 2 + ["XXXX.XXXXX", "XX.XXXXXXX"] * 8)
    position = drawn_position(load_rules("modern"), stack, "OSZ")
    view, _ = played(bot_setup(positions=(position,)), 10, after_pieces(2))
    assert view.wells[0].lines >= 2
