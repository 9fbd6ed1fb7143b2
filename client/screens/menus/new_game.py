"""The pages that set up a game on this machine: hosted, hot-seat, against the CPU and solo."""

from collections.abc import Callable, Sequence
from functools import partial

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.plan import CPU_LEVELS, DEFAULT_CPU_LEVEL, GamePlan, Host, HotSeat, Solo, VersusCpu
from client.screens.base import Shell
from client.screens.menus import terms
from client.screens.menus.showcase import ASIDE_PAGE_WIDTH, draw_sample, split_aside
from client.screens.widgets.controls import Button, Slider, Toggle
from client.screens.widgets.groups import Form
from client.screens.widgets.page import Page
from client.screens.widgets.text_field import TextField
from client.screens.widgets.widget import Widget
from shared.engine.rules import Rules
from shared.engine.setup import SoloMode

_START_HEIGHT = 60


class _NewGamePage(Page):
    """A form beside a picture of the chosen rules. It opens on the button that starts the game."""

    width = ASIDE_PAGE_WIDTH

    def __init__(self, shell: Shell, title: str) -> None:
        self._rules = terms.RulesChoice(shell.data_dir)
        super().__init__(shell, title, Form(self._rows()))

    def _rows(self) -> Sequence[Widget]:
        raise NotImplementedError

    def _start_button(self, label: str, hint: str, plan: Callable[[Rules], GamePlan]) -> Button:
        button = Button(label, partial(self._start, plan), hint, color=theme.ACCENT)
        button.height = _START_HEIGHT
        return button

    def _start(self, plan: Callable[[Rules], GamePlan]) -> None:
        if self._rules.rules is None:
            self.shell.toast(self._rules.hint, error=True)
        else:
            terms.start(self.shell, plan(self._rules.rules))

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        form, aside = split_aside(rect)
        self.root.draw(canvas, form, True)
        if self._rules.rules is None:
            canvas.paragraph(self._rules.hint, aside, 17, theme.DANGER)
        else:
            draw_sample(canvas, aside, self._rules.rules, self.shell.store.settings)


class HostPage(_NewGamePage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Host a game")

    def _rows(self) -> Sequence[Widget]:
        first_to, handicap = terms.first_to_choice(), terms.handicap_slider()
        password = TextField(
            "Password", hint="Whoever joins must give it.", placeholder="none", secret=True
        )
        lan = Toggle(
            "Announce on this network",
            False,
            hint="Lets players on the same network find your game without its address.",
        )
        start = self._start_button(
            "Start hosting",
            "Runs a server on this computer until you leave, and shows the address to share.",
            lambda _: Host(
                self._rules.value, first_to.value, handicap.value, password.value, lan.value
            ),
        )
        return [start, self._rules, first_to, handicap, password, lan]


class HotSeatPage(_NewGamePage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Hot-seat")

    def _rows(self) -> Sequence[Widget]:
        first_to = terms.first_to_choice()
        left, right = (
            terms.handicap_slider("Left's attack"),
            terms.handicap_slider("Right's attack"),
        )
        start = self._start_button(
            "Play",
            "Two players on one keyboard, or with a gamepad each.",
            lambda rules: HotSeat(rules, first_to.value, (left.value, right.value)),
        )
        return [start, self._rules, first_to, left, right]


class CpuPage(_NewGamePage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Versus CPU")

    def _rows(self) -> Sequence[Widget]:
        hint = "From a beginner who makes mistakes, at 1, to an expert at four pieces a second."
        level = Slider("CPU level", CPU_LEVELS, DEFAULT_CPU_LEVEL, hint=hint)
        first_to = terms.first_to_choice()
        mine, its = terms.handicap_slider(), terms.handicap_slider("CPU's attack")
        start = self._start_button(
            "Play",
            "A match against the computer. It presses keys under the same rules as you.",
            lambda rules: VersusCpu(rules, level.value, first_to.value, (mine.value, its.value)),
        )
        return [start, level, self._rules, first_to, mine, its]


class SoloPage(_NewGamePage):
    def __init__(self, shell: Shell) -> None:
        hints: dict[SoloMode, str] = {
            "marathon": "Score what you can as the levels rise.",
            "sprint": "Clear the lines as fast as you can, timed to the millisecond.",
            "ultra": "Score what you can before the time runs out.",
            "practice": "No gravity unless you want it. Undo, add garbage, and ask the CPU.",
        }
        self._modes = {
            mode: Button(mode.title(), partial(self._start, partial(Solo, mode=mode)), hint)
            for mode, hint in hints.items()
        }
        super().__init__(shell, "Solo")

    def _rows(self) -> Sequence[Widget]:
        for button in self._modes.values():
            button.height, button.detail = _START_HEIGHT, ""
        return [*self._modes.values(), self._rules]

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        if self._rules.rules:
            goals, modes = self._rules.rules.solo, self._modes
            lines = goals.marathon_lines
            modes["marathon"].detail = f"{lines} lines" if lines else "endless"
            modes["sprint"].detail = f"{goals.sprint_lines} lines"
            modes["ultra"].detail = "{}:{:02}".format(*divmod(goals.ultra_ms // 1000, 60))
        super().draw_content(canvas, rect)
