"""The `tetris-server` command: flags, start-up and shutdown."""

import argparse
import asyncio
import contextlib
import errno
import logging
import os
import signal
import socket
import ssl
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from server.archive import archive
from server.door import Door
from server.house import House
from server.logs import logging_to_stderr
from server.sockets import connections_that_fit, listening_sockets, reachable_addresses
from server.tcp import TcpServer
from shared.commandline import Parser, whole_number
from shared.datafile import DataError
from shared.engine.setup import DEFAULT_FIRST_TO
from shared.protocol.address import DEFAULT_PORT, Address
from shared.protocol.limits import DEFAULT_MAX_CLIENTS
from shared.rulesets import DEFAULT_RULES, load_rules
from shared.text import printable

if sys.platform == "linux":
    from uvloop import run  # The same asyncio interface, at less cost for each message.
else:
    from asyncio import run

ARCHIVE_EVERY_S = 0.25

log = logging.getLogger("server")


class StartError(Exception):
    """The server cannot start. The text says why."""


def main(argv: Sequence[str] | None = None) -> int:
    flags = _parse(argv)
    max_clients, max_handshakes = connections_that_fit(flags.max_clients)
    try:
        house = House(
            rules=load_rules(flags.rules or DEFAULT_RULES),
            first_to=flags.first_to or DEFAULT_FIRST_TO,
            seed=flags.seed,
            password=flags.password,
            max_clients=max_clients,
            max_handshakes=max_handshakes,
        )
        tls = _tls_context(flags.tls_cert, flags.tls_key) if flags.tls_cert else None
        if flags.replays:
            _make_folder(flags.replays)
        sockets = _listen(flags.host, flags.port)
        with logging_to_stderr():
            run(_serve(flags, house, sockets, tls))
    except (DataError, StartError) as error:
        print(f"tetris-server: {printable(str(error))}", file=sys.stderr)
        return 1
    return 0


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = Parser(prog="tetris-server", description="Host two-player Tetris matches.")
    add = parser.add_argument
    add("--host", metavar="H", help="listen only there (default: all of IPv4 and IPv6)")
    add(
        "--port",
        type=whole_number(0, 65535),
        default=DEFAULT_PORT,
        help="default: %(default)s; 0 takes any free port",
    )
    parser.add_match_flags()
    add("--tls-cert", type=Path, metavar="F", help="speak TLS, with this PEM certificate")
    add("--tls-key", type=Path, metavar="F", help="the certificate's private key")
    add("--lan", action="store_true", help="announce the server on the local network")
    add("--replays", type=Path, metavar="DIR", help="save every match there")
    add(
        "--max-clients",
        type=whole_number(2, 10_000),
        default=DEFAULT_MAX_CLIENTS,
        metavar="N",
        help="players and spectators in all (default: %(default)s)",
    )
    add("--child", action="store_true", help="stop when stdin closes, as when a parent exits")
    flags = parser.parse_args(argv)
    if bool(flags.tls_cert) != bool(flags.tls_key):
        parser.error("--tls-cert and --tls-key go together")
    return flags


def _tls_context(cert: Path, key: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key)
    except ssl.SSLError as error:
        raise StartError(f"{cert} and {key} are not a PEM certificate and its key") from error
    except OSError as error:
        raise StartError(f"cannot read {cert} and {key}: {error.strerror}") from error
    return context


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StartError(f"cannot keep replays in {folder}: {error.strerror}") from error


def _listen(host: str | None, port: int) -> list[socket.socket]:
    try:
        return listening_sockets(host and host.strip("[]"), port)
    except (socket.gaierror, UnicodeError) as error:
        raise StartError(f"--host {host} is not a name or address that can be found") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError(f"port {port} is in use; pick another with --port") from error
        cause = str(error.strerror).partition(" (while attempting")[0]
        raise StartError(
            f"cannot listen on port {port} of {host or 'this host'}: {cause}"
        ) from error


async def _serve(
    flags: argparse.Namespace,
    house: House,
    sockets: list[socket.socket],
    tls: ssl.SSLContext | None,
) -> None:
    stop = _stop_event(flags.child)
    addresses, port = reachable_addresses(sockets), sockets[0].getsockname()[1]
    server = TcpServer(Door(house), tls)
    await server.listen(sockets)
    print(_invitation(addresses, port, flags), flush=True)
    log.info("listening on port %d, for up to %d clients", port, house.max_clients)
    async with contextlib.AsyncExitStack() as stack:
        if flags.lan:
            from server.lan import announced  # Slow to import, and seldom wanted.

            try:
                await stack.enter_async_context(announced(addresses, port))
            except (OSError, RuntimeError) as error:
                raise StartError(f"cannot announce the server on the LAN: {error}") from error
            log.info("announced on the local network")
        while not stop.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), ARCHIVE_EVERY_S)
            await archive(house, flags.replays)
        await server.close()
        await archive(house, flags.replays)
    log.info("stopped")


def _stop_event(with_stdin: bool) -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def request_stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    def wait_for_stdin() -> None:
        while os.read(0, 1024):
            pass
        request_stop()

    # Windows has no `loop.add_signal_handler`; this form works everywhere.
    signal.signal(signal.SIGINT, request_stop)
    signal.signal(signal.SIGTERM, request_stop)
    if with_stdin:
        threading.Thread(target=wait_for_stdin, daemon=True).start()
    return stop


def _invitation(addresses: list[str], port: int, flags: argparse.Namespace) -> str:
    extras = " --tls" * bool(flags.tls_cert) + " --password PASSWORD" * bool(flags.password)
    lines = ["To play, here or on the same network, run:"]
    for host in addresses:
        quote = '"' * (":" in host)  # Some shells would expand the brackets.
        lines.append(f"  tetris-client {quote}{Address(host, port)}{quote}{extras}")
    lines.append(
        f"From outside: forward TCP port {port} on your router to this machine, "
        "and share your public address."
    )
    return "\n".join(lines)
