"""The flags of `tetris-client`, and its errors."""

import json
import sys

import pytest

from client.cli import main
from client.flags import read_flags
from client.links.errors import LinkError
from client.links.host import HostedServer
from client.plan import Host
from client.storage.seats import SeatTokens
from tests import processes
from tests.client.online.test_headless import free_port


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("localhost:99999", "port from 1 to 65535"),
        ("localhost --hot-seat", "not allowed with"),
        ("localhost --seed 1", "only the server"),
        ("localhost --rules my/rules.toml", "one of the server's sets"),
        ("localhost --handicap 2", "from 0.1 to 1"),
        ("localhost --handicap nan", "from 0.1 to 1"),
        ("--cpu 11", "from 1 to 10"),
        ("--room x", "--room goes with HOST[:PORT]"),
        ("--cpu --headless", "--headless goes with --bot"),
        ("--verify", "--verify goes with --replay"),
        ("--solo practice --bot --headless", "never ends"),
        ("--solo sprint --rules chess", "no rule set 'chess'"),
        ("--solo sprint --rules missing.toml", "missing.toml"),
        ("--solo sprint --bot-command no-such-program --headless", "no-such-program"),
        ("127.0.0.1:FREE --bot --headless", "Check that tetris-server is running"),
        ("127.0.0.1:FREE --list", "Check that tetris-server is running"),
    ],
)
def test_a_mistake_is_one_plain_line(flags, cause, capsys, tmp_path):
    flags = flags.replace("FREE", str(free_port())).split()
    with pytest.raises(SystemExit) as stop:
        sys.exit(main([*flags, "--data-dir", str(tmp_path)]))
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code
    assert cause in line


def test_online_flags_become_a_plan(monkeypatch):
    monkeypatch.setenv("TETRIS_PASSWORD", "secret")
    plan = read_flags(["[::1]:9", "--private", "--handicap", "0.5", "--rules", "Arcade"]).plan
    assert (plan.address, plan.password) == (("::1", 9), "secret")
    assert (plan.handicap_percent, plan.rules_name, len(plan.room)) == (50, "arcade", 14)


def test_headless_names_a_broken_settings_file_and_leaves_it_alone(tmp_path, capsys):
    (tmp_path / "settings.toml").write_text("volume = 900")
    assert main(["--solo", "sprint", "--bot", "--headless", "--data-dir", str(tmp_path)]) == 1
    assert "settings.toml: volume" in capsys.readouterr().err
    assert (tmp_path / "settings.toml").read_text() == "volume = 900"


def test_verify_names_the_cause_on_both_streams(tmp_path, capsys):
    (tmp_path / "x").write_text("not a replay at all, but long enough to be one")
    assert main(["--replay", str(tmp_path / "x"), "--verify"]) == 1
    out, errors = capsys.readouterr()
    assert json.loads(out)["ok"] is False
    assert json.loads(out)["error"] in errors


@pytest.mark.parametrize(
    "flags",
    [
        "server --help",
        "client --help",
        "client --replay x --verify",
        "client 127.0.0.1:1 --bot --headless",
    ],
)
def test_commands_with_no_window_never_load_pyglet(flags, tmp_path):
    folder = ["--data-dir", tmp_path] if "client" in flags else []
    with processes.running(
        sys.executable, "-X", "importtime", "-m", *flags.split(), *folder
    ) as run:
        imports = processes.finished(run)[2]
    assert "shared.rulesets" in imports
    assert "pyglet" not in imports
    assert "zeroconf" not in imports


def test_a_token_goes_only_to_the_place_that_it_came_from(tmp_path):
    here, elsewhere = SeatTokens(tmp_path, "a", "room"), SeatTokens(tmp_path, "b", "room")
    here.keep(b"one")
    here.keep(b"two")
    here.forget(b"one")
    assert (here.load(), elsewhere.load()) == ((b"two",), ())


def test_a_hosted_server_that_cannot_start_says_why():
    with pytest.raises(LinkError, match="no rule set 'chess'"):
        HostedServer(Host("chess"), None).start()
