import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from client.storage import input_names
from client.storage.bindings import RIGHT_SEAT_KEYS, State
from client.storage.settings import Settings, SettingsError, SettingsStore, read_settings
from shared.engine.rules import Handling
from shared.text import printable

GOLDEN = Path(__file__).with_name("first_format_settings.toml")


def store_with(folder, text):
    (folder / "settings.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return SettingsStore(folder)


def change(store, key, value):
    store.set(key, value)
    store.save()


def test_the_first_format_reads_as_it_always_has():
    settings = read_settings(GOLDEN)
    assert (settings.name, settings.volume, settings.ghost_strength) == ("Ada 李", 35, 80)
    assert (settings.vsync, settings.fullscreen) == (True, False)
    assert (settings.colour_blind, settings.reduced_motion) == (True, True)
    assert settings.recent_servers == ("example.org:7467", "[::1]:9000")
    assert settings.player.handling == Handling(100, 0, 0, 17, 50)
    assert settings.player.keys.hold == ("LSHIFT", "C")
    assert settings.player.keys.flip == ("KEY_2F00000000",)
    assert settings.hot_seat_left.keys.hold == ("Q", "PAD1_LB")
    assert settings.hot_seat_right.handling == Handling(das_ms=200)
    assert (settings.game_keys.pause, settings.solo_keys.undo) == (("O",), ("BACKSPACE",))
    assert settings.solo_idle_keys.start == ("S",)
    assert settings.replay_keys.step_on == ("L",)


def test_what_a_hot_seat_player_leaves_out_is_their_own_default(tmp_path):
    keys = store_with(tmp_path, 'hot_seat_right.keys.hold = ["L"]').settings.hot_seat_right.keys
    assert keys == msgspec.structs.replace(RIGHT_SEAT_KEYS, hold=("L",))


def test_with_no_file_the_defaults_apply_and_nothing_is_written(tmp_path):
    store = SettingsStore(tmp_path / "new")
    store.save()
    assert (store.settings, store.problem, list(tmp_path.iterdir())) == (Settings(), None, [])


def test_a_first_save_writes_every_setting_with_comments(tmp_path):
    change(SettingsStore(tmp_path / "new"), "name", "Bo")
    text = (tmp_path / "new/settings.toml").read_text()
    assert "das_ms = 167 # wait before" in text
    assert SettingsStore(tmp_path / "new").settings == Settings(name="Bo")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace('"SPACE"', '"space"').replace('"PAD_UP"', '" Pad_Up"'),
        lambda text: text.replace('["Z"]', '"z"'),
    ],
    ids=["notepad", "lower case", "one key with no list"],
)
def test_a_file_as_people_save_it_reads_and_saves_like_a_clean_one(tmp_path, resave):
    store = store_with(tmp_path, resave(GOLDEN.read_text(encoding="utf-8")))
    assert store.settings == read_settings(GOLDEN)
    change(store, "volume", 5)
    assert read_settings(store.path) == msgspec.structs.replace(read_settings(GOLDEN), volume=5)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_saving_changes_one_value_and_keeps_the_rest_of_the_text(tmp_path, line_end):
    text = GOLDEN.read_text(encoding="utf-8").replace("\n", line_end)
    store = store_with(tmp_path, text)
    change(store, "player.keys.hard_drop", ("KEY_E9",))
    assert store.path.read_bytes().decode() == text.replace('"SPACE", "PAD_UP"', '"KEY_E9"')


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[player.keys]\nhold = ['Q']",
        "player.handling.arr_ms = 5",
        "player.keys.hold = ['Q']\nvolume = 1\n[game_keys]",
        "player.keys.hold = ['Q']\nvolume = 1\nplayer.handling.arr_ms = 5",
        "[player]\nkeys.hold = ['Q']\nhandling.arr_ms = 5",
        "player = { keys = { hold = ['Q'] } }",
        "[player.handling]\n[game_keys]\n[player.keys]",
    ],
)
def test_any_way_of_writing_tables_can_be_saved_into(tmp_path, text):
    store = store_with(tmp_path, text)
    store.update({"player.handling.das_ms": 90, "name": "Bo", "solo_keys.hint": ("E",)})
    expected = store.settings
    store.save()
    assert read_settings(store.path) == expected


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("volum = 3", "volum is not a key; try volume"),
        ("volume = 101", "volume is 101, but must be a whole number from 0 to 100"),
        ("vsync = 'yes'", "vsync is .yes., but must be true or false"),
        ("name = Ada", "line 1"),
        ("[player.handling]\ndas_ms = 5", "player.handling.das_ms is 5.*17 to 500"),
        ("[player.keys]\nhold = ['SPCAE']", 'player.keys.hold has "SPCAE".*no key or button'),
        ("[player.keys]\nhold = ['Esc']", "player.keys.hold.*opens the menu"),
        ("[player.keys]\nhold = ['z']", "Z is bound twice, to player.keys.ccw and to .*hold"),
        ("[hot_seat_right.keys]\nhold = ['W']", "W is bound twice.*left.keys.hard_drop"),
        ("[game_keys]\nhelp = ['PAD2_A']", "PAD2_A is bound twice"),
        ("name = 'é'".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_mistake_is_named_and_the_file_is_never_overwritten(tmp_path, text, named):
    store = store_with(tmp_path, text)
    before = store.path.read_bytes()
    with pytest.raises(SettingsError, match=f"settings.toml: .*{named}") as raised:
        read_settings(store.path)
    assert (store.problem, store.settings) == (str(raised.value), Settings())
    change(store, "volume", 5)
    assert (store.settings.volume, store.path.read_bytes()) == (5, before)


def test_a_file_broken_while_the_game_runs_is_left_alone_until_it_is_mended(tmp_path):
    store = store_with(tmp_path, "")
    store.path.write_text("name = ")
    with pytest.raises(SettingsError, match="not saved"):
        change(store, "volume", 5)
    assert store.path.read_text() == "name = "
    store.path.write_text("name = 'Bo'")
    store.save()
    assert read_settings(store.path) == Settings(name="Bo", volume=5)


def test_a_full_disk_is_reported_and_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    store = store_with(tmp_path, "volume = 10")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SettingsError, match=r"not saved.*No space left"):
        change(store, "volume", 5)
    assert store.path.read_text() == "volume = 10"
    assert not list(tmp_path.glob("*.tmp"))


def test_clients_that_save_at_once_lose_nothing(tmp_path):
    keys = [
        f"{who}.handling.{what}"
        for who in ("player", "hot_seat_left")
        for what in ("das_ms", "arr_ms")
    ]
    stores = [SettingsStore(tmp_path) for _ in keys]
    for number, store in enumerate(stores):
        store.remember_server(f"host:{number}")
    with ThreadPoolExecutor(len(keys)) as pool:
        list(pool.map(change, stores, keys, [77] * len(keys)))
    saved = SettingsStore(tmp_path).settings
    assert [saved.get(key) for key in keys] == [77] * len(keys)
    assert sorted(saved.recent_servers) == [f"host:{number}" for number in range(len(keys))]


def test_recent_servers_are_newest_first_without_repeats(tmp_path):
    store = SettingsStore(tmp_path)
    for address in "abcdefc":
        store.remember_server(address)
        store.save()
    assert SettingsStore(tmp_path).settings.recent_servers == tuple("cfedb")


def test_no_default_is_a_modifier():
    inputs = {binding.input for state in State for binding in Settings().bindings(state)}
    modifiers = ("SHIFT", "CTRL", "ALT", "COMMAND", "OPTION", "CAPSLOCK")
    assert not [name for name in inputs if name.endswith(modifiers)]


def test_reading_settings_loads_neither_pyglet_nor_tomlkit():
    code = (
        "import sys, pathlib; from client.storage.settings import read_settings;"
        "read_settings(pathlib.Path(sys.argv[1])); print({'pyglet', 'tomlkit'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code, GOLDEN], text=True) == "set()\n"


def _dotted_keys(table, prefix=""):
    for name, value in table.items():
        yield prefix + name
        if isinstance(value, dict):
            yield from _dotted_keys(value, f"{prefix}{name}.")


KEYS = st.sampled_from(list(_dotted_keys(msgspec.to_builtins(Settings()))))
VALUES = st.recursive(
    st.integers(-5, 600)
    | st.booleans()
    | st.floats()
    | st.text(max_size=30)
    | st.sampled_from(sorted(input_names.KEYS)),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


def _read_or_refuse(folder, data):
    store = store_with(folder, data)
    if store.problem:
        assert "settings.toml" in store.problem
        assert store.problem == printable(store.problem)
    else:
        expected = msgspec.structs.replace(store.settings, volume=1)
        change(store, "volume", 1)
        assert read_settings(store.path) == expected


@given(key=KEYS, value=VALUES)
def test_any_value_under_any_key_is_kept_or_refused_in_words(tmp_path_factory, key, value):
    for part in reversed(key.split(".")):
        value = {part: value}
    _read_or_refuse(tmp_path_factory.mktemp("data"), tomlkit.dumps(value))


@given(at=st.integers(0, 700), cut=st.integers(0, 20), junk=st.binary(max_size=6))
def test_a_damaged_file_is_kept_or_refused_in_words(tmp_path_factory, at, cut, junk):
    data = GOLDEN.read_bytes()
    _read_or_refuse(tmp_path_factory.mktemp("data"), data[:at] + junk + data[at + cut :])


@given(name=st.text(max_size=24), symbol=st.integers(1, 2**48))
def test_any_name_and_any_key_with_no_name_survive_saving(tmp_path_factory, name, symbol):
    folder = tmp_path_factory.mktemp("data")
    store = store_with(folder, "")
    store.update({"name": name, "player.keys.hold": (f"KEY_{symbol:X}",)})
    store.save()
    saved = SettingsStore(folder).settings
    assert (saved.name, saved.player.keys.hold) == (name, (f"KEY_{symbol:X}",))
