"""Which keys and buttons do what, their defaults, and which of them are live together."""

from enum import Enum

from msgspec import Struct

Inputs = tuple[str, ...]

RESERVED = {"ESCAPE": "opens the menu", "F11": "switches full screen"}


class PieceKeys(Struct, frozen=True, forbid_unknown_fields=True):
    """What steers a piece. The defaults are those for one player."""

    left: Inputs = ("LEFT", "PAD_LEFT", "PAD_LS_LEFT")
    right: Inputs = ("RIGHT", "PAD_RIGHT", "PAD_LS_RIGHT")
    soft_drop: Inputs = ("DOWN", "PAD_DOWN", "PAD_LS_DOWN")
    hard_drop: Inputs = ("SPACE", "PAD_UP")
    ccw: Inputs = ("Z", "PAD_A")
    cw: Inputs = ("X", "UP", "PAD_B")
    flip: Inputs = ("A", "PAD_Y")
    hold: Inputs = ("C", "PAD_LB", "PAD_RB")


class GameKeys(Struct, frozen=True, forbid_unknown_fields=True):
    """Commands of every game."""

    ready: Inputs = ("ENTER", "PAD_X")
    pause: Inputs = ("P", "PAD_START")
    menu: Inputs = ("PAD_BACK",)
    help: Inputs = ("F1",)


class SoloKeys(Struct, frozen=True, forbid_unknown_fields=True):
    """Commands of solo games."""

    restart: Inputs = ("R",)
    level_down: Inputs = ("N",)
    level_up: Inputs = ("M",)
    undo: Inputs = ("U", "PAD_LT")
    redo: Inputs = ("Y", "PAD_RT")
    garbage: Inputs = ("G",)
    gravity: Inputs = ("F",)
    hint: Inputs = ("H",)
    copy: Inputs = ("K",)
    paste: Inputs = ("V",)
    pick_1: Inputs = ("1",)
    pick_2: Inputs = ("2",)
    pick_3: Inputs = ("3",)
    pick_4: Inputs = ("4",)
    pick_5: Inputs = ("5",)
    pick_6: Inputs = ("6",)
    pick_7: Inputs = ("7",)


class SoloIdleKeys(Struct, frozen=True, forbid_unknown_fields=True):
    """What replaces the piece keys before a solo game, while it is paused and after it."""

    start: Inputs = ("A", "PAD_A")
    level_down: Inputs = ("LEFT", "PAD_LEFT")
    level_up: Inputs = ("RIGHT", "PAD_RIGHT")


class ReplayKeys(Struct, frozen=True, forbid_unknown_fields=True):
    """Commands of the replay viewer."""

    pause: Inputs = ("SPACE", "P", "PAD_A")
    step_back: Inputs = ("LEFT", "PAD_LEFT", "PAD_LS_LEFT")
    step_on: Inputs = ("RIGHT", "PAD_RIGHT", "PAD_LS_RIGHT")
    slower: Inputs = ("DOWN", "PAD_DOWN", "PAD_LS_DOWN")
    faster: Inputs = ("UP", "PAD_UP", "PAD_LS_UP")
    skip_back: Inputs = ("PAGEUP", "PAD_LB")
    skip_on: Inputs = ("PAGEDOWN", "PAD_RB")
    to_start: Inputs = ("HOME",)
    to_end: Inputs = ("END",)
    other_well: Inputs = ("TAB", "PAD_X")
    take_over: Inputs = ("ENTER", "PAD_START")
    hint: Inputs = ("H", "PAD_Y")
    copy: Inputs = ("K", "PAD_LT")
    statistics: Inputs = ("S", "PAD_RT")
    leave: Inputs = ("PAD_B", "PAD_BACK")


def _seat_keys(pad: int, *keys: str) -> PieceKeys:
    """`keys` in the order of `PieceKeys`, each with the default buttons of one gamepad."""
    defaults = PieceKeys()
    buttons = (
        [name.replace("PAD", f"PAD{pad}") for name in getattr(defaults, action) if "PAD_" in name]
        for action in PieceKeys.__struct_fields__
    )
    return PieceKeys(*((key, *names) for key, names in zip(keys, buttons, strict=True)))


LEFT_SEAT_KEYS = _seat_keys(1, "A", "D", "S", "W", "C", "V", "X", "B")
RIGHT_SEAT_KEYS = _seat_keys(2, "LEFT", "RIGHT", "DOWN", "UP", "COMMA", "PERIOD", "M", "SLASH")


class State(Enum):
    """A state of play, as the tables of the settings that are live in it, each with its seat."""

    VERSUS = (("player.keys", 0), ("game_keys", 0))
    HOT_SEAT = (("hot_seat_left.keys", 0), ("hot_seat_right.keys", 1), ("game_keys", 0))
    SOLO = (("player.keys", 0), ("solo_keys", 0), ("game_keys", 0))
    SOLO_IDLE = (("solo_idle_keys", 0), ("solo_keys", 0), ("game_keys", 0))
    REPLAY = (("replay_keys", 0),)


KEY_TABLES = tuple(dict.fromkeys(table for state in State for table, _ in state.value))
