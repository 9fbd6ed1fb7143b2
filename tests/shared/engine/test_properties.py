"""What must hold for any keys, under the built-in rules and any that a file may give."""

import random
from copy import copy
from typing import get_args

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from shared.engine.events import Locked
from shared.engine.keys import PIECE_ACTIONS, Action, pack_key
from shared.engine.lane import Lane
from shared.engine.moves import landing, shift, spawn, step_down, turn
from shared.engine.randomizer import deal_of
from shared.engine.round import Round, new_well
from shared.engine.rules import Handling, TurnName, cells_of
from shared.engine.setup import Mode, Player
from shared.engine.well import BURIED, NO_PIECE, checksum
from shared.rulesets import BUILT_IN, load_rules
from tests.shared.engine.table import changed, setup_of

LENGTH_MS = 12_000
seeds = st.integers(0, 2**32).map(random.Random)


def odd_picture(dice, size):
    cells = dice.sample(range(size * size), dice.randint(1, min(5, size * size)))
    rows = ("".join(".X"[y * size + x in cells] for x in range(size)) for y in range(size))
    return "/".join(rows)


def odd_rules(dice):
    """Return valid rules with odd wells, shapes of up to five cells, wild kicks and no delays."""
    width, height = dice.choice([4, 4, 5, 6, 11, 24]), dice.choice([5, 6, 12, 30, 60])
    size, reach = dice.randint(1, min(5, width)), dice.randint(0, 3)

    def flag():
        return dice.random() < 0.5

    def delay():
        return dice.choice([0, 0, 1, 40, 500])

    def kicks():
        return [[dice.randint(-reach, reach) for _ in "xy"] for _ in range(dice.randint(0, 6))]

    return changed(
        "modern",
        well={
            "width": width,
            "height": height,
            "visible": dice.randint(4, height),
            "spawn_x": dice.randint(0, width - size),
            "spawn_y": dice.randint(max(size - 1, height - 4), height - 1),
            "spawn_falls": flag(),
            "lock_out": flag(),
            "stack_limit": dice.choice([height - 2, 60]),
        },
        pieces={
            name: {
                "turns": [odd_picture(dice, size) for _ in range(4)],
                "weight": dice.randint(name == "I", 3),
                "kicks": dice.choice(["none", "long", "square"]),
                "corner_spins": flag(),
            }
            for name in "ILJOZSTFNPUVWY"[: dice.randint(7, 14)]
        },
        kicks={table: {t: kicks() for t in get_args(TurnName)} for table in ("long", "square")},
        dealing={
            "randomizer": dice.choice(["bag", "independent"]),
            "previews": dice.randint(0, 6),
            **{key: flag() for key in ("random_turn", "random_colour", "hold")},
        },
        movement={
            **{key: delay() for key in ("lock_ms", "down_delay_ms", "down_repeat_ms")},
            **{
                k: flag()
                for k in ("anticlockwise_only", "immobile_spins", "down_needs_fresh_press")
            },
            "lock_resets": dice.choice([0, 15, 100]),
        },
        levels={"fall_ms": [500, delay(), delay()], "every_lines": dice.randint(0, 2)},
        attack={"lines": [0, dice.randint(0, 3), 100]},
        versus={
            "level": {"start": dice.randint(0, 3), "from_ms": 1000, "every_ms": 1000},
            "garbage_rows_per_lock": dice.choice([1, 8, 60]),
        },
    )


def any_game(dice, mode=None):
    """Return a setup, and a list of keys for each seat."""
    rules = odd_rules(dice) if dice.random() < 0.7 else load_rules(dice.choice(BUILT_IN))
    mode = mode or dice.choice(["versus", "versus", *get_args(Mode)])
    players, keys = [], []
    for _ in range(2 if mode == "versus" else 1):
        limits = ((17, 500), (0, 200), (0, 200), (0, 333), (0, 300))
        players.append(Player(handling=Handling(*(dice.choice([a, a, 33, b]) for a, b in limits))))
        ticks = sorted(dice.randrange(0, LENGTH_MS, 10) for _ in range(400))
        actions = PIECE_ACTIONS * 8 + tuple(Action)
        keys.append([pack_key(tick, dice.choice(actions), dice.random() < 0.5) for tick in ticks])
    seed = dice.getrandbits(63)
    return setup_of(rules, mode, seed, players=tuple(players), countdown_ms=100), keys


def round_of(setup, keys):
    round_ = Round(setup, 0)
    for lane, own in zip(round_.lanes, keys, strict=True):
        for key in own:
            lane.add(key)
    return round_


def filled(well):
    return {(x, y) for y, row in enumerate(well.rows) for x, cell in enumerate(row) if cell != "0"}


@given(seeds)
def test_the_same_keys_give_the_same_game_however_time_is_cut_up(dice):
    setup, keys = any_game(dice)
    whole, pieces = round_of(setup, keys), round_of(setup, keys)
    cuts = [*sorted(dice.sample(range(LENGTH_MS), 300)), LENGTH_MS]
    assert [event for cut in cuts for event in pieces.advance(cut)] == whole.advance(LENGTH_MS)
    assert (pieces.wells, pieces.outcome) == (whole.wells, whole.outcome)


@given(seeds)
def test_a_snapshot_and_a_replay_agree_with_the_live_round_at_every_step(dice):
    setup, keys = any_game(dice)
    live, states = round_of(setup, keys), []
    while not live.outcome and live.due <= LENGTH_MS:
        tick, twin = live.due, live.snapshot()
        reached = (tick + dice.randrange(300), tick + dice.randrange(300))
        assert live.advance(tick, reached) == twin.advance(tick, reached)
        assert live.wells == twin.wells
        states.append((tick, twin.wells))
    live.end("quit")
    replay = Round(setup, 0, live.tape())
    for tick, wells in states:
        replay.advance(tick)
        assert replay.wells == wells
    assert (replay.outcome, checksum(replay.wells)) == (live.outcome, live.tape().checksum)


@given(seeds)
def test_a_well_and_its_unplayed_keys_are_all_that_prediction_needs(dice):
    setup, keys = any_game(dice, "marathon")
    round_ = round_of(setup, keys)
    while not round_.outcome and round_.tick < LENGTH_MS:
        (lane,) = round_.lanes
        guess = Lane(copy(lane.well), lane.keys[lane.played :])
        events = [event for _, event in round_.advance(round_.tick + dice.randint(1, 400))]
        assert (guess.run(round_.tick), guess.well) == (events, lane.well)


@given(seeds)
def test_swapping_the_seats_never_changes_who_wins(dice):
    setup, keys = any_game(dice, "versus")
    one = round_of(setup, keys)
    other = round_of(msgspec.structs.replace(setup, players=setup.players[::-1]), keys[::-1])
    for round_ in (one, other):
        round_.advance(4_000_000)
    assert checksum(one.wells) == checksum(other.wells[::-1])
    assert other.outcome.winner == {0: 1, 1: 0, None: None}[one.outcome.winner]


@settings(max_examples=100)
@given(seeds)
def test_no_cell_is_made_or_lost_and_no_piece_leaves_the_well(dice):
    setup, keys = any_game(dice, "versus")
    round_, size = round_of(setup, keys), setup.rules.well
    placed = [0, 0]
    while not round_.outcome and round_.due <= LENGTH_MS:
        for seat, event in round_.advance(round_.due):
            if isinstance(event, Locked):
                placed[seat] += len(round_.wells[seat].grid.shapes[event.piece].cells)
        for well, cells in zip(round_.wells, placed, strict=True):
            assert all(0 <= x < size.width and 0 <= y < size.height for x, y in well.piece_cells)
            assert well.solid == well.grid.solid_of(well.paint)
            gained = cells + well.garbage_received * (size.width - 1)
            left = (well.solid & well.grid.inside).bit_count()
            assert well.fate == BURIED or left == gained - well.lines * size.width


@settings(max_examples=100)
@given(seeds)
def test_bit_masks_move_a_piece_just_as_plain_cells_would(dice):
    rules = odd_rules(dice)
    well, size = new_well(setup_of(rules)), rules.well
    well.paint = well.grid.paint_of(
        "".join(dice.choices("01", (9, 1), k=size.width)) for _ in range(size.height - 5)
    )
    well.solid = well.grid.solid_of(well.paint)
    free = {(x, y) for x in range(size.width) for y in range(size.height)} - filled(well)

    def cells(x, y, facing):
        return {(x + dx, y + dy) for dx, dy in cells_of(piece.turns[facing])}

    for kind, piece in enumerate(rules.pieces.values()):
        x, y, facing = size.spawn_x, size.spawn_y, 0
        spawn(well, deal_of(kind))
        if well.piece == NO_PIECE:
            continue
        y -= size.spawn_falls and cells(x, y - 1, 0) <= free
        for call, by in dice.choices(_MOVES, k=40):
            if call is turn:
                new = (facing + (3 if rules.movement.anticlockwise_only else by)) % 4
                kicks = rules.kicks.get(piece.kicks, {}).get(f"{'0R2L'[facing]}>{'0R2L'[new]}", ())
                tries = [(x + dx, y + dy, new) for dx, dy in ((0, 0), *kicks)]
            else:
                tries = [(x + by, y, facing) if call is shift else (x, y - 1, facing)]
            x, y, facing = next((spot for spot in tries if cells(*spot) <= free), (x, y, facing))
            call(well, by)
            assert set(well.piece_cells) == cells(x, y, facing)
        while cells(x, y - 1, facing) <= free:
            y -= 1
        assert set(well.grid.cells(well.piece, landing(well))) == cells(x, y, facing)


_MOVES = [
    *((shift, dx) for dx in (-1, 1)),
    *((turn, quarters) for quarters in (1, 2, 3)),
    (lambda well, _: step_down(well), None),
]
