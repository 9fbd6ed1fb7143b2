"""Whole matches between real processes."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from client.cli import main
from shared.rulesets import BUILT_IN
from tests import processes

FIELDS = {
    *("name", "result", "rounds", "seconds", "pieces", "lines", "attack"),
    *("garbage_received", "key_events", "checksum"),
}


def bot(port, level, folder, *flags):
    address = f"127.0.0.1:{port}"
    return processes.command(
        "client", address, "--bot", level, "--headless", "--data-dir", folder, *flags
    )


def brisk_rules(folder, base):
    """Write rules under which a match is soon over."""
    path = folder / f"brisk-{base}.toml"
    path.write_text(
        f'base = "{base}"\n[attack]\nlines = [0, 30]\n[versus]\ngarbage_rows_per_lock = 60\n'
    )
    return path


def verified(folder, capsys):
    (path,) = folder.glob("*.replay")
    assert main(["--replay", str(path), "--verify"]) == 0
    return json.loads(capsys.readouterr().out)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as sock:
        return sock.getsockname()[1]


@pytest.mark.skipif(sys.platform == "win32", reason="the proxy cuts on a signal")
def test_a_match_through_lag_survives_a_cut_and_a_crash(tmp_path, capsys):
    port, flags = free_port(), ("--first-to", 1, "--rules", brisk_rules(tmp_path, "modern"))
    with ExitStack() as stack:
        start = stack.enter_context
        server = start(processes.server(*flags, "--replays", tmp_path / "server"))
        proxy = start(
            processes.command("tests.lag_proxy", port, server.port, "--rtt=200", "--jitter=30")
        )
        processes.wait_for_line(proxy.stdout, "ready")
        ann = start(bot(port, 6, tmp_path / "ann", "--name=Ann"))
        crashing = start(bot(port, 3, tmp_path / "bob", "--name=Bob"))
        processes.wait_for_line(server.stderr, "against")
        with pytest.raises(subprocess.TimeoutExpired):
            ann.wait(4)  # Past the countdown, so that the cut comes in mid-round.
        proxy.send_signal(signal.SIGUSR1)
        for _ in range(2):
            processes.wait_for_line(server.stderr, "came back")
        crashing.kill()
        processes.wait_for_line(server.stderr, "lost the link to Bob")
        bob = start(bot(port, 3, tmp_path / "bob", "--name=Bob"))
        ann, bob = processes.result_of(ann), processes.result_of(bob)
        assert "(top out)" in processes.wait_for_line(server.stderr, "match")
        server.terminate()
        server.wait()
    assert set(ann) == FIELDS | {"corrections", "reconnects", "bytes_sent", "bytes_received"}
    assert {ann["result"], bob["result"]} == {"win", "loss"}
    assert (ann["rounds"], ann["reconnects"]) == (bob["rounds"][::-1], 1)
    for folder in ("ann/replays", "bob/replays", "server"):
        assert verified(tmp_path / folder, capsys)["checksum"] == ann["checksum"] == bob["checksum"]
    assert not list(tmp_path.glob("*/seats/*"))


def test_bots_finish_an_online_match_under_every_rule_set(tmp_path):
    with ExitStack() as stack:
        start, pairs = stack.enter_context, []
        for rules in BUILT_IN:
            server = start(
                processes.server("--first-to=1", "--rules", brisk_rules(tmp_path, rules))
            )
            pairs.append([start(bot(server.port, level, tmp_path)) for level in (4, 5)])
        for first, second in [map(processes.result_of, pair) for pair in pairs]:
            assert first["checksum"] == second["checksum"]
            assert first["rounds"] == second["rounds"][::-1]
            assert first["attack"] + second["attack"] > 0


@pytest.mark.parametrize("mode", [["--solo", "sprint"], ["--hot-seat"], ["--cpu", "1"]])
def test_offline_the_json_line_matches_the_saved_replay(mode, tmp_path, capsys):
    rules = ["--rules", str(brisk_rules(tmp_path, "modern"))]
    flags = ["--bot", "5", "--headless", "--seed", "3", "--data-dir", str(tmp_path)]
    assert main([*mode, *rules, *flags]) == 0
    line = json.loads(capsys.readouterr().out)
    assert set(line) == FIELDS
    assert line["result"] in (("finished",) if "--solo" in mode else ("win", "loss"))
    assert line["key_events"] >= 2 * line["pieces"] - 2 > 0
    replay = verified(tmp_path / "replays", capsys)
    assert replay == {"ok": True, "checksum": line["checksum"], "seconds": line["seconds"]}
