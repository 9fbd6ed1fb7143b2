"""Plays one recording many times over at once, through real sockets and in real time."""

import gc
import heapq
import os
import select
import socket
import time
from collections import deque
from contextlib import ExitStack, contextmanager, suppress

from server.sockets import connections_that_fit
from shared.engine.setup import COUNTDOWN_MS
from shared.protocol.framing import TO_CLIENT, TO_SERVER
from tests.benchmarks.programs import RELAY, listening
from tests.benchmarks.timing import Skipped

SPREAD_MS = 1000  # The matches start over this long, so that no two are in step.
ALL_PLAYING_MS = SPREAD_MS + COUNTDOWN_MS
_ROUND_TAG = 0  # Reports and deltas both have it, in the byte after the array's own.


def whole_frames(pending, prefix_bytes):
    """Take the whole messages off the front of `pending`, and count the reports or deltas."""
    count = 0
    while len(pending) >= (end := prefix_bytes + int.from_bytes(pending[:prefix_bytes])):
        count += pending[prefix_bytes + 1] == _ROUND_TAG
        del pending[:end]
    return count


class Load:
    """A delay runs from seat 1's report, the later of a pair, until seat 0 has the news of it."""

    def __init__(self, listener, recording, matches, relayed, stack):
        self.listener = listener
        self._delays_ms = []
        self._empty_bytes = listener.resident_bytes()
        self._prefix_bytes = (TO_SERVER if relayed else TO_CLIENT).prefix_bytes
        hello = None if relayed else recording.hello
        self._poller = stack.enter_context(select.epoll())
        self._matches = {}  # By seat 0's descriptor: both sockets, unread bytes, report times.
        for _ in range(matches):
            sockets = [stack.enter_context(self._join(hello)) for _ in range(2)]
            self._matches[sockets[0].fileno()] = (sockets, bytearray(), deque())
            self._poller.register(sockets[0], select.EPOLLIN)
        time.sleep(0.2)
        for sockets, _, _ in self._matches.values():
            _drain(sockets[0])
        self._steps = _steps_of(recording)
        self._due = [(n * SPREAD_MS / matches, 0, fd) for n, fd in enumerate(self._matches)]
        self._start, self._start_cpu = time.perf_counter(), time.process_time()

    @property
    def now_ms(self):
        return (time.perf_counter() - self._start) * 1000

    @property
    def bytes_a_match(self):
        return (self.listener.resident_bytes() - self._empty_bytes) / len(self._matches)

    @property
    def own_share(self):
        """Near a whole core, it is this process that limits the figure."""
        return (time.process_time() - self._start_cpu) / self.now_ms * 1000

    def run_until(self, end_ms):
        while (now := self.now_ms) < end_ms:
            while self._due[0][0] <= now:
                self._send_next()
            # epoll would round a timeout up to a millisecond, and so send in bursts.
            wait_ms = min(end_ms, self._due[0][0]) - self.now_ms
            select.select([self._poller], [], [], max(0, wait_ms) / 1000)
            for fd, _ in self._poller.poll(0):
                self._receive(*self._matches[fd])

    def measure(self, seconds):
        """Return the listener's share of a core, and the delays, once all are in play."""
        self.run_until(ALL_PLAYING_MS)
        self._delays_ms, cpu, start = [], self.listener.cpu_seconds(), self.now_ms
        self.run_until(start + seconds * 1000)
        share = (self.listener.cpu_seconds() - cpu) / (self.now_ms - start) * 1000
        now = self.now_ms
        unanswered = [now - sent for _, _, times in self._matches.values() for sent in times]
        return share, self._delays_ms + unanswered

    def _join(self, hello):
        sock = socket.create_connection(("127.0.0.1", self.listener.port))
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.recv(4096)
        if hello:
            sock.sendall(hello)
            sock.recv(4096)
        return sock

    def _send_next(self):
        when, number, fd = self._due[0]
        sockets, _, times = self._matches[fd]
        ms, sends, reports = self._steps[number]
        for seat, data in sends:
            sockets[seat].send(data)
        if reports:
            times.append(self.now_ms)
        elif sends[-1][0] == 1:
            _drain(sockets[1])  # Seldom, to leave this process's time for the measuring.
        heapq.heapreplace(self._due, (when + self._steps[number + 1][0] - ms, number + 1, fd))

    def _receive(self, sockets, pending, times):
        data = sockets[0].recv(65_536)
        assert data, "a player was dropped"
        pending += data
        now = self.now_ms
        for _ in range(whole_frames(pending, self._prefix_bytes)):
            self._delays_ms.append(now - times.popleft())


@contextmanager
def loaded(program, recording, matches):
    """Give the server or the relay one core, and this process the others."""
    if connections_that_fit(2 * matches)[0] < 2 * matches:
        raise Skipped(f"the limit on open files is too low for {matches} matches")
    with ExitStack() as stack:
        listener = stack.enter_context(listening(program))
        first, *others = cores = os.sched_getaffinity(0)
        os.sched_setaffinity(listener.pid, [first])
        os.sched_setaffinity(0, others or cores)
        stack.callback(os.sched_setaffinity, 0, cores)
        gc.disable()
        stack.callback(gc.enable)
        yield Load(listener, recording, matches, program is RELAY, stack)


def _steps_of(recording):
    """Group the sends as (when, each seat's bytes, whether they hold a report)."""
    by_ms = {}
    for ms, seat, data in recording.sends:
        by_ms.setdefault(ms, []).append((seat, data))
    return [
        (ms, sends, whole_frames(bytearray(sends[-1][1]), TO_SERVER.prefix_bytes))
        for ms, sends in by_ms.items()
    ]


def _drain(sock):
    with suppress(BlockingIOError):
        sock.recv(65_536, socket.MSG_DONTWAIT)
