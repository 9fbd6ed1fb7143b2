"""What holds in every versus round and match."""

import pytest

from shared.engine import garbage
from shared.engine.match import Match, Standing, standing_after
from shared.engine.round import Outcome, Round
from shared.engine.well import BURIED, PLAYING
from shared.rulesets import BUILT_IN
from tests.shared.engine.table import (
    CLEARS,
    DOWN_THE_RIGHT,
    ROW,
    UNDER,
    age,
    changed,
    seats_at,
    setup_of,
    versus,
)

QUAD, TRIPLE = CLEARS["quad"][:2], CLEARS["triple"][:2]


def drop_together(*seats):
    for seat in seats:
        seat.queue("hard_drop", True)
    seats[0].wait(0)


@pytest.mark.parametrize("rules", BUILT_IN)
def test_both_players_get_the_same_pieces_and_holes_whatever_they_do(rules):
    seats, seen = seats_at(setup_of(rules, "versus")), []
    for seat, moves in zip(seats, ("hard_drop", "wall_left cw hard_drop"), strict=True):
        pieces, holes = [], []
        for _ in range(30):
            pieces.append(seat.well.deal)
            garbage.enqueue(seat.well, 1, 0)
            holes.append(seat.play(moves).stack[-1].index("."))
            seat.well.solid, seat.well.paint = seat.well.grid.walls, 0
        seen.append((pieces, holes))
    assert seen[0] == seen[1]
    assert len(set(holes)) > 5


def test_each_round_and_each_seed_deals_other_pieces():
    rounds = [Round(setup_of(mode="versus", seed=s), n) for s in (1, 2) for n in (0, 1)]
    assert len({round_.wells[0].queue for round_ in rounds}) == 4


def test_an_attack_joins_the_other_queue_on_the_same_tick():
    me, you = versus(QUAD)
    me.play(DOWN_THE_RIGHT)
    assert (me.incoming, you.incoming) == ([], [4])


@pytest.mark.parametrize(
    ("incoming", "left", "sent"), [((3,), [], [1]), ((1, 5, 2), [2, 2], []), ((2, 2), [], [])]
)
def test_a_quad_cancels_the_oldest_garbage_before_it_attacks(incoming, left, sent):
    me, you = versus(QUAD, incoming=incoming)
    me.play(DOWN_THE_RIGHT)
    assert (me.incoming, you.incoming, me.well.attack) == (left, sent, 4)


def test_garbage_can_be_cancelled_before_it_is_ready():
    me, you = versus(QUAD, TRIPLE)
    me.play(DOWN_THE_RIGHT)
    you.wait(1).play(DOWN_THE_RIGHT)
    assert (me.incoming, you.incoming) == ([], [2])


@pytest.mark.parametrize(
    ("left", "right", "queues"),
    [(QUAD, QUAD, ([], [])), (QUAD, TRIPLE, ([], [2])), (TRIPLE, QUAD, ([2], []))],
)
def test_attacks_on_one_tick_offset_both_ways_round(left, right, queues):
    me, you = (seat.play("cw wall_right") for seat in versus(left, right))
    drop_together(me, you)
    assert (me.incoming, you.incoming) == queues


@pytest.mark.parametrize(("wait_ms", "risen"), [(332, 0), (333, 4)])
def test_garbage_is_ready_after_333_ms(wait_ms, risen):
    me, you = versus(QUAD)
    me.play(DOWN_THE_RIGHT).wait(wait_ms)
    assert garbage.meter(you.well) == (risen, 4)
    assert you.play("hard_drop").locks[0].risen == you.well.garbage_received == risen


def test_online_the_wait_counts_from_where_the_target_may_already_be():
    me, you = versus(QUAD)
    me.play("cw wall_right").queue("hard_drop", True)
    now = me.round.tick
    me.round.advance(now, reached=(now + 900, now + 100))
    assert garbage.meter(you.wait(432).well) == (0, 4)
    assert garbage.meter(you.wait(1).well) == (4, 4)


def test_garbage_rises_only_on_a_lock_that_clears_nothing_and_lifts_the_piece_too():
    me, _ = versus(("XXX....XXX " + UNDER, "IO"), incoming=(2,))
    assert me.play("hard_drop").stack == ["X.XXXXXXXX"]
    assert me.play("hard_drop").stack[:3] == ["....XX....", "....XX....", "X.XXXXXXXX"]
    assert [row.count("X") for row in me.stack[3:]] == [9, 9]


def test_at_most_eight_rows_rise_at_once_and_each_attack_keeps_its_one_hole():
    me, _ = versus(("", "II"), incoming=(5, 6))
    me.play("hard_drop hard_drop")
    assert [locked.risen for locked in me.locks] == [8, 3]
    first, second = set(me.stack[-11:-6]), set(me.stack[-6:])
    assert len(first) == len(second) == 1
    assert first != second


@pytest.mark.parametrize(("lines", "fate"), [(4, PLAYING), (5, BURIED)])
def test_garbage_that_pushes_cells_past_the_top_is_a_loss(lines, fate):
    me, _ = versus(("X......... " * 36, "O"), incoming=(lines,))
    assert me.play("hard_drop").well.fate == fate
    assert me.round.outcome == (Outcome(3000, "top_out", 1) if fate else None)


@pytest.mark.parametrize(
    ("played_ms", "attack"), [(179_999, 4), (180_000, 5), (209_999, 5), (210_000, 6), (270_000, 8)]
)
@pytest.mark.parametrize("rules", ["modern", "plain"])
def test_from_three_minutes_attack_grows_by_a_quarter_every_30_s(rules, played_ms, attack):
    me, you = versus(QUAD, rules=rules)
    age(me, played_ms).play(DOWN_THE_RIGHT)
    assert you.incoming == [attack]


def test_two_doubles_at_half_attack_send_one_line():
    me, you = versus(("XXXXXXXX.. " * 4 + UNDER, "OO"), handicap_percent=50)
    me.play("wall_right hard_drop")
    assert you.incoming == []
    me.play("wall_right hard_drop")
    assert you.incoming == [1]


@pytest.mark.parametrize(
    ("played_ms", "level", "row_ms"),
    [(119_999, 1, 1000), (120_000, 2, 793), (134_999, 2, 793), (135_000, 3, 618), (400_000, 20, 0)],
)
def test_after_two_minutes_gravity_goes_up_a_level_every_15_s(played_ms, level, row_ms):
    well = age(versus()[0], played_ms).well
    assert (well.level, well.fall_ms) == (level, row_ms)


def test_clearing_lines_does_not_speed_a_versus_round_up():
    me, _ = versus((ROW * 12 + UNDER, "III"))
    me.play(f"{DOWN_THE_RIGHT} " * 3)
    assert (me.well.lines, me.well.level) == (12, 1)


@pytest.mark.parametrize("rules", BUILT_IN)
def test_if_nobody_touches_a_key_three_draws_draw_the_match(rules):
    match = Match(setup_of(rules, "versus"))
    for _ in range(3):
        assert not match.standing.over
        match.open_round()
        match.round.advance(3_000_000)
        outcome = match.close_round().outcome
        assert (outcome.reason, outcome.winner) == ("top_out", None)
    assert match.standing == Standing((0, 0), over=True, winner=None)


def test_an_hour_of_play_draws_the_round():
    slow = changed("modern", levels={"fall_ms": [60_000]})
    me, _ = versus(rules=slow)
    assert me.wait(3_599_999).round.outcome is None
    assert me.wait(5).round.outcome == Outcome(3_603_000, "time", None)


@pytest.mark.parametrize(
    ("winners", "standing"),
    [
        ([0], Standing((1, 0))),
        ([0, 0], Standing((2, 0), True, 0)),
        ([0, 1, None, 1], Standing((1, 2), True, 1)),
        ([None, None, 0, None, None], Standing((1, 0))),
        ([0, None, None, None], Standing((1, 0), True, None)),
    ],
)
def test_a_match_is_first_to_two_and_drawn_rounds_are_played_again(winners, standing):
    outcomes = [Outcome(9000, "top_out", winner) for winner in winners]
    assert standing_after(setup_of(mode="versus"), outcomes) == standing


def test_leaving_on_the_deciding_tick_gives_one_result():
    me, _ = versus(("....X..... " * 19, "OT"))
    me.play("hard_drop").round.end("left", 0)
    assert me.wait(1000).round.outcome == Outcome(3000, "top_out", 1)


def test_leaving_loses_the_match_whatever_the_score():
    outcomes = [Outcome(9000, "top_out", 0), Outcome(10, "left", 1)]
    assert standing_after(setup_of(mode="versus"), outcomes) == Standing((1, 1), True, 1)


def test_solo_commands_do_nothing_in_versus():
    me, you = seats_at(setup_of("arcade", "versus"))
    me.play("level_up pick_1 garbage gravity undo redo")
    assert me.well == you.well
