"""Files of the first format, with the results that their live games had.

Players keep such files. If one fails here, mend the engine or the reader, never the file.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from shared.replay.format import read_replay
from shared.replay.playback import verify
from shared.rulesets import BUILT_IN

GOLDEN = Path(__file__).with_name("golden")
RESULTS = json.loads((GOLDEN / "results.json").read_text())
VERIFY_EACH = """
import json, pathlib, sys
from shared.replay.format import read_replay
from shared.replay.playback import verify
files = pathlib.Path(sys.argv[1]).glob("*.replay")
print(json.dumps({file.stem: verify(read_replay(file)) for file in files}))
"""


@pytest.mark.parametrize("name", [*BUILT_IN, "sprint", "practice"])
def test_an_old_replay_plays_as_it_always_did(name):
    assert list(verify(read_replay(GOLDEN / f"{name}.replay"))) == RESULTS[name]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_hash_seed_changes_nothing(hash_seed):
    output = subprocess.check_output(
        [sys.executable, "-c", VERIFY_EACH, GOLDEN],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    assert json.loads(output) == RESULTS
