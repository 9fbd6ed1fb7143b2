"""An online game, from connecting through the lobby and the match to its result."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from client.devices.mapper import Command
from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.plan import Host, Join, Solo
from client.play.room import RoomView
from client.play.view import View
from client.screens.base import Screen
from client.screens.game import cards, menu, news
from client.screens.game.form import GameForm
from client.screens.game.lobby import LobbyPage, code_of
from client.screens.game.news import myself, opponent
from client.screens.menus.editing import save
from client.screens.widgets.controls import Button
from client.screens.widgets.groups import Row
from client.screens.widgets.screen import soonest
from shared.protocol.messages import ChangeTerms, Room
from shared.rulesets import BUILT_IN, DEFAULT_RULES, load_rules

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
        self._after_failure = Row([retry, Button("Back", self.shell.pop)])
        self._while_connecting = Row([Button("Cancel", self.shell.pop)])

    @property
    def cost_of_leaving(self) -> str:
        if self.link.link == "closed" or self.link.seat is None:
            return ""
        if self.in_progress:
            return "You will forfeit the match."
        return (
            "Your server will stop." if isinstance(self.plan, Host) and opponent(self.link) else ""
        )

    def command(self, command: Command) -> None:
        if command is Command.READY:
            self._say_ready()
        elif self.link.seat is not None:
            super().command(command)

    def update(self, now_ms: int) -> float | None:
        assert self.session.online
        had_opponent, was_playing = bool(opponent(self.link)), self.in_progress
        wait_ms = super().update(now_ms)
        before, self.link = self.link, self.session.online.room()
        if self.link.link == "closed" and before.link != "closed":
            self._result = None  # It is made again, with no offer of a rematch.
        if self.link.room and not before.room and isinstance(self.plan, Join):
            self.shell.store.remember_server(str(self.plan.address))
            save(self.shell)
        if opponent(self.link) and not had_opponent:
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
            self._result.draw(canvas, *news.about_rematch(link))
        elif self.menu is self._after_failure:
            title = "Connection ended" if room else "Could not join"
            _draw_message(canvas, title, link.problem, self._after_failure, theme.DANGER)
        elif self.menu is self._while_connecting:
            doing = (
                "Starting your server" if isinstance(self.plan, Host) else f"To {self.plan.address}"
            )
            _draw_message(canvas, "Connecting…", doing, self._while_connecting, theme.ACCENT)
        elif self._lobby and room:
            status = news.about_lobby(link, self.mapper.label(Command.READY))
            ping = "" if link.ping_ms is None else f"Ping {link.ping_ms} ms"
            self._lobby.draw(canvas, room, status, self._invitation(), ping)
        elif self.view:
            self.draw_wells(canvas, self.view, {self.view.left_seat: news.caption(link)})
            news.draw_pause(canvas, self.view, link, self.mapper)
        news.draw_reconnecting(canvas, link)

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
        seat, alone = self.link.seat, opponent(self.link) is None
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
            if opponent(self.link) is None:
                dismiss()

        buttons = [Button("Leave", lambda: menu.leave(self))]
        if self.link.seat is not None and self.link.link != "closed":
            buttons[:0] = [
                Button("Rematch", rematch, color=theme.ACCENT),
                Button("Change terms", dismiss),
            ]
        # Not `link.seat`, which changes if the server moves me to another room afterwards.
        my_seat = None if self.link.seat is None else view.left_seat
        return ResultPage(self.shell, view, my_seat, buttons)

    def _say_ready(self) -> None:
        if self.session.online and self.players and myself(self.link) and not self.in_progress:
            self.session.online.ready(self.shell.store.settings.player.handling)

    def _ask(self, change: ChangeTerms) -> None:
        assert self.session.online
        self.session.online.change_terms(change)

    def _practise(self) -> None:
        from client.screens.game.screen import GameScreen  # It imports this module.

        name = self.link.room.rules if self.link.room else ""
        rules = load_rules(name if name in BUILT_IN else DEFAULT_RULES)
        self.shell.push(GameScreen(self.shell, Solo(rules, "practice")))
        self.shell.toast("You will be brought back when someone arrives.")

    def _invitation(self) -> list[str]:
        if opponent(self.link) or myself(self.link) is None:
            return []
        if isinstance(self.plan, Host):
            return self.session.invitation
        code = code_of(self.link.room) if self.link.room else ""
        words = ["tetris-client", str(self.plan.address), *["--room", code] * bool(code)]
        words += ["--tls"] * self.plan.tls + ["--password", "PASSWORD"] * bool(self.plan.password)
        # Double quotes mean the same to every shell.
        return [" ".join(f'"{word}"' if {" ", "["} & set(word) else word for word in words)]

    def _copy_invitation(self) -> None:
        if invitation := self._invitation():
            self.shell.copy(invitation[0])
            self.shell.toast("Copied the invitation.")


def _draw_message(
    canvas: Canvas, title: str, detail: str, buttons: Row, color: theme.Color
) -> None:
    card = cards.draw_notice(canvas, title, detail, color)
    buttons.draw(canvas, Rect(card.x, card.bottom + 12, card.width, buttons.height), True)
