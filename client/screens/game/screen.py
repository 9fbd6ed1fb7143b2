"""Routes a player's input to the game, to its buttons, or to the Esc menu."""

from client.devices.mapper import Command
from client.draw.canvas import Canvas
from client.plan import GamePlan, HotSeat, Solo, VersusCpu
from client.screens.base import Shell
from client.screens.game import menu
from client.screens.game.form import GameForm
from client.screens.game.online import OnlineForm
from client.screens.game.solo import SoloForm
from client.screens.game.versus import VersusForm
from client.screens.widgets.controls import Button
from client.screens.widgets.groups import Row
from client.screens.widgets.navigation import Nav, nav_of
from client.screens.widgets.screen import WidgetScreen, soonest


class GameScreen(WidgetScreen):
    runs_covered = True

    def __init__(self, shell: Shell, plan: GamePlan) -> None:
        super().__init__(shell, Row([]))
        self.form: GameForm
        if isinstance(plan, Solo):
            self.form = SoloForm(self, plan)
        elif isinstance(plan, HotSeat | VersusCpu):
            self.form = VersusForm(self, plan)
        else:
            self.form = OnlineForm(self, plan)
        self._paused_by_cover = False

    def update(self, now_ms: float) -> float | None:
        wait_ms = self.form.update(int(now_ms))
        self.root = self.form.menu or self.form.buttons
        return soonest(wait_ms, super().update(now_ms))

    def draw(self, canvas: Canvas) -> None:
        self.form.draw(canvas)

    def on_input(self, name: str, pressed: bool) -> None:
        form = self.form
        form.mapper.state = form.keys
        intents = form.mapper.feed(name, pressed)
        commands = {intent.action for intent in intents if intent.pressed}
        if Command.MENU in commands:
            self.back()
        elif Command.HELP in commands:
            menu.show_help(self.shell)
        elif pressed and form.menu and self._is_for_widgets(name, Command.READY in commands):
            super().on_input(name, pressed)
        else:
            for intent in intents:
                form.act(intent)
            if not pressed:
                super().on_input(name, pressed)

    def on_mouse_motion(self, x: float, y: float) -> None:
        self.form.pointer = (x, y)
        super().on_mouse_motion(x, y)

    def back(self) -> None:
        menu.show(self.form)

    def on_input_lost(self) -> None:
        self.form.set_paused(True)

    def on_cover(self) -> None:
        super().on_cover()
        for intent in self.form.mapper.release_all():
            self.form.act(intent)
        self._paused_by_cover = self.form.set_paused(True)

    def on_reveal(self) -> None:
        self.form.follow_settings()
        if self._paused_by_cover:
            self.form.set_paused(False)

    def close(self) -> None:
        self.form.close()

    def _is_for_widgets(self, name: str, says_ready: bool) -> bool:
        """The ready key presses the button that has the focus, and anywhere else says "ready"."""
        nav = nav_of(name)
        if says_ready:
            return nav is Nav.ACCEPT and isinstance(self.root.focused, Button)
        return nav is not None
