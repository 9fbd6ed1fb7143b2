"""Each match keeps one file of its own, and no save loses anything."""

import errno
import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from shared.replay.format import read_replay
from shared.replay.store import save_replay
from tests.shared.replay.games import duel, scripted, setup_of, tapped


def after(rounds, **changes):
    return replace(duel("plain"), tapes=duel("plain").tapes[:rounds], **changes)


def files_in(folder):
    return [path for path in folder.iterdir() if path.suffix != ".lock"]


def test_a_match_grows_in_one_file_even_across_a_restart(tmp_path):
    folder = tmp_path / "new" / "replays"
    first = save_replay(folder, after(1))
    assert first.name == "versus_plain_Ann_Bob_0123456789abcdef.replay"
    assert save_replay(folder, after(2, played_at=5)) == first
    assert files_in(folder) == [first]
    assert read_replay(first).tapes == after(2).tapes


def test_a_late_save_of_fewer_rounds_loses_none(tmp_path):
    path = save_replay(tmp_path, after(2))
    assert save_replay(tmp_path, after(1)) == path
    assert len(read_replay(path).tapes) == 2


def test_clients_that_save_at_once_leave_the_longest_record(tmp_path):
    saves = [after(rounds) for rounds in (1, 2, 3, 2, 1, 1)]
    with ThreadPoolExecutor(len(saves)) as pool:
        (path,) = set(pool.map(lambda replay: save_replay(tmp_path, replay), saves))
    assert len(read_replay(path).tapes) == 3


@pytest.mark.parametrize("other", [tapped(setup_of(seed=2), "left"), tapped(setup_of(), "right")])
def test_another_match_under_the_same_id_gets_another_file(tmp_path, other):
    mine = tapped(setup_of(), "left")
    paths = [save_replay(tmp_path, replay) for replay in (mine, other, other)]
    assert [read_replay(path) for path in paths] == [mine, other, other]
    assert len(files_in(tmp_path)) == 2


def test_a_file_that_cannot_be_read_is_left_alone(tmp_path):
    path = save_replay(tmp_path, after(1))
    path.write_bytes(b"my notes")
    assert read_replay(save_replay(tmp_path, after(2))) == after(2)
    assert path.read_bytes() == b"my notes"


def test_a_full_disk_leaves_the_earlier_rounds_whole(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = save_replay(tmp_path, after(1))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        save_replay(tmp_path, after(2))
    assert files_in(tmp_path) == [path]
    assert read_replay(path) == after(1)


@pytest.mark.parametrize(
    ("name", "spelt"),
    [
        ("../../etc/passwd", "_etc-passwd_"),
        ('C:\\a<>"|?*. ', "_C-a_"),
        ("\x1b[2J\nrm -rf $HOME", "_2J-rm-rf-HOME_"),
        ("俄罗斯方块", "_俄罗斯方块_"),
        ("🙂", "versus_modern_0123"),
        ("𠀀" * 24, "_" + "𠀀" * 16 + "_"),
    ],
)
def test_any_name_makes_a_safe_and_readable_file_name(tmp_path, name, spelt):
    replay = scripted(setup_of(names=(name, name)), [])
    path = save_replay(tmp_path, replay)
    assert path.parent == tmp_path
    assert re.fullmatch(r"\w[\w-]+\.replay", path.name)
    assert spelt in path.name
    assert read_replay(path) == replay
