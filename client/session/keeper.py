"""Saves a match each time that it gains a round, on a thread so that no frame waits for a disk."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from client.play.view import View
from client.storage.notice import Notice
from client.storage.records import keep
from client.storage.records_entry import Kind
from shared.replay.format import Replay


class Keeper:
    def __init__(self, data_dir: Path, kind: Kind, wake: Callable[[], None]) -> None:
        self._data_dir, self._kind, self._wake = data_dir, kind, wake
        self._worker = ThreadPoolExecutor(1, "keeper")
        self._saves: list[Future[list[Notice]]] = []
        self._saved = ("", 0)

    def follow(self, view: View, my_seats: tuple[int, ...]) -> None:
        if not view.tapes or (view.match_id, len(view.tapes)) == self._saved:
            return
        self._saved = (view.match_id, len(view.tapes))
        if len(view.tapes) == 1 and view.tapes[0].outcome.reason == "quit":
            untouched = not any(view.tapes[0].keys) or not any(well.pieces for well in view.wells)
            if untouched:
                return
        replay = Replay(view.match_id, view.setup, tuple(view.tapes), int(time.time()))
        self._saves.append(self._worker.submit(keep, self._data_dir, replay, my_seats, self._kind))
        self._saves[-1].add_done_callback(lambda _: self._wake())

    def take_notices(self) -> list[Notice]:
        notices = []
        while self._saves and self._saves[0].done():
            notices += self._saves.pop(0).result()
        return notices

    def close(self) -> None:
        self._worker.shutdown()
