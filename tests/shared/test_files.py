"""Saving while Windows refuses to replace a file that someone is reading."""

import time
from pathlib import Path

import pytest

from shared.files import write_atomically


@pytest.fixture
def path(tmp_path, monkeypatch):
    def in_use(_draft, _path):
        raise PermissionError

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", in_use)
    return tmp_path / "file"


def test_a_save_waits_for_a_reader(path, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: monkeypatch.undo())
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_reader_that_stays_fails_the_save_and_leaves_the_old_file(path, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]
