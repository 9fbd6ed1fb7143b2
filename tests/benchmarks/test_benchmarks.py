"""The benchmarks still run, and still play what they claim to. Nothing here judges speed."""

import json

import pytest

from tests.benchmarks.__main__ import main
from tests.benchmarks.engine import OurKeys, Ours
from tests.benchmarks.script import plan


@pytest.mark.parametrize("engine", [Ours, OurKeys])
def test_the_script_clears_lines_by_calls_and_by_keys_alike(engine):
    script = plan(50)
    game = engine(script)
    game()
    assert game.stack() == script.stack
    assert 10 * script.lines == 4 * 50 - "".join(script.stack).count("X") > 100


def test_one_figure_can_be_run_by_name_and_printed_as_json(capsys):
    main(["--quick", "--json", "payload"])
    figures = json.loads(capsys.readouterr().out)
    assert figures.keys() == {"payload_up", "payload_down"}
    assert 0 < figures["payload_up"] < figures["payload_down"]
