"""`python -m tests.server.soak` plays 2,000 matches over 10,000 connections on a real server,
and compares its memory and descriptors with those after warm-up. Linux only.
"""

import asyncio
import json
import os
import subprocess
from pathlib import Path

from shared.engine.keys import Action
from shared.protocol import messages as say
from shared.protocol.limits import GRACE_MS, MISSED_RESULT_KEPT_MS
from tests import processes
from tests.server.wire import Venue

AT_ONCE = 50


async def one_match(port, code):
    """Two players, one of whom reconnects, a spectator and some junk: five connections."""
    venue = Venue(port)
    ann, bob = await venue.join(room=code), await venue.join(room=code)
    await venue.join(room=code)
    (await venue.dial()).writer.write(b"junk")
    for wire in (ann, bob):
        wire.ready()
    for wire in (ann, bob):
        await wire.expect(say.Running)
        wire.report(3000)
    await asyncio.sleep(0.2)
    await venue.top_out(ann, bob, [Action.HARD_DROP] * 30, 50)
    again = await venue.join("rejoin", tokens=(ann.welcome.token,))
    again.send(say.Leave())
    await again.reader.read()
    await venue.close()  # Bob just vanishes.


async def play(server, matches):
    for batch in range(0, matches, AT_ONCE):
        codes = (f"soak {n}" for n in range(batch, batch + AT_ONCE))
        await asyncio.gather(*(one_match(server.port, code) for code in codes))
        await asyncio.sleep(1)
    await asyncio.sleep((GRACE_MS + MISSED_RESULT_KEPT_MS) / 1000 + 2)
    process = Path(f"/proc/{server.pid}")
    pages = int((process / "statm").read_text().split()[1])
    return {
        "resident_kb": pages * os.sysconf("SC_PAGE_SIZE") // 1024,
        "descriptors": len(list((process / "fd").iterdir())),
    }


async def main():
    with processes.server("--first-to", 1, stderr=subprocess.DEVNULL) as server:
        print(json.dumps({"warm": await play(server, 2000), "after": await play(server, 2000)}))


if __name__ == "__main__":
    asyncio.run(main())
