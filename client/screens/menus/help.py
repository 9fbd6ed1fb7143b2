"""The Help page: the keys as they are bound now, and how a versus game is won."""

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.base import Shell
from client.screens.menus.action_names import TABLES, action_name, inputs_by_action
from client.screens.widgets.controls import Choice
from client.screens.widgets.page import Page, draw_keycap, keycap_width
from client.screens.widgets.widget import NOTE_SIZE, PADDING, ROW_HEIGHT
from client.storage import input_names

_KEY_LINE_HEIGHT = 46
_ACTION_WIDTH = 165

_TOPICS = {
    "Keys": ("player.keys", "game_keys"),
    "Hot-seat keys": ("hot_seat_left.keys", "hot_seat_right.keys"),
    "Solo and practice keys": ("solo_keys", "solo_idle_keys"),
    "Replay keys": ("replay_keys",),
    "How to win": (),
}
_TIPS = {
    "Attack": (
        "Clear two or more lines at once to send garbage. Whoever runs out of room loses the round."
    ),
    "Defend": (
        "The meter beside your well shows garbage on its way. Your own attack cancels it; it "
        "rises when you place a piece and clear nothing."
    ),
    "Spins": (
        "Turn a T into a slot that it could not fall into. A T-spin double sends four lines, as"
        " many as a quad."
    ),
    "Chains": (
        "Clears with one piece after another make a combo. Quads and spins with no other clear "
        "between are back-to-back. Both send more."
    ),
    "The classics": (
        "Plain, Arcade and Stages have no hold, spins or chains, and a piece locks as soon as "
        "it cannot fall."
    ),
    "Play a friend": (
        "One of you picks Host a game and shares the address it shows. The other picks Join a "
        "game and pastes it."
    ),
}


class HelpScreen(Page):
    width = 980
    keys = (("Enter", "A", "Next topic"), ("F11", "", "Full screen"), ("Esc", "B", "Back"))

    def __init__(self, shell: Shell) -> None:
        hint = "Change any key under Settings, Controls."
        self._topic = Choice("Topic", {name: name for name in _TOPICS}, "Keys", hint=hint)
        self._topic.label_share = 0.6
        super().__init__(shell, "Help", self._topic)

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        self._topic.draw(canvas, rect._replace(height=ROW_HEIGHT), True)
        top = rect.y + ROW_HEIGHT + 12
        body = Rect(rect.x, top, rect.width, rect.bottom - top)
        if tables := _TOPICS[self._topic.value]:
            for table, card in zip(tables, body.columns(len(tables), 12), strict=True):
                self._draw_keys(canvas, card, table)
        else:
            _draw_tips(canvas, body)

    def _draw_keys(self, canvas: Canvas, card: Rect, table: str) -> None:
        inner = _draw_card(canvas, card, TABLES[table])
        lines = self._key_lines(table)
        step = min(_KEY_LINE_HEIGHT, inner.height / len(lines))
        for index, (action, names) in enumerate(lines.items()):
            x, y = inner.x + _ACTION_WIDTH, inner.y + (index + 0.5) * step
            canvas.text(action, inner.x, y, NOTE_SIZE, max_width=_ACTION_WIDTH - 8)
            if not names:
                canvas.text("not bound", x, y, theme.SMALL, theme.FAINT)
            for label in map(input_names.label, names):
                if x + keycap_width(canvas, label) > inner.right - 12:
                    canvas.text("…", x, y, theme.SMALL, theme.MUTED)
                    break
                x = draw_keycap(canvas, label, x, y) + 6

    def _key_lines(self, table: str) -> dict[str, list[str]]:
        """Each action's inputs, with buttons only if a gamepad is there or it has no key."""
        lines: dict[str, list[str]] = {}
        for action, names in inputs_by_action(self.shell.store.settings, table).items():
            keys = [name for name in names if not input_names.is_pad(name)]
            shown = [*names] if self.shell.devices.has_gamepad else keys
            title = "Pick the next piece" if action.startswith("pick_") else action_name(action)
            lines.setdefault(title, []).extend(
                ["ESCAPE", *shown] if action in ("menu", "leave") else shown or names
            )
        return lines


def _draw_card(canvas: Canvas, card: Rect, title: str) -> Rect:
    """Draw a titled card, and return the room under its title."""
    canvas.rect(card, theme.PANEL, theme.RADIUS)
    x, y, width, height = card.inset(PADDING, 12)
    canvas.text(title, x, y + 14, color=theme.ACCENT, bold=True, max_width=width)
    return Rect(x, y + 34, width, height - 30)


def _draw_tips(canvas: Canvas, body: Rect) -> None:
    rows = len(_TIPS) // 2
    height = min(170, (body.height - 12 * (rows - 1)) / rows)
    for index, (title, text) in enumerate(_TIPS.items()):
        band = Rect(body.x, body.y + index // 2 * (height + 12), body.width, height)
        inner = _draw_card(canvas, band.columns(2, 12)[index % 2], title)
        canvas.paragraph(text, inner, NOTE_SIZE)
