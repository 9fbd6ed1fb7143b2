"""A card over another screen: a short menu, or a question."""

from collections.abc import Callable, Sequence

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.base import Shell
from client.screens.widgets.controls import Button
from client.screens.widgets.groups import Form, Row
from client.screens.widgets.screen import WidgetScreen
from client.screens.widgets.widget import Widget

_PADDING = 28
_TITLE_HEIGHT = 56
_MAX_MESSAGE_LINES = 8
_LINE_HEIGHT = theme.BODY * 1.4


class Dialog(WidgetScreen):
    """Esc closes it. Its buttons close it only if they call `shell.pop` or come from `answer`."""

    overlay = True
    width = 520

    def __init__(
        self, shell: Shell, title: str, widgets: Sequence[Widget], message: str = ""
    ) -> None:
        self.form = Form(widgets)
        super().__init__(shell, self.form)
        self.title = title
        self.message = message

    def draw(self, canvas: Canvas) -> None:
        width = self.width - 2 * _PADDING
        lines = min(len(canvas.wrap(self.message, width)), _MAX_MESSAGE_LINES)
        text_height = lines * _LINE_HEIGHT + 20 if self.message else 0
        above = _TITLE_HEIGHT + text_height
        height = min(above + self.form.full_height + 2 * _PADDING, canvas.height - 2 * theme.MARGIN)
        card = canvas.bounds.centered(self.width, height)
        canvas.panel(card, theme.BACKGROUND)
        x, y, _, inner_height = card.inset(_PADDING)
        canvas.text(
            self.title,
            card.center_x,
            y + 16,
            theme.HEADING,
            align="center",
            bold=True,
            max_width=width,
        )
        text = Rect(x, y + _TITLE_HEIGHT - 4, width, text_height)
        canvas.paragraph(self.message, text, color=theme.MUTED, align="center")
        self.form.draw(canvas, Rect(x, y + above, width, inner_height - above), True)


def answer(shell: Shell, action: Callable[[], object]) -> Callable[[], None]:
    """A button's action that closes the dialog and then does `action`."""

    def close_and_act() -> None:
        shell.pop()
        action()

    return close_and_act


def confirm(
    shell: Shell, title: str, message: str, verb: str, action: Callable[[], object]
) -> None:
    """Ask before `action`. The focus starts on Cancel, so a stray press loses nothing."""
    buttons = [Button("Cancel", shell.pop), Button(verb, answer(shell, action), color=theme.DANGER)]
    shell.push(Dialog(shell, title, [Row(buttons)], message))
