"""pyglet's key symbols as input names."""

from pyglet.window import key

from client.storage.input_names import KEYS, UNNAMED_KEY

COMMAND_KEYS = (key.LCOMMAND, key.RCOMMAND)

_NAMES = {getattr(key, f"_{name}" if name.isdigit() else name): name for name in KEYS}
_FIRST_FUNCTION_KEY = 0xFF00
_LAST_FUNCTION_KEY = 0xFFFF


def key_name(symbol: int) -> str:
    return _NAMES.get(symbol) or f"{UNNAMED_KEY}{symbol:X}"


def changes_with_shift(symbol: int) -> bool:
    """Whether X11 may report this key under another symbol while Shift is down."""
    return not (
        symbol == key.SPACE
        or key.A <= symbol <= key.Z
        or _FIRST_FUNCTION_KEY <= symbol <= _LAST_FUNCTION_KEY
        or symbol >= key.user_key(1)
    )
