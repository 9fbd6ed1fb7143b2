"""Saves each match's replay as its rounds finish, off the event loop."""

import asyncio
import logging
import time
from pathlib import Path

from server.house import House
from shared.replay.format import Replay
from shared.replay.store import save_replay

log = logging.getLogger(__name__)


async def archive(house: House, folder: Path | None) -> None:
    """Collect the matches that have gained a round. With no folder, they are let go."""
    replays = [
        Replay(match_id, setup, tapes, int(time.time()))
        for match_id, (setup, tapes) in house.unsaved.items()
    ]
    house.unsaved.clear()
    if folder and replays:
        await asyncio.to_thread(_save, folder, replays)


def _save(folder: Path, replays: list[Replay]) -> None:
    for replay in replays:
        try:
            save_replay(folder, replay)
        except OSError as error:
            log.error("could not save a replay in %s: %s", folder, error.strerror)
