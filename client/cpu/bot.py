"""`tetris-bot`: the CPU as a program that speaks the Tetris Bot Protocol on stdio."""

import argparse
import gc
import os
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from queue import Queue
from threading import Thread

from client.cpu import messages
from client.cpu.messages import MAX_LINE_BYTES, BadMessageError, BotError, Message
from client.cpu.thinker import Thinker
from shared.text import printable

_STDIN, _STDOUT = 0, 1
_MOST_QUEUED_LINES = 64
_SWITCH_INTERVAL_S = 0.0005  # How long a new message may wait for the thinking thread.


class Bot:
    """Answers messages. Until it is told the rules, it plays the default ones."""

    def __init__(self) -> None:
        self.thinker = Thinker(messages.UseRules())

    def answer(self, message: Message | None) -> Message | None:
        match message:
            case messages.UseRules():
                try:
                    self.thinker = Thinker(message)
                except BotError as error:
                    raise BadMessageError(str(error), "rules") from error
                return messages.Ready()
            case messages.Start():
                self.thinker.stop()
                self.thinker.start(message)
            case messages.NewPiece():
                self.thinker.add_piece(message)
            case messages.PlayMove():
                self.thinker.play(message.move)
            case messages.Stop():
                self.thinker.stop()
            case messages.Suggest():
                return self.thinker.suggest()
        return None


def main() -> None:
    argparse.ArgumentParser(
        prog="tetris-bot",
        description="The CPU opponent. It speaks the Tetris Bot Protocol, one JSON message a line, "
        "on standard input and output. To play against it, run: tetris-client --cpu",
    ).parse_args()
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    gc.set_threshold(1_000_000)  # The search makes many tuples and no cycles.
    with suppress(KeyboardInterrupt, OSError):  # The other side has closed its pipe.
        _serve()


def _serve() -> None:
    lines: Queue[bytes] = Queue(_MOST_QUEUED_LINES)
    Thread(target=_read, args=(lines,), daemon=True).start()
    bot = Bot()
    features = ["randomizer", "move_info", messages.RULE_SET_FEATURE]
    _send(messages.Info("tetris-bot", _version(), "versus-tetris", features))
    while True:
        while lines.empty() and bot.thinker.think():
            pass
        if not (line := lines.get()):
            return
        try:
            message = messages.decode(line, messages.ToBot)
            if isinstance(message, messages.Quit):
                return
            _send(bot.answer(message))
        except BotError as error:
            print(printable(f"tetris-bot: refused {error}"), file=sys.stderr, flush=True)
            if isinstance(error, BadMessageError) and error.tag == "rules":
                _send(messages.Refusal("unsupported_rules"))


def _read(lines: Queue[bytes]) -> None:
    # A reader of its own, because Python cannot exit while a thread waits on `sys.stdin`.
    with suppress(OSError), open(_STDIN, "rb", closefd=False) as source:
        while line := source.readline(MAX_LINE_BYTES + 1):
            lines.put(line)
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_LINE_BYTES)
    lines.put(b"")


def _send(message: Message | None) -> None:
    data = b"" if message is None else messages.encode(message)
    while data:  # Unbuffered, so that a closed pipe leaves nothing to flush at exit.
        data = data[os.write(_STDOUT, data) :]


def _version() -> str:
    try:
        return version("versus-tetris")
    except PackageNotFoundError:
        return "unknown"


if __name__ == "__main__":
    main()
