"""What every form of game shares: a session, and the picture and sound that follow it."""

from collections.abc import Callable

from client.devices.mapper import Command, Intent, Mapper
from client.draw.canvas import Canvas
from client.draw.geometry import Point
from client.draw.painter import Painter
from client.plan import GamePlan, HotSeat, Solo
from client.play.view import View
from client.screens.base import Screen
from client.screens.game import cards, sounds
from client.screens.widgets.groups import Form
from client.screens.widgets.screen import soonest
from client.screens.widgets.widget import Widget
from client.session import Session
from client.storage.bindings import State
from shared import clock
from shared.engine.keys import Action
from shared.engine.rules import Rules

RESULT_AFTER_MS = 2200
"""The last well is left in view for this long before a match's result covers it."""


class GameForm:
    """Solo, local versus and online play each add their own commands and surroundings."""

    offline = True
    view: View | None
    is_best: bool
    _ended_ms: int | None
    _moment: sounds.Moment

    def __init__(self, screen: Screen, plan: GamePlan) -> None:
        self.screen = screen
        self.shell = screen.shell
        self.plan = plan
        self.painter = Painter(self.shell.store)
        self.menu: Widget | None = None
        """What the menu keys and the mouse work, while a page is shown in place of the wells."""
        self.buttons = Form([])
        """What the mouse alone works, beside the wells."""
        self.pointer: Point | None = None
        self._open()
        self.follow_settings()

    @property
    def in_progress(self) -> bool:
        return self.view is not None and not self.view.standing.over

    @property
    def keys(self) -> State:
        """Which bindings are live."""
        return State.HOT_SEAT if isinstance(self.plan, HotSeat) else State.VERSUS

    @property
    def cost_of_leaving(self) -> str:
        return "This game will end, and be saved as it stands." if self.in_progress else ""

    def extras(self) -> dict[str, Callable[[], None]]:
        """Return what else can be done just now, by the label of its button."""
        return {}

    @property
    def players(self) -> tuple[int, ...]:
        """The people at this machine, as the bindings number them."""
        watching = self.session.online and self.session.online.room().seat is None
        if watching or self.shell.options.bot_level:
            return ()
        return (0, 1) if isinstance(self.plan, HotSeat) else (0,)

    def draw_wells(self, canvas: Canvas, view: View, captions: dict[int, str]) -> None:
        """Draw a versus match, with each player's keys in their well until it starts."""
        stopped = {
            bot ^ view.left_seat: "this bot has stopped" for bot in self.session.stopped_bots
        }
        boards = self.painter.draw(canvas, canvas.bounds, view, captions=captions | stopped)
        starting = not (view.round_number or view.wells[view.left_seat].played_ms or view.outcome)
        if starting and not view.setup.positions:
            for player in self.players:
                cards.draw_keys_in_well(
                    canvas,
                    boards[player ^ view.left_seat],
                    self.piece_keys(view.setup.rules, player),
                )

    def piece_keys(self, rules: Rules, player: int) -> list[cards.KeyRow]:
        self.mapper.state = self.keys
        return cards.piece_keys(self.mapper, rules, player)

    def act(self, intent: Intent) -> None:
        if isinstance(intent.action, Action):
            self.session.key(intent.seat, intent.action, intent.pressed, clock.now_ms())
        elif intent.pressed:
            self.command(intent.action)

    def command(self, command: Command) -> None:
        if command is Command.PAUSE and self.in_progress:
            self.session.play.toggle_pause(clock.now_ms())

    def set_paused(self, paused: bool) -> bool:
        """Pause or resume a game on this machine, and say if that changed anything."""
        view = self.session.play.view()
        if not self.offline or view is None or view.standing.over or bool(view.pause) == paused:
            return False
        self.session.play.toggle_pause(clock.now_ms())
        return True

    def restart(self) -> None:
        # Racers start again all the time, and a race that is given up is worth nothing.
        if not (isinstance(self.plan, Solo) and self.plan.mode in ("sprint", "ultra")):
            self.session.end()
        self._close_session()
        self._open()

    def follow_settings(self) -> None:
        """New bindings count at once, and new handling from the next game."""
        self.mapper = Mapper(self.shell.store.settings, self.keys)

    def update(self, now_ms: int) -> float | None:
        events = self.session.update(now_ms)
        self._show_notices()
        due_ms = self.session.wake_at()
        wait_ms = None if due_ms is None else due_ms - now_ms
        view = self.view = self.session.play.view()
        if view is None:
            return wait_ms
        seats = (0, 1) if isinstance(self.plan, HotSeat) else (view.left_seat,)
        before, self._moment = self._moment, sounds.moment_of(view, seats)
        for name in (*sounds.of_events(events, seats), *sounds.of_change(before, self._moment)):
            self.shell.speaker.play(name)
        return soonest(wait_ms, self.painter.update(view, events, now_ms), self._follow_end(now_ms))

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.session.end()
        self._close_session()

    def _close_session(self) -> None:
        self.session.close()
        self._show_notices()

    def _show_notices(self) -> None:
        for notice in self.session.take_notices():
            self.shell.toast(notice.text, error=notice.is_fault)
            self.is_best |= not notice.is_fault

    def _open(self) -> None:
        shell = self.shell
        settings = shell.store.settings
        self.session = Session(self.plan, shell.options, settings, shell.wake, clock.now_ms())
        self.view = self.session.play.view()
        self.result_due = self.is_best = False
        self._ended_ms = None
        self._moment = sounds.Moment()

    def _follow_end(self, now_ms: int) -> float | None:
        if self.in_progress:
            self._ended_ms, self.result_due = None, False
            return None
        if self._ended_ms is None:
            self._ended_ms = now_ms
        left_ms = self._ended_ms + RESULT_AFTER_MS - now_ms
        self.result_due = left_ms <= 0
        return None if self.result_due else left_ms
