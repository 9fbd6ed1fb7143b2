"""A bot's process and pipes. Threads do all the waiting, so no bot can hold up the caller."""

import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, cast

from client.cpu import messages
from client.cpu.messages import MAX_LINE_BYTES, BotError, Message
from shared.clock import now_ms
from shared.protocol.limits import Allowance

UNASKED_LINES_PER_SECOND = 50
_NICENESS = 10
_QUIT_WAIT_S = 0.05
_EXIT_WAIT_S = 0.5
_LOG_PAUSE_S = 0.02
_LOG_CHUNK_BYTES = 65_536
_LAST_WORDS_BYTES = 200


class BotProcess:
    def __init__(self, command: str | None, wake: Callable[[], None], thinking_s: float) -> None:
        """Start a bot, or the built-in one. Each `suggest` is held back for `thinking_s`."""
        self._wake, self._thinking_s = wake, thinking_s
        self._inbox: SimpleQueue[Message | BotError] = SimpleQueue()
        self._outbox: SimpleQueue[Message] = SimpleQueue()
        self._answers_owed = 1
        self._last_words = b""
        self._closed = False
        self._process = process = _launch(command)
        self._logger = Thread(target=self._read_log, args=(process.stderr,), daemon=True)
        self._logger.start()
        Thread(target=self._write, args=(process.stdin,), daemon=True).start()
        Thread(target=self._read, args=(process.stdout,), daemon=True).start()

    def send(self, message: Message) -> None:
        if isinstance(message, messages.UseRules | messages.Suggest):
            self._answers_owed += 1
        self._outbox.put(message)

    def receive(self, wait_s: float = 0) -> Message | None:
        """Return the next message, if one comes in time. Raises BotError."""
        try:
            item = self._inbox.get(timeout=wait_s)
        except Empty:
            return None
        if isinstance(item, BotError):
            raise item
        return item

    def close(self) -> None:
        """Ask the bot to quit, then end it and whatever it started."""
        if self._closed:
            return
        self._closed = True
        self._outbox.put(messages.Quit())
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_QUIT_WAIT_S)
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_WAIT_S)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # The reader reports a bot that has gone.
            message = None
            while not isinstance(message, messages.Quit):
                message = self._outbox.get()
                if self._thinking_s and isinstance(message, messages.Suggest):
                    time.sleep(self._thinking_s)
                pipe.write(messages.encode(message))
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        allowance, heard = Allowance(UNASKED_LINES_PER_SECOND), 0
        with pipe:
            while line := pipe.readline(MAX_LINE_BYTES + 1):
                if heard < self._answers_owed:
                    heard += 1
                elif not allowance.spend(1, now_ms()):
                    limit = f"over {UNASKED_LINES_PER_SECOND} unasked lines a second"
                    return self._deliver(BotError(f"flooded the game with {limit}"))
                try:
                    if message := messages.decode(line, messages.FromBot):
                        self._deliver(message)
                except BotError as error:
                    return self._deliver(BotError(f"sent {error}"))
        return self._deliver(BotError(self._obituary()))

    def _read_log(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := cast(BufferedReader, pipe).read1(_LOG_CHUNK_BYTES):
                self._last_words = (self._last_words + chunk)[-_LAST_WORDS_BYTES:]
                time.sleep(_LOG_PAUSE_S)  # A bot that logs without end slows only itself.

    def _deliver(self, item: Message | BotError) -> None:
        self._inbox.put(item)
        if not self._closed:
            self._wake()

    def _obituary(self) -> str:
        try:
            code = self._process.wait(_EXIT_WAIT_S)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._logger.join(_EXIT_WAIT_S)
        cause = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
        last_lines = self._last_words.decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([cause, *last_lines])


def _launch(command: str | None) -> subprocess.Popen[bytes]:
    if command is not None and not command.strip():
        raise BotError("could not start: the command is empty")
    try:
        return _start_at_low_priority(command)
    except OSError as error:
        raise BotError(f"could not start: {error.strerror}") from error
    except ValueError as error:
        raise BotError(f"could not start: {error}") from error


def _start_at_low_priority(command: str | None) -> subprocess.Popen[bytes]:
    """A bot's thinking must never delay a frame."""
    built_in = [sys.executable, "-m", "client.cpu.bot"]
    options: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # Python looks for that module in its working folder first.
    options["cwd"] = None if command else Path(__file__).parents[2]
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        return subprocess.Popen(command or built_in, creationflags=flags, **options)
    words = shlex.split(command) if command else built_in
    process = subprocess.Popen(words, process_group=0, **options)
    with suppress(OSError):  # It may be lower already, or gone.
        os.setpriority(os.PRIO_PGRP, process.pid, _NICENESS)
    return process
