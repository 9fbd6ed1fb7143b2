"""What an online player is told: who is awaited, who is missing, and why the match stands still."""

import math

from client.devices.mapper import Command, Mapper
from client.draw import banners, theme
from client.draw.canvas import Canvas
from client.draw.panels import name_of
from client.draw.theme import Color
from client.play.room import RoomView
from client.play.view import Pause, View
from client.screens.game import cards
from client.screens.game.lobby import terms_of
from shared.protocol.messages import Occupant
from shared.text import duration_text

RESUME_COUNT_UNIT = 28


def myself(link: RoomView) -> Occupant | None:
    return link.room.seats[link.seat] if link.room and link.seat is not None else None


def opponent(link: RoomView) -> Occupant | None:
    return link.room.seats[1 - link.seat] if link.room and link.seat is not None else None


def about_lobby(link: RoomView, ready_key: str) -> str:
    me, them = myself(link), opponent(link)
    if me is None:
        return "You are watching. The match starts when both players are ready."
    if them is None:
        return "Waiting for an opponent…"
    return f"Waiting for {them.name}…" if me.ready else f"Press {ready_key} when you are ready."


def about_rematch(link: RoomView) -> tuple[str, Color]:
    me, them = myself(link), opponent(link)
    if link.link == "closed" or link.room is None:
        return link.problem, theme.WARNING
    if me is None:
        return "You will see the next match when it starts.", theme.MUTED
    if them is None:
        return "Your opponent has left.", theme.WARNING
    if me.ready:
        return f"Waiting for {them.name}…", theme.TEXT
    handicap = f", their attack {them.handicap_percent}%" if them.handicap_percent != 100 else ""
    if them.ready:
        return f"{them.name} wants a rematch: {terms_of(link.room)}{handicap}", theme.GOOD
    return f"Next match: {terms_of(link.room)}{handicap}", theme.MUTED


def caption(link: RoomView) -> str:
    """Return what goes under the left player's name."""
    notes = [] if link.ping_ms is None else [f"ping {link.ping_ms} ms"]
    if link.seat is None:
        notes.append("you are watching")
    elif link.room and link.room.spectators:
        notes.append(f"{link.room.spectators} watching")
    return "  ·  ".join(notes)


def draw_reconnecting(canvas: Canvas, link: RoomView) -> None:
    if link.link == "reconnecting":
        detail = f"Trying to reconnect for {_seconds(link.retry_ms_left)} s more."
        cards.draw_notice(canvas, "Connection lost", detail, theme.WARNING)


def draw_pause(canvas: Canvas, view: View, link: RoomView, mapper: Mapper) -> None:
    """Draw why the match stands still, and any request to pause it or to go on."""
    if view.outcome or link.link != "connected" or not (view.pause or link.pause_askers):
        return
    key = mapper.label(Command.PAUSE)
    if view.pause:
        _draw_reason(canvas, view, view.pause, key)
    if link.pause_askers:
        verb = "resume" if view.pause else "pause"
        text = f"{name_of(view, link.pause_askers[0])} asks to {verb}."
        if link.seat in link.pause_askers:
            text = f"You asked to {verb}. Press {key} to take that back."
        elif link.seat is not None:
            text += f" Press {key} to agree."
        cards.draw_strip(canvas, text)


def _draw_reason(canvas: Canvas, view: View, pause: Pause, key: str) -> None:
    seconds = _seconds(pause.ms_left)
    if pause.reason == "resuming":
        count = str(max(1, seconds))
        banners.draw_count(canvas, canvas.bounds, RESUME_COUNT_UNIT, count, theme.TEXT)
    elif pause.reason == "asked":
        limit = f", or in {duration_text(1000 * seconds)}" if seconds else ""
        cards.draw_notice(canvas, "Paused", f"Play goes on when both press {key}{limit}.")
    else:
        who = " and ".join(name_of(view, seat) for seat in pause.missing) or "the server"
        limit = f"\n{seconds} s until a forfeit." if pause.missing and seconds else ""
        cards.draw_notice(canvas, "Match paused", f"Waiting for {who}.{limit}", theme.WARNING)


def _seconds(ms: int | None) -> int:
    return max(0, math.ceil((ms or 0) / 1000))
