"""The wait for each page of the menu, with a usual number of saved games and ten times that."""

import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pyglet

from client.storage import records
from client.storage.replays import FOLDER_NAME
from tests.benchmarks.timing import Figure, Skipped
from tests.shared.replay.games import duel, setup_of, tapped

# The keys that lead from the main menu to a page. The last of them is timed.
ROUTES = {
    "host": "_1",
    "join": "_2",
    "hot-seat": "_3",
    "versus CPU": "_4",
    "solo": "_5",
    "settings": "END ENTER",
    "controls": "END ENTER ENTER",
    "handling": "END ENTER DOWN ENTER",
    "help": "F1",
    "replays": "END UP ENTER",
    "last replay": "END UP ENTER END",
    "viewer": "END UP ENTER ENTER",
    "bests": "END UP RIGHT ENTER",
    "history": "END UP RIGHT ENTER RIGHT",
    "oldest game": "END UP RIGHT ENTER RIGHT END",
    "opponents": "END UP RIGHT ENTER LEFT",
}


def fill(folder, count):
    """Keep a match and a solo game, and copy them until there are `count` files and records."""
    records.keep(folder, duel(), (0,), "online")
    records.keep(folder, tapped(setup_of(mode="ultra"), "hard_drop", "f" * 16), (0,), "solo")
    originals, copies = records.history(folder, 0, 2), []
    for number in range(len(originals), count):
        game, name = originals[number % 2], f"{number}.replay"
        (folder / FOLDER_NAME / name).hardlink_to(folder / FOLDER_NAME / game.file)
        merit = game.merit and game.merit + number * 7919 % 1000
        copies.append(game._replace(file=name, opponent=f"Friend {number % 100}", merit=merit))
    with closing(sqlite3.connect(folder / records.FILE_NAME)) as db, db:
        db.executemany(f"INSERT INTO games VALUES ({', '.join('?' * len(game))})", copies)


def waits_ms(window, folder):
    from client.screens.menus.main import MainMenu
    from tests.client.window.stage import Stage

    stage, waits = Stage(window, folder), {}
    for page, route in ROUTES.items():
        stage.shell.push(MainMenu(stage.shell))
        stage.wait(0)
        *way, last = route.split()
        stage.tap(" ".join(way))
        before, start = stage.written, time.perf_counter()
        stage.tap(last)
        stage.pixels(0, 0)  # Waits for the drawing.
        waits[page] = (time.perf_counter() - start) * 1000
        assert stage.written != before, f"the keys did not reach {page}"
        stage.shell.close()
    window.pop_handlers()
    window.pop_handlers()
    return waits


def measure(quick):
    if sys.platform != "linux":
        raise Skipped("this figure is measured on Linux only")
    pyglet.options.headless = True
    from client import app

    try:
        window = app.open_window(vsync=False)
    except app.NoWindowError as error:
        raise Skipped(str(error)) from error
    with closing(window):
        for count in (10_000, 1000):  # The larger goes first, and so pays for the imports.
            with tempfile.TemporaryDirectory() as folder:
                fill(Path(folder), count)
                waits = waits_ms(window, Path(folder))
            slowest = sorted(waits, key=waits.get, reverse=True)[:4]
            beside = ", ".join(f"{page} {waits[page]:.0f}" for page in slowest)
            yield Figure(f"slowest_page_at_{count}_games", waits[slowest[0]], "ms", beside)
