"""The case files, and the command that plays them."""

import json
from pathlib import Path

import pytest

from tests import rule_cases

CASES = Path(rule_cases.__file__).with_name("cases")
O_ON_THE_FLOOR = {
    "name": "square",
    "well": [],
    "piece": "O",
    "moves": ["hard_drop"],
    "cells": [[4, 0], [4, 1], [5, 0], [5, 1]],
    "lines": 0,
    "spin": "none",
    "after": ["....XX....", "....XX...."],
}


@pytest.fixture
def run(tmp_path, capsys):
    def run(text):
        path = tmp_path / "cases.jsonl"
        path.write_bytes(text.encode())
        return rule_cases.main([str(path)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(("name", "count"), [("srs", 443), ("flip", 60)])
def test_every_case_passes(name, count, capsys):
    assert rule_cases.main([str(CASES / f"{name}.jsonl")]) == 0
    assert capsys.readouterr().out == f"{count} passed, 0 failed\n"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cells": [[0, 0]]}, "square: cells is"),
        ({"lines": 1}, "lines is 0, not 1"),
        ({"spin": "mini"}, "spin is none, not mini"),
        ({"after": []}, "after is"),
        ({"moves": []}, "must end with their only hard_drop"),
        ({"moves": ["jump"]}, "'jump'"),
        ({"well": ["X"]}, "$.well[0]"),
        ({"well": ["....X....."] * 21}, "no room"),
    ],
)
def test_a_failing_case_is_counted_and_explained(run, change, cause):
    code, out, err = run(f"{json.dumps(O_ON_THE_FLOOR)}\n{json.dumps(O_ON_THE_FLOOR | change)}\n")
    assert (code, out) == (1, "1 passed, 1 failed\n")
    assert "cases.jsonl:2: " in err
    assert cause in err


def test_a_file_from_notepad_with_blank_lines_and_empty_rows_passes(run):
    case = O_ON_THE_FLOOR | {"well": ["." * 10], "after": ["." * 10, *O_ON_THE_FLOOR["after"]]}
    assert run(f"\ufeff{json.dumps(case)}\r\n\r\n")[:2] == (0, "1 passed, 0 failed\n")


def test_a_file_with_no_cases_is_no_success(run):
    with pytest.raises(SystemExit, match="2"):
        run("\n")
