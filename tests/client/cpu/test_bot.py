"""`tetris-bot` as another program meets it."""

import json
import subprocess
import sys

import msgspec
import pytest

from client.cpu import messages
from client.cpu.bot import Bot
from client.cpu.notation import Notation
from shared.engine.moves import hold
from shared.rulesets import BUILT_IN, load_rules
from tests.client.cpu.wells import drawn_well

DOUBLE_SLOT = "XXXX...... XXX...XXXX XXXX.XXXXX"
QUAD_READY = "XXXXXXXXX. " * 4 + "X.XXXXXXXX"
SUGGEST = {"type": "suggest"}


def start(picture="", queue="TIOLJS", hold=None, **more):
    rows = [["G" if mark == "X" else None for mark in row] for row in reversed(picture.split())]
    board = rows + [[None] * 10] * (40 - len(rows))
    fields = {"hold": hold, "queue": list(queue), "combo": 0, "back_to_back": False}
    return {"type": "start", "board": board, **fields, **more}


def move(piece, orientation, x, y, spin="none"):
    return {"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": spin}


def converse(*lines):
    """Run the program on these lines, and return what it answers and what it logs."""
    data = b"\r\n".join(x if isinstance(x, bytes) else json.dumps(x).encode() for x in lines)
    command = [sys.executable, "-m", "client.cpu.bot"]
    done = subprocess.run(command, input=data, capture_output=True, timeout=60, check=True)
    return [
        json.loads(line) for line in done.stdout.splitlines()
    ], done.stderr.decode().splitlines()


def best_move(*lines):
    bot = Bot()
    for line in ({"type": "rules", "beam": 20}, *lines, SUGGEST):
        answer = bot.answer(messages.decode(json.dumps(line).encode(), messages.ToBot))
    return msgspec.to_builtins(answer.moves[0])


def test_it_follows_the_protocol_from_info_to_quit():
    play = {"type": "play", "move": move("T", "north", 1, 0), "unknown": 1}
    (info, ready, first, second), log = converse(
        {"type": "rules", "randomizer": "seven_bag"},
        {"type": "from_the_future"},
        start(),
        SUGGEST,
        play,
        {"type": "new_piece", "piece": "Z"},
        SUGGEST,
        {"type": "stop"},
        {"type": "quit"},
        SUGGEST,
    )
    assert set(info) == {"type", "name", "version", "author", "features"}
    assert ready == {"type": "ready"}
    assert {move["location"]["type"] for move in first["moves"]} == {"T", "I"}
    assert {move["location"]["type"] for move in second["moves"]} == {"I", "O"}
    assert all(set(move) == {"location", "spin"} for move in first["moves"])
    assert not log


def test_bad_input_is_named_and_the_position_is_kept():
    cases = {
        "no message": b"\xff\x1b[2J{",
        "over 256000 bytes": b"[" * 600_000,
        "Expected `object`": [],
        "missing required field `move`": {"type": "play"},
        "a piece called 'Q'": {"type": "new_piece", "piece": "Q"},
        "outside the well": {"type": "play", "move": move("T", "north", 0, 0)},
        "overlaps the stack": {"type": "play", "move": move("T", "north", 4, 0)},
        "neither next nor in hold": {"type": "play", "move": move("Z", "north", 4, 9)},
    }
    (_, suggestion), log = converse(start(DOUBLE_SLOT), *cases.values(), SUGGEST)
    assert suggestion["moves"]
    for cause, line in zip(cases, log, strict=True):
        assert cause in line
        assert line.isprintable()


def test_rules_and_boards_that_it_cannot_play_are_refused():
    (_, *answers), log = converse(
        {"type": "rules", "rule_set": "../mine.toml"},
        {"type": "rules", "level": 11},
        {"type": "rules", "rule_set": {"name": "half"}},
        {"type": "rules", "rule_set": "arcade"},
        start(),
        SUGGEST,
    )
    assert answers[:3] == [{"type": "error", "reason": "unsupported_rules"}] * 3
    assert answers[3:] == [{"type": "ready"}, {"type": "suggestion", "moves": []}]
    assert "does not fit a 12 x 24 well" in log[-1]


def test_it_spins_into_a_slot():
    assert best_move(start(DOUBLE_SLOT, "T")) == move("T", "south", 4, 1, "full")


def test_it_takes_a_quad_from_hold():
    location = best_move(start(QUAD_READY, "S", hold="I"))["location"]
    assert (location["type"], location["x"]) == ("I", 9)


def test_it_clears_to_hold_off_garbage_that_would_bury_it():
    stack = "XXXXXX.... " + "X.XXXXXXXX XXX.XXXXXX " * 7
    lines = (start(stack, "OI", incoming=0), {"type": "new_piece", "piece": "S", "incoming": 8})
    location = best_move(*lines)["location"]
    assert (location["type"], location["y"]) == ("I", 14)


@pytest.mark.parametrize(
    ("piece", "orientation", "cells"),
    [
        ("I", "north", {(3, 5), (4, 5), (5, 5), (6, 5)}),
        ("I", "east", {(4, 6), (4, 5), (4, 4), (4, 3)}),
        ("I", "south", {(2, 5), (3, 5), (4, 5), (5, 5)}),
        ("I", "west", {(4, 7), (4, 6), (4, 5), (4, 4)}),
        ("O", "north", {(4, 5), (5, 5), (4, 6), (5, 6)}),
        ("O", "east", {(4, 5), (5, 5), (4, 4), (5, 4)}),
        ("O", "south", {(4, 5), (3, 5), (4, 4), (3, 4)}),
        ("O", "west", {(4, 5), (3, 5), (4, 6), (3, 6)}),
        ("L", "east", {(4, 6), (4, 5), (4, 4), (5, 4)}),
        ("S", "south", {(3, 4), (4, 4), (4, 5), (5, 5)}),
    ],
)
def test_a_pieces_centre_is_where_the_protocol_puts_it(piece, orientation, cells):
    notation = Notation(load_rules("modern"))
    piece, at, _ = notation.placement(
        msgspec.convert(move(piece, orientation, 4, 5), messages.Move)
    )
    assert set(notation.grid.cells(piece, at)) == cells


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_move_reads_back_as_it_was_written(name):
    notation = Notation(load_rules(name))
    for piece in range(len(notation.grid.shapes)):
        placement = (piece, notation.grid.bit(0, 0), piece % 3)
        assert notation.placement(notation.move(placement)) == placement


def test_the_bag_state_is_what_the_previews_leave():
    well = drawn_well("", "")
    notation = Notation(well.rules)
    assert len(notation.randomizer_state(well)["bag_state"]) == 1
    hold(well)
    assert notation.randomizer_state(well)["bag_state"] == list("IJLOSTZ")
