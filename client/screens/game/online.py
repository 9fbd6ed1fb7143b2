"""An online game, from connecting through the lobby and the match to its result."""

import math
from collections.abc import Hashable
from typing import TYPE_CHECKING

from client.devices.mapper import Command
from client.draw import banners, theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.panels import name_of
from client.plan import Host, Join, Solo
from client.play.room import RoomView
from client.play.view import Pause, View
from client.screens.base import Screen
from client.screens.game import cards, menu
from client.screens.game.form import GameForm
from client.screens.game.lobby import LobbyPage, terms_of
from client.screens.widgets.controls import Button
from client.screens.widgets.groups import Row
from client.screens.widgets.screen import soonest
from shared import clock
from shared.protocol.messages import ChangeTerms, Occupant, Room
from shared.rulesets import BUILT_IN, DEFAULT_RULES, load_rules
from shared.text import duration_text

if TYPE_CHECKING:
    from client.screens.game.result import ResultPage

COUNTDOWN_FRAME_MS = 100


class OnlineForm(GameForm):
    offline = False
    plan: Join | Host

    def __init__(self, screen: Screen, plan: Join | Host) -> None:
        super().__init__(screen, plan)
        self.link = RoomView("connecting")
        self._lobby: LobbyPage | None = None
        self._lobby_for: Hashable = None
        self._result: ResultPage | None = None
        self._dismissed = ""  # The match whose result has been seen.
        retry = Button("Try again", self.restart, color=theme.ACCENT)
        self._after_failure = Row([retry, Button("Leave", self.shell.pop)])
        self._while_connecting = Row([Button("Cancel", self.shell.pop)])

    @property
    def cost_of_leaving(self) -> str:
        if self.link.link == "closed" or self.link.seat is None:
            return ""
        if self.in_progress:
            return "You will forfeit the match."
        return "Your server will stop." if isinstance(self.plan, Host) and self._opponent else ""

    def command(self, command: Command) -> None:
        if command is Command.READY:
            self._say_ready()
        elif self.link.seat is not None:
            super().command(command)

    def update(self, now_ms: int) -> float | None:
        assert self.session.online
        had_opponent, was_playing = bool(self._opponent), self.in_progress
        wait_ms = super().update(now_ms)
        self.link = self.session.online.room()
        if self._opponent and not had_opponent:
            self.shell.speaker.play("level_up")
            self.shell.reveal(self.screen)
        elif self.in_progress and not was_playing:
            self.shell.reveal(self.screen)
        self._choose_page()
        counting = self.link.link == "reconnecting" or (self.view and self.view.pause)
        result_ms = self._result.update() if self._result else None
        return soonest(wait_ms, result_ms, COUNTDOWN_FRAME_MS if counting else None)

    def draw(self, canvas: Canvas) -> None:
        link, room = self.link, self.link.room
        if self._result:
            color = theme.GOOD if self._opponent and self._opponent.ready else theme.MUTED
            self._result.draw(canvas, self._rematch_status(), color)
        elif self.menu is self._after_failure:
            _draw_message(canvas, "No connection", link.problem, self._after_failure, theme.DANGER)
        elif self.menu is self._while_connecting:
            doing = (
                "Starting your server" if isinstance(self.plan, Host) else f"To {self.plan.address}"
            )
            _draw_message(canvas, "Connecting…", doing, self._while_connecting, theme.ACCENT)
        elif self._lobby and room:
            ping = "" if link.ping_ms is None else f"Ping {link.ping_ms} ms"
            self._lobby.draw(canvas, room, self._lobby_status(), self._invitation(), ping)
        elif self.view:
            self._draw_match(canvas, self.view)
        if link.link == "reconnecting":
            detail = f"Reconnecting: {_seconds(link.retry_ms_left)} s left. Your seat is kept."
            cards.draw_notice(canvas, "Connection lost", detail, theme.WARNING)

    @property
    def _me(self) -> Occupant | None:
        room, seat = self.link.room, self.link.seat
        return room.seats[seat] if room and seat is not None else None

    @property
    def _opponent(self) -> Occupant | None:
        room, seat = self.link.room, self.link.seat
        return room.seats[1 - seat] if room and seat is not None else None

    def _choose_page(self) -> None:
        view, room = self.view, self.link.room
        unseen = view if view and view.match_id != self._dismissed else None
        if not (unseen and self.result_due):
            self._result = None
        elif self._result is None:
            self._result = self._result_page(unseen)
        if unseen or room is None:
            self._lobby = None
        else:
            self._follow_room(room)
        if self._result:
            self.menu = self._result.buttons
        elif self.link.link == "closed" and (self.in_progress or not unseen):
            self.menu = self._after_failure
        elif room is None:
            self.menu = self._while_connecting
        else:
            self.menu = self._lobby.form if self._lobby else None

    def _follow_room(self, room: Room) -> None:
        seat, alone = self.link.seat, self._opponent is None
        if self._lobby is None or self._lobby_for != (seat, room.owner, alone):
            self._lobby_for = (seat, room.owner, alone)
            buttons = [Button("Leave", lambda: menu.leave(self))]
            if seat is not None and alone:
                practise = Button("Practise", self._practise, "Play alone until someone arrives.")
                buttons[:0] = [practise, Button("Copy invitation", self._copy_invitation)]
            if seat is not None:
                buttons.insert(0, Button("Ready", self._say_ready, color=theme.GOOD))
            self._lobby = LobbyPage(room, seat, buttons, self._ask)
        self._lobby.update(room)

    def _result_page(self, view: View) -> "ResultPage":
        from client.screens.game.result import ResultPage  # Not needed for the first frame.

        def dismiss() -> None:
            self._dismissed = view.match_id

        def rematch() -> None:
            self._say_ready()
            if self._opponent is None or self.link.link == "closed":
                dismiss()

        buttons = [Button("Leave", lambda: menu.leave(self))]
        if self.link.seat is not None:
            buttons[:0] = [
                Button("Rematch", rematch, color=theme.ACCENT),
                Button("Change terms", dismiss),
            ]
        return ResultPage(self.shell, view, self.link.seat, buttons)

    def _say_ready(self) -> None:
        if self.session.online and self._me and not self.in_progress:
            self.session.online.ready(clock.now_ms())

    def _ask(self, change: ChangeTerms) -> None:
        assert self.session.online
        self.session.online.change_terms(change, clock.now_ms())

    def _practise(self) -> None:
        from client.screens.game.screen import GameScreen  # It imports this module.

        name = self.link.room.rules if self.link.room else ""
        rules = load_rules(name if name in BUILT_IN else DEFAULT_RULES)
        self.shell.push(GameScreen(self.shell, Solo(rules, "practice")))
        self.shell.toast("You will be brought back when someone arrives.")

    def _invitation(self) -> list[str]:
        if self._opponent or self._me is None:
            return []
        if isinstance(self.plan, Host):
            return self.session.invitation
        room = f" --room {self.plan.room}" if self.plan.room else ""
        return [f"tetris-client {self.plan.address}{room}{' --tls' * self.plan.tls}"]

    def _copy_invitation(self) -> None:
        if invitation := self._invitation():
            self.shell.copy(invitation[0])
            self.shell.toast("Copied the invitation.")

    def _lobby_status(self) -> str:
        me, opponent = self._me, self._opponent
        if me is None:
            return "You are watching. The match starts when both players are ready."
        if opponent is None:
            return "Waiting for an opponent…"
        if me.ready:
            return f"Waiting for {opponent.name}…"
        return f"Press {self.mapper.label(Command.READY)} when you are ready."

    def _rematch_status(self) -> str:
        me, opponent, room = self._me, self._opponent, self.link.room
        if self.link.link == "closed" or room is None:
            return self.link.problem
        if me is None:
            return "You will see the next match when it starts."
        if opponent is None:
            return "Your opponent has left."
        if me.ready:
            return f"Waiting for {opponent.name}…"
        percent = opponent.handicap_percent
        handicap = f", their attack {percent}%" if percent != 100 else ""
        offer = f"{opponent.name} wants a rematch" if opponent.ready else "Next match"
        return f"{offer}: {terms_of(room)}{handicap}"

    def _draw_match(self, canvas: Canvas, view: View) -> None:
        link, seat = self.link, self.link.seat
        notes = ["watching"] if seat is None else []
        notes += [f"ping {link.ping_ms} ms"] * (link.ping_ms is not None)
        if link.room and link.room.spectators and seat is not None:
            notes.append(f"{link.room.spectators} watching")
        self.draw_wells(canvas, view, {view.left_seat: "  ·  ".join(notes)})
        if view.pause and link.link == "connected":
            self._draw_pause(canvas, view, view.pause)
        if link.pause_askers and not view.outcome:
            verb, key = "resume" if view.pause else "pause", self.mapper.label(Command.PAUSE)
            text = f"{name_of(view, link.pause_askers[0])} asks to {verb}."
            if seat in link.pause_askers:
                text = f"You asked to {verb}. Press {key} to take that back."
            elif seat is not None:
                text += f" Press {key} to agree."
            cards.draw_strip(canvas, text)

    def _draw_pause(self, canvas: Canvas, view: View, pause: Pause) -> None:
        seconds = _seconds(pause.ms_left)
        if pause.reason == "resuming":
            banners.draw_count(canvas, canvas.bounds, 28, str(max(1, seconds)), theme.TEXT)
        elif pause.reason == "asked":
            detail = f"Play goes on when both press {self.mapper.label(Command.PAUSE)}"
            cards.draw_notice(
                canvas,
                "Paused",
                detail + (f", or in {duration_text(1000 * seconds)}." if seconds else "."),
            )
        else:
            who = " and ".join(name_of(view, seat) for seat in pause.missing) or "the server"
            limit = f"\n{seconds} s until a forfeit." if pause.missing and seconds else ""
            cards.draw_notice(canvas, "Match paused", f"Waiting for {who}.{limit}", theme.WARNING)


def _seconds(ms: int | None) -> int:
    return max(0, math.ceil((ms or 0) / 1000))


def _draw_message(
    canvas: Canvas, title: str, detail: str, buttons: Row, color: theme.Color
) -> None:
    card = cards.draw_notice(canvas, title, detail, color)
    buttons.draw(canvas, Rect(card.x, card.bottom + 12, card.width, buttons.height), True)
