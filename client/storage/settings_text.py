"""The text of `settings.toml`: a new file with comments, and edits that keep a player's own."""

from typing import Any

import msgspec
import tomlkit
from tomlkit.items import InlineTable

_HEADER = """\
# Settings for tetris-client. Edit them here or under Settings in the game; comments are kept.
# Whatever is left out has its default.

"""

_COMMENTS = {
    "name": "until you pick one, a server calls you Player 1 or Player 2",
    "volume": "0 to 100",
    "vsync": "true stops tearing, but a key can take a frame longer to show",
    "colour_blind": "a safer palette, with a pattern on each kind of piece",
    "ghost_strength": "0 (no ghost) to 100",
    "reduced_motion": "no flashes, trails or flying attacks",
    "das_ms": "wait before a held direction repeats",
    "arr_ms": "time between repeats; 0 goes to the wall",
    "soft_drop_ms": "time for a row; 0 goes to the floor",
    "das_cut_ms": "pause in the repeats after a turn or a spawn",
    "drop_guard_ms": "hard drop is ignored this long after a piece locks by itself",
    "keys": 'such as "Z", "SPACE", "PAD_A" (any gamepad) or "PAD2_A" (the second)',
    "game_keys": "in every game",
    "solo_keys": "in solo games",
    "solo_idle_keys": "before a solo game, while it is paused and after it",
    "replay_keys": "while watching a replay",
}


def new_file(settings: msgspec.Struct) -> str:
    document = tomlkit.parse(tomlkit.dumps(msgspec.to_builtins(settings)))
    _annotate(document)
    return _HEADER + document.as_string()


def edited(text: str, changes: dict[str, object]) -> str:
    """`text` with each dotted key set, and its comments, order and line ends as they were."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    # tomlkit would add a key straight after a last line that has no end.
    document = tomlkit.parse(text.replace("\r\n", "\n").removesuffix("\n") + "\n")
    for key, value in changes.items():
        *tables, name = key.split(".")
        if _table(document, tables) is None:
            # As text: among dotted keys, tomlkit would put a new table's header in mid-list.
            document = tomlkit.parse(f"{document.as_string()}\n[{'.'.join(tables)}]\n")
        _table(document, tables)[name] = value
    return document.as_string().replace("\n", line_end)


def _table(table: Any, path: list[str]) -> Any:
    for name in path:
        if isinstance(table, InlineTable):  # No header may add to one of these.
            table.setdefault(name, tomlkit.inline_table())
        if name not in table:
            return None
        table = table[name]
    return table


def _annotate(table: Any) -> None:
    for name in table:
        item = table.item(name)
        if name in _COMMENTS:
            item.comment(_COMMENTS[name])
        if isinstance(item, dict):
            _annotate(item)
