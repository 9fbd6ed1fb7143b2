"""Plays one match with no window, and sums it up."""

import sys
import threading

from client.plan import GamePlan, Join, Options
from client.play.view import View
from client.session import Session
from client.storage.settings import Settings
from shared.clock import now_ms
from shared.engine.keys import MAX_TICK
from shared.engine.round import Round
from shared.engine.well import checksum
from shared.replay.format import Replay

LONGEST_SLEEP_MS = 250  # On Windows, Ctrl-C does not end a wait.


class HeadlessError(Exception):
    """The match could not be played to its end. The text says why."""


def play(plan: GamePlan, options: Options, settings: Settings) -> dict[str, object]:
    news = threading.Event()
    now = now_ms()
    session = Session(plan, options, settings, news.set, now)
    announced = not (isinstance(plan, Join) and plan.private)
    try:
        while (view := _step(session, now)) is None:
            due = session.wake_at()
            if session.online:
                if not announced and (room := session.online.room().room):
                    announced = True
                    print(f"tetris-client: the room's code is {room.code}", file=sys.stderr)
                wait_ms = LONGEST_SLEEP_MS if due is None else min(due - now_ms(), LONGEST_SLEEP_MS)
                news.wait(max(wait_ms, 1) / 1000)
                news.clear()
                now = now_ms()
            else:  # Nobody else is watching the clock, so jump.
                now = max(now + 1, due or 0)
    finally:
        session.close()
    _print_notices(session)
    return _summary(view) | _traffic(session)


def _step(session: Session, now: int) -> View | None:
    """Return the match once it is over."""
    room = session.online.room() if session.online else None  # First: a result may come with it.
    session.update(now)
    view = session.play.view()
    if session.bot_problem:
        raise HeadlessError(session.bot_problem)
    _print_notices(session)
    if room and room.room and room.seat is None:
        raise HeadlessError("both seats in that room are taken")
    if view and view.standing.over:
        return view
    if room and room.link == "closed":
        raise HeadlessError(room.problem)
    return None


def _print_notices(session: Session) -> None:
    for notice in session.take_notices():
        print(f"tetris-client: {notice.text}", file=sys.stderr)


def _summary(view: View) -> dict[str, object]:
    seat, wins = view.left_seat, view.standing.wins
    rounds = [Round(view.setup, number, tape) for number, tape in enumerate(view.tapes)]
    for round_ in rounds:
        round_.advance(MAX_TICK)
    wells = [round_.wells[seat] for round_ in rounds]
    return {
        "name": view.setup.players[seat].name,
        "result": _result(view),
        "rounds": [wins[seat], wins[1 - seat]],
        "seconds": Replay(view.match_id, view.setup, view.tapes, 0).played_ms / 1000,
        "pieces": sum(well.pieces for well in wells),
        "lines": sum(well.lines for well in wells),
        "attack": sum(well.attack for well in wells),
        "garbage_received": sum(well.garbage_received for well in wells),
        "key_events": sum(len(tape.keys[seat]) for tape in view.tapes),
        # Of the wells that this client holds, which online it built from deltas alone.
        "checksum": checksum(view.wells),
    }


def _result(view: View) -> str:
    assert view.outcome
    if view.setup.mode != "versus":
        return "loss" if view.outcome.reason == "top_out" else "finished"
    if view.standing.winner is None:
        return "draw"
    return "win" if view.standing.winner == view.left_seat else "loss"


def _traffic(session: Session) -> dict[str, object]:
    if session.online is None:
        return {}
    with session.online.state() as online:
        return {
            "corrections": online.match.corrections if online.match else 0,
            "reconnects": online.reconnects,
            "bytes_sent": online.bytes_sent,
            "bytes_received": online.bytes_received,
        }
