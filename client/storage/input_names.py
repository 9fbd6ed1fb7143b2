"""The names of keys and gamepad buttons, as the settings file and the screens spell them.

A key is "SPACE", or "KEY_" and a number if it has no name. A button is "PAD2_A" on the second
gamepad; bound as "PAD_A", it is that button on any gamepad.
"""

import re
import string

MAX_PADS = 8
UNNAMED_KEY = "KEY_"

_PUNCTUATION = {
    ",": "COMMA",
    ".": "PERIOD",
    "/": "SLASH",
    ";": "SEMICOLON",
    "'": "APOSTROPHE",
    "[": "BRACKETLEFT",
    "]": "BRACKETRIGHT",
    "\\": "BACKSLASH",
    "-": "MINUS",
    "=": "EQUAL",
    "`": "GRAVE",
}
_ALIASES = {**_PUNCTUATION, "RETURN": "ENTER", "ESC": "ESCAPE"}
_DIRECTIONS = ("LEFT", "RIGHT", "UP", "DOWN")
_INITIALS = ("LB", "RB", "LT", "RT", "LS", "RS")  # Left or right bumper, trigger or stick.

KEYS = frozenset(
    (
        *string.ascii_uppercase,
        *string.digits,
        *_PUNCTUATION.values(),
        *_DIRECTIONS,
        *("SPACE", "ENTER", "ESCAPE", "TAB", "BACKSPACE", "CAPSLOCK", "PAUSE"),
        *("INSERT", "DELETE", "HOME", "END", "PAGEUP", "PAGEDOWN"),
        *(f"F{number}" for number in range(1, 13)),
        *(side + key for side in "LR" for key in ("SHIFT", "CTRL", "ALT", "COMMAND", "OPTION")),
        *(f"NUM_{key}" for key in (*string.digits, *_DIRECTIONS)),
        *(f"NUM_{key}" for key in ("ENTER", "ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "DECIMAL")),
    )
)
BUTTONS = frozenset(
    (
        *("A", "B", "X", "Y", *_INITIALS, "BACK", "START", "GUIDE"),
        *(part + way for part in ("", "LS_", "RS_") for way in _DIRECTIONS),
    )
)

_PAD_INPUT = re.compile(rf"PAD([1-{MAX_PADS}]?)_({'|'.join(sorted(BUTTONS))})")
_UNNAMED = re.compile(rf"{UNNAMED_KEY}[0-9A-F]{{1,16}}")
_WORD_START = re.compile("^([LR](?=SHIFT|CTRL|ALT|COMMAND|OPTION)|PAGE|CAPS|BRACKET)")


def canonical(text: str) -> str | None:
    """The name that `text` spells, in any letter case, or None if no key or button has it."""
    name = text.strip().upper()
    name = _ALIASES.get(name, name)
    return name if name in KEYS or is_pad(name) or _UNNAMED.fullmatch(name) else None


def is_pad(name: str) -> bool:
    return _PAD_INPUT.fullmatch(name) is not None


def on_any_pad(name: str) -> str:
    """A gamepad's button without the gamepad's number; a key's name as it is."""
    return _PAD_INPUT.sub(r"PAD_\2", name) if is_pad(name) else name


def overlap(first: str, second: str) -> bool:
    """Whether one press could match both names."""
    return first in (second, on_any_pad(second)) or second == on_any_pad(first)


def label(name: str) -> str:
    """A name as a player reads it: "Space", "Pad 2 LB"."""
    if pad := _PAD_INPUT.fullmatch(name):
        words = (word if word in _INITIALS else word.title() for word in pad[2].split("_"))
        return " ".join(filter(None, ("Pad", pad[1], *words)))
    if name.startswith(UNNAMED_KEY):
        # pyglet puts a scan code above 32 zero bits.
        return "Key " + (name.removeprefix(UNNAMED_KEY).removesuffix("00000000"))
    return _WORD_START.sub(r"\1 ", name).replace("_", " ").title()
