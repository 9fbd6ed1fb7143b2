"""The figures after a match, against games small enough to work out on paper."""

import pytest

from client.review.statistics import Statistics, Totals, clear_name
from shared.engine.events import FULL_SPIN, NO_SPIN
from shared.engine.keys import Action
from shared.engine.randomizer import deal_of
from shared.engine.setup import Position
from shared.replay.playback import play_through
from tests.shared.replay.games import duel, scripted, setup_of, tapped


def statistics_of(replay):
    statistics = Statistics(replay)
    for stretch in play_through(replay):
        statistics.add(stretch)
    return statistics


def starting_with(pieces, rows=(), rules="modern", mode="marathon"):
    queue = tuple(deal_of("ILJOZST".index(name)) for name in pieces)
    return setup_of(rules, mode, positions=(Position(rows, queue),))


def totals(replay):
    return statistics_of(replay).totals[0]


def test_the_rates():
    figures = Totals(played_ms=30_000, pieces=60, attack=24, garbage_cleared=6)
    assert (*figures.rates, figures.attack_a_piece) == (2, 48, 100, 0.4)
    assert (Totals().rates.pps, Totals().attack_a_piece, Totals().finesse_percent) == (0, 0, 100)


def test_a_quad_is_counted_and_shows_in_the_graph():
    setup = starting_with("IO", ("fffff0ffff",) * 4 + ("f000000000",))
    statistics = statistics_of(tapped(setup, "cw hard_drop hard_drop"))
    assert statistics.totals[0].clears == {(NO_SPIN, 4): 1}
    assert statistics.rounds[0][0] == [(0, 5, 0), (30, 1, 4), (50, 2, 0), (60, 2, 0)]


def test_a_spin_double_is_its_own_kind():
    setup = starting_with("T", ("ffff0fffff", "fff000ffff", "ffff000000"))
    keys = [(3001, 0, Action.CW, True), (1, 0, Action.SOFT_DROP, True), (700, 0, Action.CW, False)]
    keys += [(1, 0, Action.CW, True), (1, 0, Action.HARD_DROP, True)]
    assert totals(scripted(setup, keys)).clears == {(FULL_SPIN, 2): 1}
    assert clear_name(FULL_SPIN, 2) == "Spin double"


def test_the_totals_add_up_over_the_rounds():
    replay = duel("plain")
    statistics = statistics_of(replay)
    assert len(statistics.rounds) == len(replay.tapes) > 1
    for seat, figures in enumerate(statistics.totals):
        assert figures.played_ms == replay.played_ms
        assert figures.lines == sum(lines * n for (_, lines), n in figures.clears.items()) > 0
        assert figures.attack == sum(s.attack for r in statistics.rounds for s in r[seat]) > 0


@pytest.mark.parametrize(
    ("pieces", "script", "faults"),
    [
        ("T", "hard_drop", 0),
        ("T", "left right hard_drop", 1),
        ("T", "left left hard_drop", 0),
        ("T", "left left left hard_drop", 1),  # Holding Left reaches the wall in one press.
        ("T", "cw cw cw hard_drop", 1),
        ("T", "flip hard_drop", 0),
        ("O", "cw hard_drop", 1),
        ("S", "flip hard_drop", 1),  # It covers the same cells unturned.
        ("T", "left right soft_drop hard_drop", 0),
        ("TO", "left right hold left hard_drop", 0),
        ("TO", "hold left right hold hard_drop", 1),  # The second hold does nothing.
        ("TT", "left right hard_drop left hard_drop", 1),
    ],
)
def test_a_fault_is_more_presses_than_the_spot_needs(pieces, script, faults):
    assert totals(tapped(starting_with(pieces), script)).faults == faults


def test_holding_to_the_wall_and_tapping_back_is_no_fault():
    keys = [(3001, 0, Action.LEFT, True), (400, 0, Action.LEFT, False)]
    keys += [(9, 0, Action.RIGHT, True), (9, 0, Action.HARD_DROP, True)]
    figures = totals(scripted(starting_with("O"), keys))
    assert (figures.pieces, figures.faults) == (1, 0)


def test_a_piece_that_locks_by_itself_is_judged_too():
    keys = [(3001, 0, Action.LEFT, True), (1, 0, Action.LEFT, False), (1, 0, Action.RIGHT, True)]
    keys += [(1, 0, Action.RIGHT, False), (25_000, 0, Action.RIGHT, False)]
    figures = totals(scripted(starting_with("T"), keys))
    assert (figures.pieces, figures.faults) == (1, 1)


def test_finesse_follows_the_rules_that_turn_only_one_way():
    setup = starting_with("T", rules="plain")
    assert totals(tapped(setup, "cw cw cw hard_drop")).faults == 0
