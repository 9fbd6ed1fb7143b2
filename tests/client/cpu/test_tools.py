"""The tuner and the measurements still run."""

import shutil

from client.cpu.judge import WEIGHTS_FILE
from shared.datafile import read_toml
from tests.client.cpu import measure, tune


def test_the_tuner_changes_only_the_style_that_it_tunes(tmp_path):
    path = tmp_path / "weights.toml"
    shutil.copy(WEIGHTS_FILE, path)
    tune.main(["--weights", str(path), "--trials", "1", "--pieces", "20", "--width", "2"])
    before, after = read_toml(WEIGHTS_FILE), read_toml(path)
    assert after["spins"] != before["spins"]
    assert after["steady"] == before["steady"]


def test_strength_is_measured_through_the_real_program(capsys):
    measure.main(["strength", "--games", "1", "--pieces", "10", "--think-ms", "1"])
    assert "over 10 pieces, no loss" in capsys.readouterr().out
