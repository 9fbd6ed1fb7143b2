"""The player's settings: their types, and reading and saving `settings.toml`.

A setting is named by its dotted key in the file, such as "player.handling.das_ms".
"""

from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from client.storage import input_names
from client.storage.bindings import (
    KEY_TABLES,
    LEFT_SEAT_KEYS,
    RESERVED,
    RIGHT_SEAT_KEYS,
    GameKeys,
    PieceKeys,
    ReplayKeys,
    SoloIdleKeys,
    SoloKeys,
    State,
)
from shared import datafile
from shared.engine.rules import Handling
from shared.files import locked, write_atomically
from shared.text import MAX_NAME_CHARACTERS, printable

FILE_NAME = "settings.toml"
MAX_RECENT_SERVERS = 5

Percent = Annotated[int, Meta(ge=0, le=100)]


class SettingsError(datafile.DataError):
    """Settings that cannot be read, set or saved. The text names the file, key and cause."""


class Binding(NamedTuple):
    table: str
    action: str
    seat: int
    input: str

    @property
    def key(self) -> str:
        return f"{self.table}.{self.action}"


class Controls(Struct, frozen=True, forbid_unknown_fields=True):
    """One player's own keys and handling."""

    keys: PieceKeys = field(default_factory=PieceKeys)
    handling: Handling = field(default_factory=Handling)


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)] = ""
    volume: Percent = 70
    vsync: bool = False
    fullscreen: bool = False
    colour_blind: bool = False
    ghost_strength: Percent = 60
    reduced_motion: bool = False
    recent_servers: tuple[str, ...] = ()
    player: Controls = Controls()
    hot_seat_left: Controls = Controls(LEFT_SEAT_KEYS)
    hot_seat_right: Controls = Controls(RIGHT_SEAT_KEYS)
    game_keys: GameKeys = GameKeys()
    solo_keys: SoloKeys = SoloKeys()
    solo_idle_keys: SoloIdleKeys = SoloIdleKeys()
    replay_keys: ReplayKeys = ReplayKeys()

    def get(self, key: str) -> Any:
        return attrgetter(key)(self)

    def bindings(self, state: State) -> list[Binding]:
        """Every input that means something in `state`."""
        return [
            Binding(table, action, seat, name)
            for table, seat in state.value
            for action, names in msgspec.structs.asdict(self.get(table)).items()
            for name in names
        ]

    def rivals(self, key: str, name: str) -> list[Binding]:
        """The other actions that have the input `name` at a time when `key` is live."""
        table = key.rpartition(".")[0]
        live = (self.bindings(state) for state in State if table in dict(state.value))
        others = (binding for bindings in live for binding in bindings if binding.key != key)
        return [other for other in dict.fromkeys(others) if input_names.overlap(other.input, name)]


def read_settings(path: Path) -> Settings:
    """The settings in `path`; the defaults for whatever it leaves out, or if it does not exist."""
    try:
        return _checked(datafile.read_toml(path) if path.exists() else {}, path)
    except (datafile.DataError, OSError) as error:
        raise SettingsError(str(error)) from error


class SettingsStore:
    """The settings in use. If the file is broken, `problem` says why and nothing is saved."""

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / FILE_NAME
        self.problem: str | None = None
        self._unsaved: dict[str, object] = {}
        self._joined: list[str] = []
        try:
            self.settings = read_settings(self.path)
        except SettingsError as error:
            self.settings, self.problem = Settings(), str(error)

    def set(self, key: str, value: object) -> None:
        """Change one setting for this run; `save` makes it last."""
        self.update({key: value})

    def update(self, changes: dict[str, object]) -> None:
        """Change several settings together, or raise `SettingsError` and change none."""
        self.settings = _changed(self.settings, changes, self.path)
        self._unsaved |= changes

    def remember_server(self, address: str) -> None:
        """Put `address` first among the recent servers."""
        self._joined.insert(0, address)
        recent = self._recent_servers(self.settings)
        self.settings = msgspec.structs.replace(self.settings, recent_servers=recent)

    def save(self) -> None:
        """Write this client's changes into the file as it is now, keeping everything else."""
        if self.problem or not (self._unsaved or self._joined):
            return
        from client.storage.settings_text import edited, new_file  # tomlkit is slow to import.

        try:
            with locked(self.path):
                on_disk, changes = read_settings(self.path), dict(self._unsaved)
                if self._joined:
                    changes["recent_servers"] = self._recent_servers(on_disk)
                settings = _changed(on_disk, changes, self.path)
                text = datafile.read_text(self.path) if self.path.exists() else new_file(on_disk)
                write_atomically(self.path, edited(text, changes).encode())
        except OSError as error:
            raise SettingsError(f"Settings not saved: {self.path}: {error.strerror}") from error
        except datafile.DataError as error:
            raise SettingsError(f"Settings not saved: {error}") from error
        self.settings, self._unsaved, self._joined = settings, {}, []

    def _recent_servers(self, before: Settings) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self._joined, *before.recent_servers)))[:MAX_RECENT_SERVERS]


def _table(data: dict[str, Any], key: str) -> dict[str, Any]:
    """The table at a dotted key, or an empty one if something else stands there."""
    for name in filter(None, key.split(".")):
        data = data[name] if isinstance(data.get(name), dict) else {}
    return data


def _changed(settings: Settings, changes: dict[str, object], path: Path) -> Settings:
    data = msgspec.to_builtins(settings)
    for key, value in changes.items():
        table, _, name = key.rpartition(".")
        _table(data, table)[name] = value
    try:
        return _checked(data, path)
    except datafile.DataError as error:
        raise SettingsError(str(error)) from error


def _checked(data: dict[str, Any], path: Path) -> Settings:
    # Laid over the defaults, because each hot-seat player has their own.
    data = datafile.merged(msgspec.to_builtins(Settings()), data)
    for table in KEY_TABLES:
        actions = _table(data, table)
        for action, value in actions.items():
            names = [value] if isinstance(value, str) else value
            if isinstance(names, list | tuple):  # The check below names any other type.
                actions[action] = [_input_name(name, f"{table}.{action}", path) for name in names]
    settings = datafile.checked(data, Settings, path)
    for state in State:
        _refuse_double_bindings(settings.bindings(state), path)
    return settings


def _input_name(value: object, key: str, path: Path) -> str:
    text = str(value)  # A digit key may be written without quotes.
    name = input_names.canonical(text)
    if name is None:
        cause = 'no key or button has that name; some that do are "A", "SPACE", "LEFT" and "PAD_A"'
    elif name in RESERVED:
        cause = f"that key always {RESERVED[name]}"
    else:
        return name
    raise datafile.DataError(f'{path}: {key} has "{printable(text)[:40]}", but {cause}')


def _refuse_double_bindings(bindings: list[Binding], path: Path) -> None:
    by_button: dict[str, list[Binding]] = {}
    for binding in bindings:
        alike = by_button.setdefault(input_names.on_any_pad(binding.input), [])
        for other in alike:
            if other.key != binding.key and input_names.overlap(other.input, binding.input):
                raise datafile.DataError(
                    f"{path}: {binding.input} is bound twice, to {other.key} and to {binding.key}"
                )
        alike.append(binding)
