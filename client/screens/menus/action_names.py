"""The tables of bindings and their actions, as a player reads them."""

from msgspec.structs import asdict

from client.storage.settings import Settings

PLAYERS = {
    "player": "One player",
    "hot_seat_left": "Hot-seat, left",
    "hot_seat_right": "Hot-seat, right",
}
TABLES = {
    **{f"{player}.keys": title for player, title in PLAYERS.items()},
    "game_keys": "Every game",
    "solo_keys": "Solo",
    "solo_idle_keys": "Solo, when stopped",
    "replay_keys": "Watching a replay",
}
_ACTIONS = {
    "left": "Move left",
    "right": "Move right",
    "ccw": "Turn anticlockwise",
    "cw": "Turn clockwise",
    "flip": "Flip",
    "garbage": "Add garbage",
    "gravity": "Gravity on or off",
    "hint": "Ask the CPU",
    "copy": "Copy a fumen",
    "paste": "Paste a fumen",
    "take_over": "Play from here",
}


def action_name(action: str) -> str:
    return (
        _ACTIONS.get(action)
        or action.replace("pick_", "pick piece ").replace("_", " ").capitalize()
    )


def inputs_by_action(settings: Settings, table: str) -> dict[str, tuple[str, ...]]:
    return asdict(settings.get(table))
