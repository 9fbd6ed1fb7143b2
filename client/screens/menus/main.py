"""The first screen."""

from functools import partial
from pkgutil import resolve_name

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.base import Shell
from client.screens.menus.showcase import draw_sample, draw_title
from client.screens.widgets.controls import Button
from client.screens.widgets.dialog import confirm
from client.screens.widgets.groups import Form, Row
from client.screens.widgets.page import draw_keycap
from client.screens.widgets.screen import WidgetScreen
from client.screens.widgets.widget import NOTE_SIZE
from shared.rulesets import DEFAULT_RULES, load_rules

_COLUMN_WIDTH = 416
_HEIGHT = 620
_TITLE_HEIGHT = 168
_WELL_GAP = 40
_MAX_WELL_HEIGHT = 552

# A label, its page under `client.screens`, and a hint. The first frame waits for no page's import.
_HELP = "menus.help:HelpScreen"
_GAMES = (
    ("Host a game", "menus.new_game:HostPage", "Invite a friend to play on your own server."),
    ("Join a game", "menus.join:JoinPage", "Play or watch on a friend's server."),
    ("Hot-seat", "menus.new_game:HotSeatPage", "Two players on this computer."),
    ("Versus CPU", "menus.new_game:CpuPage", "Ten levels, from a first match to expert sparring."),
    ("Solo", "menus.new_game:SoloPage", "Marathon, sprint, ultra and practice."),
)
_PAST = (
    ("Replays", "review.replays:ReplayList", "Watch any game again, or play on from it."),
    ("Records", "review.records:RecordsScreen", "Personal bests, match history and progress."),
)
_OTHER = (
    ("Settings", "menus.settings:SettingsPage", "Your name, controls, handling, sound and access."),
    ("Help", _HELP, "The keys, and how to win."),
)


class MainMenu(WidgetScreen):
    """The keys 1 to 5 open the five ways to play, so that any game is two presses away."""

    def __init__(self, shell: Shell) -> None:
        self._games = [self._button(*page) for page in _GAMES]
        past = [self._button(*page) for page in _PAST]
        other = [*(self._button(*page) for page in _OTHER), Button("Quit", shell.quit)]
        self._form = Form([*self._games, Row(past), Row(other)])
        super().__init__(shell, self._form)

    def draw(self, canvas: Canvas) -> None:
        rules, settings = load_rules(DEFAULT_RULES), self.shell.store.settings
        column = canvas.bounds.centered(_COLUMN_WIDTH, _HEIGHT)
        draw_title(canvas, column, rules)
        menu = Rect(column.x, column.y + _TITLE_HEIGHT, column.width, self._form.full_height)
        self._form.draw(canvas, menu, True)
        for number, button in enumerate(self._games, 1):
            draw_keycap(canvas, str(number), button.rect.x + 12, button.rect.center_y)
        hint = Rect(column.x, menu.bottom + 14, column.width, 48)
        canvas.paragraph(self._form.focused.hint, hint, NOTE_SIZE, theme.MUTED, align="center")
        self._draw_status(
            canvas, Rect(theme.MARGIN, column.bottom - 6, canvas.width - 2 * theme.MARGIN, 48)
        )
        width = min(column.x - _WELL_GAP - 12, _MAX_WELL_HEIGHT * 0.55)
        height = width / 0.55
        for seat, x in enumerate((column.x - _WELL_GAP - width, column.right + _WELL_GAP)):
            draw_sample(canvas, Rect(x, menu.bottom - height, width, height), rules, settings, seat)

    def on_input(self, name: str, pressed: bool) -> None:
        numbered = {str(number): button for number, button in enumerate(self._games, 1)}
        if pressed and name in numbered:
            self._form.focus(numbered[name])
            super().on_input("ENTER", True)
        elif pressed and name == "F1":
            self._open(_HELP)
        else:
            super().on_input(name, pressed)

    def back(self) -> None:
        confirm(self.shell, "Quit the game?", "", "Quit", self.shell.quit)

    def _button(self, label: str, page: str, hint: str) -> Button:
        return Button(label, partial(self._open, page), hint)

    def _open(self, page: str) -> None:
        self.shell.push(resolve_name(f"client.screens.{page}")(self.shell))

    def _draw_status(self, canvas: Canvas, rect: Rect) -> None:
        if problem := self.shell.store.problem:
            text = f"Running on default settings. {problem}"
            canvas.paragraph(text, rect, theme.SMALL, theme.WARNING, align="center")
