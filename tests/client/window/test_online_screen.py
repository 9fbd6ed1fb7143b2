"""The online pages, against a real server on the real clock."""

import socket

import pytest

from client.plan import Join, Options
from client.session import Session
from client.storage import records
from client.storage.settings import Settings
from shared import clock
from shared.clock import now_ms
from shared.engine.rules import Handling
from shared.protocol.address import Address, parse_address
from tests.e2e.desk import wait_until

LONGER_THAN_ANY_PAUSE_LIMIT_MS = 2600


@pytest.fixture
def live(stage, monkeypatch):
    monkeypatch.setattr(clock, "now_ms", now_ms)
    return stage


@pytest.fixture
def join_as_bob(tmp_path):
    sessions = []

    def join(plan):
        options = Options(tmp_path / "bob", name="Bob")
        sessions.append(Session(plan, options, Settings(), lambda: None, now_ms()))
        wait_until(lambda: sessions[0].online.room().room, "Bob is seated")
        return sessions[0]

    yield join
    for session in sessions:
        session.close()


def see(stage, text):
    wait_until(lambda: stage.says(text), f"the window says {text!r}", lambda: stage.wait(0))


def test_a_refused_connection_says_what_to_try_and_is_not_remembered(live):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        live.play(Join(Address(*unheard.getsockname())))
        see(live, "Try again")
    assert live.says("127.0.0.1")
    assert live.shell.store.settings.recent_servers == ()


def test_a_waiting_player_practises_until_someone_arrives_then_sets_the_terms(
    live, serve, join_as_bob
):
    plan = Join(parse_address(serve()), room="FOX")
    live.play(plan)
    see(live, "--room FOX")
    assert live.shell.store.settings.recent_servers == (str(plan.address),)
    live.tap("RIGHT ENTER")
    see(live, "PRACTICE")
    bob = join_as_bob(plan)
    see(live, "Press Enter when you are ready")
    live.tap("UP UP RIGHT")
    see(live, "first to 3")
    live.tap("ENTER")
    wait_until(lambda: bob.online.room().room.seats[0].ready, "Bob sees that I am ready")
    assert bob.online.room().room.first_to == 3


def test_new_handling_counts_for_the_next_match_and_whoever_leaves_it_keeps_the_loss(
    live, serve, join_as_bob, tmp_path
):
    plan = Join(parse_address(serve()))
    live.play(plan)
    see(live, "Waiting for an opponent")
    bob = join_as_bob(plan)
    see(live, "Press Enter when you are ready")
    live.shell.store.set("player.handling.das_ms", 90)
    live.tap("ENTER")
    bob.online.ready(Handling())
    see(live, "FIRST TO 2")
    assert live.view.setup.players[0].handling.das_ms == 90
    live.tap("ESCAPE UP ENTER RIGHT ENTER")
    (game,) = records.history(tmp_path, 0, 9)
    assert (game.result, game.opponent) == ("loss", "Bob")
    assert (tmp_path / "replays" / game.file).exists()


def test_a_match_goes_on_while_no_frame_is_drawn_and_pauses_by_agreement(live, serve, join_as_bob):
    plan = Join(parse_address(serve()))
    live.play(plan)
    see(live, "Waiting for an opponent")
    bob = join_as_bob(plan)
    see(live, "Press Enter when you are ready")
    live.tap("ENTER")
    bob.online.ready(Handling())

    def my_tick_on_bobs_screen():
        view = bob.play.view()
        return view.wells[0].tick if view else 0

    wait_until(
        lambda: my_tick_on_bobs_screen() > LONGER_THAN_ANY_PAUSE_LIMIT_MS, "the match goes on"
    )
    bob.play.toggle_pause(now_ms())
    see(live, "Bob asks to pause")
    live.tap("P")
    see(live, "Play goes on when both press P")
    bob.close()
    see(live, "FORFEIT")
