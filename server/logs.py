"""The host's log: one line an event, at a bounded rate, written off the event loop."""

import logging
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from shared.clock import now_ms
from shared.protocol.limits import LOG_LINES_PER_SECOND, Allowance

MAX_UNWRITTEN_LINES = 1000
LAST_LINES_WAIT_S = 0.5


class Log(logging.Handler):
    """Queues lines. Past a limit it leaves them out, and the next one says how many."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._allowance = Allowance(LOG_LINES_PER_SECOND)
        self._left_out = 0

    def emit(self, record: logging.LogRecord) -> None:
        if self.lines.qsize() >= MAX_UNWRITTEN_LINES or not self._allowance.spend(1, now_ms()):
            self._left_out += 1
            return
        gap = f" ({self._left_out} earlier lines left out)" if self._left_out else ""
        self.lines.put(self.format(record) + gap)
        self._left_out = 0


def is_news(record: logging.LogRecord) -> bool:
    """On Windows, asyncio logs a traceback when it closes a socket that the peer has reset."""
    return not (record.exc_info and isinstance(record.exc_info[1], ConnectionError))


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    """Write on a thread, since stderr can block: a Windows console does while text is selected."""
    log = Log()
    logging.basicConfig(
        format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", handlers=[log]
    )
    logging.getLogger("server").setLevel(logging.INFO)
    logging.getLogger("asyncio").addFilter(is_news)
    writer = threading.Thread(target=_write, args=(log.lines,), daemon=True)
    writer.start()
    try:
        yield
    finally:
        log.lines.put(None)
        writer.join(LAST_LINES_WAIT_S)


def _write(lines: queue.SimpleQueue[str | None]) -> None:
    # Not `sys.stderr` itself, which Python would wait to flush as it exits.
    with open(sys.stderr.fileno(), "wb", buffering=0, closefd=False) as stderr:
        while (line := lines.get()) is not None:
            stderr.write(f"{line}\n".encode(sys.stderr.encoding, "backslashreplace"))
