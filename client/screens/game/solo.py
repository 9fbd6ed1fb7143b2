"""One player alone: the classic buttons and keys, and the tools of practice."""

from collections.abc import Callable

from msgspec.structs import replace

from client.devices.mapper import Command, Intent
from client.draw import banners, theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.plan import Solo
from client.play.view import View
from client.screens.base import Screen
from client.screens.game import cards, menu, solo_panels
from client.screens.game.form import GameForm
from client.screens.review.hint import Hint
from client.screens.widgets.controls import Button
from client.screens.widgets.groups import Form
from client.screens.widgets.widget import Widget
from client.storage.bindings import State
from shared import clock
from shared.engine.keys import Action, unpack_key
from shared.engine.well import NEVER

SIDE_WIDTH = 200
BOARD_WIDTH = 640
LEVEL_ACTIONS = (Action.LEVEL_DOWN, Action.LEVEL_UP)
STRAY_KEYS_MS = 1000
"""After a game ends by itself, keys meant for its next piece must not start another."""


class SoloForm(GameForm):
    """A game that waits to be started is one that is paused in its countdown."""

    plan: Solo

    def __init__(self, screen: Screen, plan: Solo) -> None:
        super().__init__(screen, plan)
        self._hint = Hint(self.shell)
        self._counted = ("", 0)  # A finished game, and its presses.
        self._pause = Button("Pause", lambda: self.command(Command.PAUSE))
        self._controls: list[Widget] = [
            Button("Start", lambda: self.command(Command.START), color=theme.GOOD),
            self._pause,
            Button("End", self._end),
            Button("Help", lambda: menu.show_help(self.shell)),
            Button("Exit", lambda: menu.leave(self)),
        ]
        self.buttons = Form(self._controls)
        if plan.mode != "practice" and self.players:
            self.set_paused(True)

    @property
    def keys(self) -> State:
        view = self.session.play.view()
        return State.SOLO_IDLE if view and (view.pause or view.outcome) else State.SOLO

    @property
    def cost_of_leaving(self) -> str:
        return "" if self._unstarted else super().cost_of_leaving

    def extras(self) -> dict[str, Callable[[], None]]:
        afterwards = {"Statistics": self._show_statistics, "Watch replay": self._watch}
        return {} if self.in_progress else afterwards

    def act(self, intent: Intent) -> None:
        if intent.action in (*LEVEL_ACTIONS, Command.START) and self._has_just_ended:
            return
        if intent.action in LEVEL_ACTIONS and intent.pressed and not self.in_progress:
            self.restart()
            self.set_paused(True)
        super().act(intent)

    def command(self, command: Command) -> None:
        starts = command in (Command.START, Command.READY)
        if command is Command.RESTART or (starts and not self.in_progress):
            self.restart()
        elif starts:
            self.set_paused(False)
        elif command in (Command.COPY, Command.PASTE):
            self._share(command)
        elif command is Command.HINT and self.plan.mode == "practice" and self.view:
            self._hint.ask(self.view.wells[0])
        else:
            super().command(command)

    def update(self, now_ms: int) -> float | None:
        wait_ms = super().update(now_ms)
        if view := self.view:
            if not view.wells[0].played_ms and view.wells[0].level != self.plan.level:
                self.plan = replace(self.plan, level=view.wells[0].level)  # For the next game too.
            self._pause.label = "Resume" if view.pause and not self._unstarted else "Pause"
            extras = self.extras()
            if len(self.buttons.children) != len(self._controls) + len(extras):
                self.buttons.children = [
                    *self._controls,
                    *(Button(*each) for each in extras.items()),
                ]
        return wait_ms

    def draw(self, canvas: Canvas) -> None:
        view = self.view
        assert view
        stage = canvas.bounds.centered(
            min(canvas.width - 32, BOARD_WIDTH + 2 * SIDE_WIDTH), canvas.height
        )
        hints, captions = (
            {0: self._hint.cells(view.wells[0])},
            {0: self._hint.caption(view.wells[0])},
        )
        middle = stage.inset(SIDE_WIDTH, 0)
        board = self.painter.draw(canvas, middle, view, hints=hints, captions=captions)[0]
        left = Rect(stage.x + 10, board.left.y, SIDE_WIDTH - 40, board.left.height)
        labels = tuple(button.label for button in self.buttons.children)
        canvas.group(solo_panels.draw_buttons, left, self.buttons, self.pointer, labels)
        right = Rect(stage.right - SIDE_WIDTH, board.left.y, SIDE_WIDTH, board.left.height)
        if view.standing.over:
            solo_panels.draw_result(
                canvas, right, view, self.mapper, self._presses_in(view), self.is_best
            )
        else:
            weightless = view.wells[0].fall_ms == NEVER
            canvas.group(solo_panels.draw_keys, right, self.plan, self.mapper, weightless)
        if view.pause:
            banners.draw_banner(canvas, board, *self._prompt(), theme.ACCENT)

    def close(self) -> None:
        self._hint.close()
        super().close()

    @property
    def _unstarted(self) -> bool:
        view = self.session.play.view()
        return view is not None and view.pause is not None and not view.wells[0].played_ms

    @property
    def _has_just_ended(self) -> bool:
        view = self.session.play.view()
        if view is None or view.outcome is None or view.outcome.reason == "quit":
            return False
        return self._ended_ms is None or clock.now_ms() - self._ended_ms < STRAY_KEYS_MS

    def _presses_in(self, view: View) -> int:
        if self._counted[0] != view.match_id:
            self._counted = view.match_id, sum(unpack_key(key)[2] for key in view.tapes[0].keys[0])
        return self._counted[1]

    def _prompt(self) -> tuple[str, str]:
        self.mapper.state = State.SOLO_IDLE
        label, levels = self.mapper.label, self.plan.rules.levels
        lines = [f"Press {label(Command.PAUSE)} to go on"]
        if self._unstarted:
            lines = [f"Press {label(Command.START)} or {label(Command.READY)} to start"]
        if levels.last > levels.first and self.view:
            keys = " ".join(cards.key_names(self.mapper, LEVEL_ACTIONS))
            lines.append(f"Level {self.view.wells[0].level}: {keys} to change")
        return "READY?" if self._unstarted else "PAUSED", "\n".join(lines)

    def _end(self) -> None:
        if self.in_progress and not self._unstarted:
            self.session.end()

    def _share(self, command: Command) -> None:
        from client.review import fumen  # Its library is slow to import.

        assert self.view
        try:
            if command is Command.COPY:
                self.shell.copy(fumen.to_fumen(self.view.wells[0]))
                self.shell.toast("Copied this position as a fumen.")
            elif self.plan.mode == "practice" or self._unstarted or not self.in_progress:
                position = fumen.from_fumen(self.shell.paste(), self.plan.rules)
                self.plan = replace(self.plan, mode="practice", position=position)
                self.restart()
        except fumen.FumenError as error:
            self.shell.toast(str(error), error=True)

    def _show_statistics(self) -> None:
        from client.screens.game.result import replay_of
        from client.screens.review.summary import SummaryScreen

        assert self.view
        self.shell.push(SummaryScreen(self.shell, replay_of(self.view)))

    def _watch(self) -> None:
        from client.screens.game.result import watch_again

        assert self.view
        watch_again(self.shell, self.view)
