"""Fuzzes the replay reader and verifier. It needs `pip install atheris`.

python -m tests.shared.replay.fuzz -max_total_time=180
"""

import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path


def try_bytes(data):
    """Take `data` as a file, as a tape, and as the body inside a sound header and compression."""
    from shared.replay.format import ReplayError, decode_replay, unpack_tape
    from shared.replay.playback import verify
    from tests.shared.replay.forgery import wrapped

    deflated = zlib.compress(data, 1)
    for file in (data, wrapped(data), wrapped(deflated)):
        with suppress(ReplayError):
            verify(decode_replay(file))
    for tape in (data, deflated):
        with suppress(ReplayError):
            unpack_tape(tape)


def main():
    import atheris

    with atheris.instrument_imports(include=["shared"]):
        import shared.replay.playback  # noqa: F401
        from shared.replay.format import encode_replay
        from shared.rulesets import BUILT_IN
        from tests.shared.replay.forgery import HEADER_BYTES
        from tests.shared.replay.games import played, setup_of

    with tempfile.TemporaryDirectory() as corpus:
        for rules in BUILT_IN:
            for mode in ("versus", "sprint", "practice"):
                file = encode_replay(played(setup_of(rules, mode), seconds=1, keys_a_second=100))
                Path(corpus, f"{rules}-{mode}").write_bytes(zlib.decompress(file[HEADER_BYTES:]))
        Path(corpus, "file").write_bytes(file)
        atheris.Setup([*sys.argv, "-timeout=20", "-rss_limit_mb=1000", corpus], try_bytes)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
