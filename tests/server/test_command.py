"""`tetris-server` as a host runs it."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from server import cli, sockets
from shared.protocol import messages as say
from tests import processes
from tests.server.wire import Venue


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.fixture
async def caller():
    """Dials a server that runs in another process."""
    venue = Venue()
    yield venue
    await venue.close()


@pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be sent to one process")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_tells_players_and_idlers_and_exits_cleanly(caller, number):
    with processes.server() as server:
        caller.port = server.port
        idler, player = await caller.dial(), await caller.join()
        server.send_signal(number)
        for wire in (idler, player):
            assert await wire.last_word() == "the server has shut down"
        status, _, log = processes.finished(server)
    assert status == 0
    assert "Traceback" not in log
    assert "Player 1 joined from 127.0.0.1" in log


async def test_stopping_needs_no_add_signal_handler_which_windows_lacks(monkeypatch):
    handlers = {}
    monkeypatch.setattr(asyncio.get_running_loop(), "add_signal_handler", None)
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    stop = cli._stop_event(with_stdin=False)
    handlers[signal.SIGINT](signal.SIGINT, None)
    assert await stop.wait()


@pytest.mark.skipif(sys.platform != "linux", reason="it sets the size of a pipe and a file limit")
async def test_few_descriptors_and_an_unread_log_stop_neither_players_nor_shutdown(caller):
    import fcntl
    import resource

    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    with processes.server(preexec_fn=few_files) as server:
        fcntl.fcntl(server.stderr, fcntl.F_SETPIPE_SZ, 4096)
        caller.port = server.port
        for _ in range(200):
            await (await caller.dial()).expect(say.Challenge)
        assert (await caller.join()).welcome.seat == 0
        server.terminate()
        assert server.wait(processes.PATIENCE_S) == 0


def test_a_child_server_ends_with_its_parent():
    with processes.server("--child", stdin=subprocess.PIPE) as server:
        assert processes.finished(server)[0] == 0


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1"])
async def test_every_name_for_this_machine_works_on_one_port(venue, host):
    if host == "::1" and not has_ipv6():
        pytest.skip("this machine has no IPv6")
    await venue.open(host=None)
    await (await venue.dial(host)).expect(say.Challenge)
    assert len(venue.server.links) == 1


def test_the_invitation_gives_interface_addresses_not_the_hosts_name(monkeypatch):
    ips = ["127.0.0.1", "127.0.1.1", "192.0.2.7", "169.254.1.1", ("fe80::1", 0, 2)]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.setattr(socket, "gethostbyname", lambda _: "127.0.1.1")
    everywhere = [SimpleNamespace(getsockname=lambda ip=ip: (ip, 7467)) for ip in ("0.0.0.0", "::")]
    assert sockets.reachable_addresses(everywhere) == ["192.0.2.7"]


async def test_the_password_may_come_from_the_environment_and_is_never_shown(caller):
    with processes.server(env={**os.environ, "TETRIS_PASSWORD": "hunter2"}) as server:
        caller.port = server.port
        assert (await caller.join(password="hunter2")).welcome.seat == 0
        assert "needs a password" in await (await caller.knock()).last_word()
        server.terminate()
        assert "hunter2" not in server.invitation + "".join(processes.finished(server)[1:])
    assert f"tetris-client 127.0.0.1:{server.port} --password" in server.invitation


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--port", "TAKEN"], "is in use"),
        (["--port", "70000"], "from 0 to 65535"),
        (["--first-to", "0"], "from 1 to 20"),
        (["--rules", "chess"], "no rule set 'chess'"),
        (["--tls-cert", "x.pem"], "go together"),
        (["--tls-cert", __file__, "--tls-key", __file__], "not a PEM certificate"),
        (["--replays", __file__], "cannot keep replays"),
        (["--frobnicate"], "unrecognized"),
    ],
)
def test_a_bad_start_is_one_plain_line(flags, cause, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = [str(taken.getsockname()[1]) if flag == "TAKEN" else flag for flag in flags]
        with pytest.raises(SystemExit) as stop:
            sys.exit(cli.main(["--host", "127.0.0.1", *flags]))
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code
    assert cause in line
