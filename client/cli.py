"""The `tetris-client` command. Each way of running imports only what it needs."""

import json
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from client.flags import Request, read_flags
from client.plan import Join, Review
from shared.datafile import DataError
from shared.text import printable

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        request = read_flags(argv)
        if request.verify and isinstance(request.plan, Review):
            return _verify(request.plan.path)
        if request.search_lan or request.list_matches:
            return _list(request)
        return _play_headless(request) if request.options.headless else _open_window(request)
    except DataError as error:
        return _fail(error)
    except KeyboardInterrupt:
        return INTERRUPTED


def _fail(error: object) -> int:
    print(f"tetris-client: {printable(str(error))}", file=sys.stderr)
    return 1


def _open_window(request: Request) -> int:
    from client.app import NoWindowError, run

    try:
        run(request.plan, request.options)
    except NoWindowError as error:
        return _fail(error)
    return 0


def _play_headless(request: Request) -> int:
    from client.headless import HeadlessError, play
    from client.storage.settings import FILE_NAME, read_settings

    plan, options = request.plan, request.options
    assert plan is not None
    assert not isinstance(plan, Review)
    try:
        print(json.dumps(play(plan, options, read_settings(options.data_dir / FILE_NAME))))
    except HeadlessError as error:
        return _fail(error)
    return 0


def _verify(path: Path) -> int:
    from shared.replay.format import ReplayError, read_replay
    from shared.replay.playback import verify

    try:
        verdict = verify(read_replay(path))
    except ReplayError as error:
        print(json.dumps({"ok": False, "checksum": None, "seconds": None, "error": str(error)}))
        return _fail(f"{path}: {error}")
    print(json.dumps({"ok": True, "checksum": verdict.checksum, "seconds": verdict.seconds}))
    return 0


def _list(request: Request) -> int:
    from client.links.browse import list_matches, search_lan
    from client.links.errors import LinkError

    try:
        if isinstance(request.plan, Join):
            lines = [
                f"{m.code}  {m.names[0]} {m.wins[0]}-{m.wins[1]} {m.names[1]}  {m.rules}, "
                f"{m.spectators} watching"
                for m in list_matches(request.plan)
            ] or ["No public match is in play."]
        else:
            lines = [f"{address}  {name}" for name, address in search_lan()]
    except LinkError as error:
        return _fail(error)
    text = "\n".join(lines or ["No server answered. A host announces one with --lan."])
    # A Windows pipe may lack some of the characters in a name.
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
    return 0
