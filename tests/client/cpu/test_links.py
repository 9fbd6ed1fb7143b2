"""Real bot processes: the built-in one, and outside ones that behave and misbehave."""

import os
import shlex
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from client.links import bot, bot_process
from client.links.bot import Adviser, Cpu
from client.play.local import LocalPlay
from shared.engine.well import checksum
from tests.client.cpu.games import after_pieces, bot_setup, play_out
from tests.client.cpu.wells import drawn_well

WAIT_S = 30


def stand_in(habit):
    words = [sys.executable, "-S", str(Path(__file__).with_name("stand_in.py")), habit]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


@pytest.fixture
def launched(monkeypatch):
    """The processes that a test starts."""
    processes, launch = [], bot_process._launch

    def noted(command):
        processes.append(launch(command))
        return processes[-1]

    monkeypatch.setattr(bot_process, "_launch", noted)
    return processes


def test_the_same_seed_gives_the_same_game(launched):
    games = [play_out(bot_setup("league"), [7], until=after_pieces(25)) for _ in range(2)]
    assert [problems for _, problems in games] == [[], []]
    assert checksum(games[0][0].wells) == checksum(games[1][0].wells)
    assert all(process.poll() is not None for process in launched)


def test_it_plays_by_the_wall_clock_too():
    view, problems = play_out(bot_setup(), [10], live=True, until=after_pieces(3))
    assert (view.wells[0].pieces, problems) == (3, [])


@pytest.mark.skipif(os.name == "nt", reason="Windows has priority classes instead")
def test_it_thinks_at_low_priority(launched):
    with closing(Cpu(10, stand_in("plain"), 1, lambda: None)):
        assert os.getpriority(os.PRIO_PROCESS, launched[0].pid) >= 10


@pytest.mark.parametrize("habit", ["plain", "bag", "slow_start"])
def test_an_outside_bot_plays_through_real_keys(habit):
    view, problems = play_out(bot_setup(), [10], [stand_in(habit)], until=after_pieces(4))
    assert (view.wells[0].pieces, problems) == (4, [])
    assert view.wells[0].played_ms < 2000  # Gravity alone takes over a minute.


@pytest.mark.parametrize(
    ("habit", "message"),
    [
        ("crash", "exited with code 1: out of [31mcheese"),
        ("hang", "did not answer within 0.3 s"),
        ("flood", "flooded the game"),
        ("ramble", "sent a line of over 256000 bytes"),
        ("junk", "sent a line that is no message"),
        ("float", "suggested an impossible move"),
        ("empty", "keeps answering that it has no move"),
        ("refuse", "refused to play: unsupported_rules"),
    ],
)
def test_a_misbehaving_bot_is_named_and_ended(habit, message, launched, monkeypatch):
    monkeypatch.setattr(bot, "_PATIENT_THINKING_S", 0)
    if habit == "hang":
        monkeypatch.setattr(bot, "ANSWER_MS", 300)
    _, [problem] = play_out(bot_setup(), [10], [stand_in(habit)])
    assert message in problem
    assert launched[0].poll() is not None


def test_a_hung_bot_never_holds_up_the_game():
    news, play = Event(), LocalPlay("test", bot_setup(), 0)
    play.advance(1)
    with closing(Cpu(10, stand_in("hang"), 1, news.set)) as cpu:
        for _ in ("info", "ready"):
            assert news.wait(WAIT_S)
            news.clear()
            cpu.act(play, 0, 1)
        asked_at = cpu.wake_at()
        cpu.act(play, 0, asked_at)
        assert (cpu.problem, cpu.wake_at()) == (None, asked_at + bot.ANSWER_MS)
        cpu.act(play, 0, cpu.wake_at())
        assert "did not answer within 5 s" in cpu.problem
        assert cpu.wake_at() is None


@pytest.mark.parametrize("command", ["no-such-bot-here", "", '"unclosed'])
def test_a_command_that_cannot_start_says_so(command):
    _, [problem] = play_out(bot_setup(), [5], [command])
    assert "could not start" in problem


def test_an_outside_bot_is_not_asked_to_play_a_classic():
    _, [problem] = play_out(bot_setup("arcade"), [5], [stand_in("plain")])
    assert "cannot play arcade" in problem


def test_the_adviser_answers_the_latest_question_under_any_rules():
    news = Event()
    wells = [
        drawn_well("XXXX...... XXX...XXXX XXXX.XXXXX", "TOLJSZ", hold="T"),
        drawn_well("XXXXXXXXX. " * 4, "IO", rules="plain"),
    ]
    expected = [{(3, 1), (4, 1), (5, 1), (4, 0)}, {(9, y) for y in range(4)}]
    with closing(Adviser(None, news.set)) as adviser:
        for well, cells in zip(wells, expected, strict=True):
            news.clear()
            adviser.ask(well)
            assert news.wait(WAIT_S)
            assert set(well.grid.cells(*adviser.answer())) == cells


def test_the_adviser_reports_a_bot_that_crashes():
    news = Event()
    with closing(Adviser(stand_in("crash"), news.set)) as adviser:
        adviser.ask(drawn_well("", "T"))
        assert news.wait(WAIT_S)
        assert adviser.answer() is None
        assert "exited with code 1" in adviser.problem
