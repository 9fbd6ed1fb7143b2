"""The window itself: sizes, text, repainting, waking, and machines that cannot show it."""

import os
import subprocess
import sys

import pyglet
import pytest

from client.plan import HotSeat, Solo
from shared.engine.setup import COUNTDOWN_MS
from shared.rulesets import load_rules
from tests.e2e.desk import command

SIZES = [(320, 240), (640, 480), (1280, 720), (2560, 1440), (3000, 500), (500, 1400)]
NAMES = ["W" * 24, "俄罗斯方块" * 4, "🎉😀👨‍👩‍👧", "one\ntwo\x1b[31m", "<b>{bold}</b>"]


@pytest.mark.parametrize("rules", ["modern", "stages"])
@pytest.mark.parametrize("form", [HotSeat, lambda rules: Solo(rules, "practice")])
def test_nothing_is_cut_off_at_any_size(stage, rules, form):
    stage.shell.store.set("name", NAMES[0])
    stage.play(form(load_rules(rules)))
    stage.wait(COUNTDOWN_MS + 500)
    canvas = stage.shell.canvas
    for width, height in SIZES:
        canvas.begin(width, height)
        stage.screen.draw(canvas)
        lefts, tops, rights, bottoms = zip(*(mesh.bounds for mesh in canvas.meshes), strict=True)
        assert min(*lefts, *tops, width - max(rights), height - max(bottoms)) >= 0


def test_a_200_percent_display_gets_twice_the_pixels_not_a_stretched_picture(stage):
    def height_of_a_capital(width, height):
        stage.shell.canvas.begin(width, height)
        stage.shell.canvas.text("H", 100, 100, 40)
        _, top, _, bottom = stage.shell.canvas.meshes[0].bounds
        return bottom - top

    assert height_of_a_capital(2560, 1440) == pytest.approx(
        2 * height_of_a_capital(1280, 720), 0.06
    )


@pytest.mark.parametrize("name", NAMES)
def test_any_name_is_one_line_of_text_cut_to_fit(stage, name):
    canvas = stage.shell.canvas
    canvas.begin(1280, 720)
    canvas.text(name, 100, 100, 20, max_width=120)
    left, top, right, bottom = canvas.meshes[0].bounds
    assert 95 <= left < right <= 230  # On Windows a glyph comes with blank margins.
    assert 80 < top < bottom < 120


def test_repainting_only_what_changed_gives_the_same_picture_as_repainting_it_all(stage):
    patches, size = [], stage.window.get_framebuffer_size()
    stage.shell._renderer._copy_patch = lambda *patch: patches.append(patch)
    stage.play(HotSeat(load_rules("modern")))
    stage.wait(COUNTDOWN_MS + 500)
    patches.clear()
    stage.tap("A")
    assert 0 < sum(width * height for _, _, width, height in patches) < size[0] * size[1] / 20
    for keys in ("W", "B V UP", "P", "P ESCAPE", "ESCAPE W"):
        stage.tap(keys)
        stage.wait(40, step_ms=20)
        patched = stage.pixels(0, 0, *size)
        stage.event("on_expose")
        stage.wait(0)
        same = patched == stage.pixels(0, 0, *size)
        assert same, keys


def test_a_still_screen_asks_for_no_frames(stage):
    stage.play(Solo(load_rules("modern"), "sprint"))
    assert stage.screen.update(stage.now_ms) is None


def test_news_from_another_thread_draws_at_once_and_wakes_the_event_loop(stage, monkeypatch):
    stage.play(Solo(load_rules("modern"), "sprint"))
    loop, notified = pyglet.app.platform_event_loop, []
    stage.shell.wake()
    monkeypatch.setattr(loop, "notify", lambda: notified.append(True))
    monkeypatch.setattr(stage.window, "_enable_event_queue", False, raising=False)
    loop.dispatch_posted_events()
    stage.shell.canvas.meshes = []
    pyglet.clock.tick()
    assert notified
    assert stage.says("SPRINT")


def test_closing_the_window_closes_every_screen_even_if_one_fails(stage):
    closed = []
    stage.play(Solo(load_rules("modern"), "sprint"))
    stage.tap("ESCAPE")
    stage.shell.screens[0].close = lambda: closed.append(True)
    stage.shell.screens[1].close = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        stage.shell.close()
    assert closed


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the display be taken away")
def test_with_no_display_there_is_one_plain_message(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    run = command("client", "--data-dir", tmp_path)
    done = subprocess.run(run, env=environment, capture_output=True, text=True)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1
    assert "needs a display and OpenGL 3.3" in done.stderr
