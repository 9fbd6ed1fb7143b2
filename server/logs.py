"""The host's log: one line an event, at a bounded rate, written off the event loop."""

import logging
import logging.handlers
import queue
from collections.abc import Iterator
from contextlib import contextmanager

from shared.clock import now_ms
from shared.protocol.limits import LOG_LINES_PER_SECOND, Allowance


class RateLimit(logging.Filter):
    """Leaves lines out past the limit, and has the next one say how many."""

    def __init__(self) -> None:
        super().__init__()
        self._allowance = Allowance(LOG_LINES_PER_SECOND)
        self._left_out = 0

    def filter(self, record: logging.LogRecord) -> bool:
        if not self._allowance.spend(1, now_ms()):
            self._left_out += 1
            return False
        if self._left_out:
            record.msg = f"{record.msg} ({self._left_out} earlier lines left out)"
            self._left_out = 0
        return True


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    # A terminal can block, as a Windows console does while text is selected in it.
    lines: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    handler = logging.handlers.QueueHandler(lines)
    handler.addFilter(RateLimit())
    logging.basicConfig(
        format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", handlers=[handler]
    )
    logging.getLogger("server").setLevel(logging.INFO)
    writer = logging.handlers.QueueListener(lines, logging.StreamHandler())
    writer.start()
    try:
        yield
    finally:
        writer.stop()
