"""The placement search, and the keys that reach what it finds."""

from copy import copy

import pytest

from client.cpu.paths import Sink, find_path, take
from client.cpu.placements import finder_for
from shared.engine.events import FULL_SPIN
from shared.engine.keys import Action
from shared.engine.locking import hard_drop
from shared.rulesets import BUILT_IN, load_rules
from tests.client.cpu.wells import drawn_well, generated_wells, searches_agree

TRIPLE_SLOT = """
    XX........
    X.........
    X.XXXXXXXX
    X..XXXXXXX
    X.XXXXXXXX
"""
ODD_RULES = """
well = { width = 7, height = 14, visible = 10, spawn_x = 1, spawn_y = 11 }
movement.immobile_spins = true
pieces.U = { turns = ["X.X/XXX", "XX/X./XX", "XXX/X.X", "XX/.X/XX"], kicks = "long" }
pieces.dot = { turns = ["X", ".X", "../.X", "./X"], kicks = "square" }
"""


def placements(well):
    return finder_for(well.rules).placements(well.solid, well.piece)


@pytest.mark.parametrize("name", BUILT_IN)
def test_it_finds_just_what_the_engines_own_moves_reach(name):
    for well in generated_wells(load_rules(name), 200, seed=1):
        assert searches_agree(well), well.rows


@pytest.mark.parametrize("name", ["modern", "league"])
def test_it_finds_just_what_a_piece_that_lands_at_once_can_reach(name):
    for well in generated_wells(load_rules(name), 200, seed=2):
        assert searches_agree(well, heavy=True), well.rows


def test_it_follows_a_players_own_shapes_and_well(tmp_path):
    (tmp_path / "odd.toml").write_text(ODD_RULES)
    for well in generated_wells(load_rules(str(tmp_path / "odd.toml")), 150, seed=3):
        assert searches_agree(well), well.rows


@pytest.mark.parametrize(("piece", "count"), [("O", 9), ("I", 17), ("S", 17), ("T", 34)])
def test_an_empty_well_has_the_well_known_number_of_placements(piece, count):
    assert len(placements(drawn_well("", piece))) == count


def test_a_spin_triple_is_found_and_played():
    well = drawn_well(TRIPLE_SLOT, "T")
    [target] = [placement for placement in placements(well) if placement[2] == FULL_SPIN]
    path = find_path(well, target)
    assert Sink.TO_GROUND in path
    assert all(take(well, step) for step in path)
    locked = hard_drop(well)
    assert (len(locked.rows), locked.spin, locked.attack) == (3, FULL_SPIN, 6)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_placement_has_keys_that_make_it(name):
    for well in generated_wells(load_rules(name), 12, seed=4):
        masks = well.grid.masks
        for piece, at, spin in placements(well):
            trial = copy(well)
            assert all(take(trial, step) for step in find_path(well, (piece, at, spin)))
            locked = hard_drop(trial)
            assert (masks[locked.piece], locked.at, locked.spin) == (masks[piece], at, spin)


def test_no_key_is_wasted():
    well = drawn_well("", "O")
    assert find_path(well, (well.piece, well.grid.bit(2, 0), 0)) == (Action.LEFT, Action.LEFT)
