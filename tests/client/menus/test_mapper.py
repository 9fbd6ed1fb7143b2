import pytest

from client.devices.mapper import Command, Mapper
from client.storage.bindings import State
from client.storage.settings import Settings
from shared.engine.keys import PIECE_ACTIONS, Action


def mapper_in(state):
    return Mapper(Settings(), state)


@pytest.mark.parametrize(
    ("state", "seat", "keys"),
    [
        (State.VERSUS, 0, "LEFT RIGHT DOWN SPACE Z X A C"),
        (State.SOLO, 0, "LEFT RIGHT DOWN SPACE Z UP A C"),
        (State.HOT_SEAT, 0, "A D S W C V X B"),
        (State.HOT_SEAT, 1, "LEFT RIGHT DOWN UP COMMA PERIOD M SLASH"),
    ],
)
def test_the_default_keys(state, seat, keys):
    mapper = mapper_in(state)
    meant = [mapper.feed(name, True) for name in keys.split()]
    assert meant == [[(seat, action, True)] for action in PIECE_ACTIONS]


def test_every_action_and_command_has_a_binding():
    bound = {binding.action.upper() for state in State for binding in Settings().bindings(state)}
    assert bound == {*Action.__members__, *Command.__members__}


def test_a_starts_a_solo_game_and_then_flips():
    mapper = mapper_in(State.SOLO_IDLE)
    assert mapper.feed("A", True) == [(0, Command.START, True)]
    mapper.state = State.SOLO
    assert mapper.feed("A", False) == [(0, Command.START, False)]
    assert mapper.feed("A", True) == [(0, Action.FLIP, True)]


def test_a_direction_with_two_inputs_is_held_until_both_are_let_go():
    mapper = mapper_in(State.VERSUS)
    assert mapper.feed("LEFT", True) == [(0, Action.LEFT, True)]
    assert mapper.feed("PAD1_LEFT", True) == []
    assert mapper.feed("LEFT", False) == []
    assert mapper.feed("PAD1_LEFT", False) == [(0, Action.LEFT, False)]


def test_rolling_from_one_turn_key_onto_another_turns_twice():
    mapper = mapper_in(State.VERSUS)
    mapper.feed("X", True)
    assert mapper.feed("UP", True) == [(0, Action.CW, False), (0, Action.CW, True)]


def test_one_player_uses_any_gamepad_and_hot_seat_players_have_one_each():
    assert mapper_in(State.VERSUS).feed("PAD3_B", True) == [(0, Action.CW, True)]
    assert mapper_in(State.HOT_SEAT).feed("PAD2_B", True) == [(1, Action.CW, True)]
    assert mapper_in(State.HOT_SEAT).feed("PAD3_B", True) == []


def test_a_menu_over_the_game_lets_go_of_everything_once():
    mapper = mapper_in(State.VERSUS)
    for name in ("DOWN", "PAD1_DOWN", "LEFT"):
        mapper.feed(name, True)
    assert mapper.release_all() == [(0, Action.SOFT_DROP, False), (0, Action.LEFT, False)]
    assert mapper.feed("DOWN", False) == []


def test_hints_spell_keys_or_buttons():
    mapper = mapper_in(State.SOLO)
    assert mapper.label(Action.CW) == "X / Up"
    assert mapper.label(Action.HOLD, pad=True) == "Pad LB / Pad RB"
