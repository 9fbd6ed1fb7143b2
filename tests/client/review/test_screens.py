"""The viewer, the list of replays and the records, worked by key, mouse and gamepad."""

import shutil
import sqlite3
from contextlib import closing
from threading import Event

import pytest
from msgspec.structs import replace

from client.review.fumen import from_fumen
from client.storage import records
from shared.replay.format import encode_replay
from tests.client.window.stage import GameScreen  # First, as it skips where there is no OpenGL.
from tests.shared.replay.games import duel, setup_of, tapped

# isort: split
from client.screens.review import replays, transport
from client.screens.review.records import RecordsScreen
from client.screens.review.viewer import ViewerScreen


def show(stage, screen, *arguments):
    stage.shell.push(screen(stage.shell, *arguments))
    stage.wait(0)
    return top(stage)


def top(stage):
    return stage.shell.screens[-1]


def press_button(stage, name):
    for pressed in (True, False):
        stage.shell.on_input(name, pressed)
    stage.wait(2)


@pytest.fixture
def viewer(stage):
    viewer = show(stage, ViewerScreen, duel())
    stage.tap("SPACE " + "PAGEDOWN " * 2)
    return viewer


def test_a_replay_plays_pauses_and_changes_speed(stage):
    play = show(stage, ViewerScreen, duel()).play
    stage.wait(1000)
    stage.tap("SPACE UP UP")
    stage.wait(1000)
    assert (play.moment, stage.says("4x")) == (1000, True)
    stage.tap("SPACE")
    stage.wait(998)
    assert play.moment == 5000


def test_a_paused_viewer_asks_for_no_frames(stage, viewer):
    stage.wait(3000)
    assert viewer.update(stage.now_ms) is None


def test_keys_and_gamepad_step_through_the_chosen_well(stage, viewer):
    before = viewer.play.view().wells[1].pieces
    stage.tap("TAB RIGHT RIGHT")
    press_button(stage, "PAD2_LS_RIGHT")
    press_button(stage, "PAD1_LEFT")
    assert viewer.play.view().wells[1].pieces == before + 2
    assert stage.says("LB")


def test_the_viewers_keys_can_be_rebound_and_a_held_one_repeats(stage):
    stage.shell.store.set("replay_keys.step_on", ["L"])
    play = show(stage, ViewerScreen, duel()).play
    stage.tap("SPACE RIGHT")
    assert play.view().wells[0].piece_cells == []
    stage.tap("L L")
    assert play.view().wells[0].pieces == 1
    stage.shell.on_input("L", True)
    stage.wait(0)
    stage.wait(400)
    assert play.view().wells[0].pieces > 2


def test_the_timeline_follows_a_click_and_a_drag_past_either_end(stage, viewer):
    canvas, end = stage.shell.canvas, viewer.play.timeline.end
    y = canvas.height - transport.HEIGHT + 30
    viewer.on_mouse_press(canvas.width / 2, y)
    assert 0.4 < viewer.play.moment / end < 0.6
    for x, moment in ((canvas.width + 50, end), (-50, 0)):
        viewer.on_mouse_drag(x, 0)
        assert viewer.play.moment == moment
    viewer.on_mouse_release(0, 0)
    viewer.on_mouse_drag(canvas.width / 2, y)
    assert (viewer.play.moment, viewer.play.paused) == (0, True)


def test_a_position_is_copied_as_a_fumen(stage, viewer):
    copied = []
    stage.shell.copy = copied.append
    stage.tap("TAB K")
    well = viewer.play.view().wells[1]
    assert from_fumen(copied[0], well.rules).rows == well.rows


def test_the_cpu_shows_a_place_for_this_piece_only(stage, viewer):
    answered = Event()
    stage.shell.wake = answered.set
    stage.tap("H")
    assert answered.wait(30)
    stage.wait(0)
    assert stage.says("the CPU's choice") or stage.says("the CPU would hold")
    stage.tap("RIGHT")
    assert not stage.says("the CPU")


@pytest.mark.parametrize(("choice", "mode"), [("", "practice"), ("DOWN", "versus")])
def test_either_well_can_be_taken_over_and_the_replay_stays_as_it_was(stage, viewer, choice, mode):
    wells, moment = viewer.play.view().wells[::-1], viewer.play.moment
    stage.tap(f"TAB ENTER {choice} ENTER")
    assert isinstance(top(stage), GameScreen)
    stage.screen = top(stage)
    stage.wait(stage.view.setup.countdown_ms)
    assert stage.view.setup.mode == mode
    assert (stage.well.deal, stage.well.previews) == (wells[0].deal, wells[0].previews)
    assert all(new.rows == old.rows for new, old in zip(stage.view.wells, wells, strict=False))
    stage.tap("SPACE")
    stage.shell.pop()
    assert (viewer.play.moment, viewer.play.view().wells[::-1]) == (moment, wells)


def test_a_lost_well_cannot_be_taken_over(stage, viewer):
    stage.tap("END ENTER ENTER")
    assert stage.says("step back a piece")


def test_the_statistics_show_every_figure_and_each_round(stage, viewer):
    stage.tap("S RIGHT RIGHT")
    labels = ("PPS", "APM", "VS", "Attack a piece", "Finesse", "Quad", "Spin double", "Round 2")
    assert all(stage.says(label) for label in labels)
    assert not stage.says("Round 1")


def test_a_replay_that_does_not_play_out_says_so(stage):
    show(stage, ViewerScreen, replace(duel(), setup=replace(duel().setup, seed=5)))
    stage.tap("RIGHT END H ENTER")
    assert stage.says("altered")


def test_files_dropped_in_the_folder_are_listed_and_bad_ones_explained(stage, tmp_path):
    folder = tmp_path / "replays"
    folder.mkdir()
    (folder / "half.replay").write_bytes(encode_replay(duel())[:500])
    (folder / "mine.REPLAY").write_bytes(encode_replay(duel()))
    show(stage, replays.ReplayList)
    assert all(stage.says(text) for text in ("Ann", "1 - 2", "cut off"))
    stage.tap("ENTER")
    assert isinstance(top(stage), ViewerScreen)


def test_only_the_files_in_sight_are_opened(stage, tmp_path, monkeypatch):
    (tmp_path / "replays").mkdir()
    for number in range(500):
        (tmp_path / "replays" / f"{number}.replay").touch()
    opened = []
    monkeypatch.setattr(replays, "read_replay", lambda path: opened.append(path) or duel())
    show(stage, replays.ReplayList)
    stage.tap("END HOME")
    assert len(opened) == len(set(opened)) < 40


def test_the_records_show_bests_history_and_opponents_and_open_replays(stage, tmp_path):
    records.keep(tmp_path, duel(), (1,), "online")
    records.keep(tmp_path, tapped(setup_of(mode="ultra"), "hard_drop", "f" * 16), (0,), "solo")
    show(stage, RecordsScreen)
    assert all(stage.says(text) for text in ("Ultra", "points", "1 game"))
    stage.tap("LEFT")
    assert stage.says("Rounds 2 - 1")
    stage.tap("LEFT DOWN")
    assert stage.says("Win 2 - 1")
    stage.tap("ENTER")
    assert top(stage).play.view().left_seat == 1
    shutil.rmtree(tmp_path / "replays")
    stage.tap("ESCAPE ENTER")
    assert stage.says("cannot be read")


def test_records_that_break_while_they_are_open_say_so(stage, tmp_path):
    records.keep(tmp_path, duel(), (1,), "online")
    show(stage, RecordsScreen)
    with closing(sqlite3.connect(tmp_path / records.FILE_NAME)) as db:
        db.execute("DROP TABLE games")
    stage.tap("RIGHT ENTER")
    assert stage.says("The records cannot be read")
