"""The Controls page, where an action is bound by pressing a key or a button."""

from collections.abc import Callable
from functools import partial

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.base import Shell
from client.screens.menus.action_names import TABLES, action_name, inputs_by_action
from client.screens.menus.editing import EditingPage
from client.screens.widgets.controls import Button, Choice
from client.screens.widgets.dialog import Dialog, answer, confirm
from client.screens.widgets.groups import Form, Row
from client.screens.widgets.navigation import Nav
from client.screens.widgets.widget import NOTE_SIZE, PADDING, Widget, draw_plate
from client.storage import input_names
from client.storage.settings import Binding, Settings

# With only a gamepad there is no Esc, and any button would be bound.
CAPTURE_MS = 6000

_LABEL_WIDTH = 220
_MIN_SLOTS = 5
_ROW_HEIGHT = 44


class Capture(Dialog):
    """Waits for one press. Its buttons are for the mouse, as every key has another meaning."""

    def __init__(
        self, shell: Shell, title: str, buttons: list[Widget], take: Callable[[str], None]
    ) -> None:
        message = "Press a key or a gamepad button.\nEsc or a short wait cancels."
        super().__init__(shell, title, [Row([Button("Cancel", shell.pop), *buttons])], message)
        self._take = take
        self._until_ms: float | None = None

    def update(self, now_ms: float) -> float | None:
        self._until_ms = self._until_ms or now_ms + CAPTURE_MS
        if now_ms >= self._until_ms:
            self.shell.pop()
        return max(0, self._until_ms - now_ms)

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed:
            self.shell.pop()
            if name != "ESCAPE":
                self._take(name)


class _Chip(Button):
    """One bound input or, with no `erase`, the place to add one."""

    def __init__(
        self, label: str, bind: Callable[[], None], erase: Callable[[], None] | None
    ) -> None:
        hint = "Select to replace this one." if erase else "Select to add another key or button."
        super().__init__(label, bind, hint)
        self._erase = erase

    def paint(self, canvas: Canvas, focused: bool) -> None:
        rect = self.rect.inset(0, 5)
        if focused:
            draw_plate(canvas, rect, True)
        elif self._erase:
            canvas.rect(rect, theme.RAISED, theme.RADIUS)
        color, room = theme.TEXT if self._erase or focused else theme.MUTED, rect.width - 8
        size = NOTE_SIZE if canvas.measure(self.label, NOTE_SIZE) <= room else theme.SMALL
        canvas.text(
            self.label, rect.center_x, rect.center_y, size, color, align="center", max_width=room
        )

    def navigate(self, nav: Nav) -> bool:
        if nav is Nav.ERASE and self._erase:
            self._erase()
            return True
        return super().navigate(nav)


class _ActionRow(Row):
    height = _ROW_HEIGHT

    def paint(self, canvas: Canvas, focused: bool) -> None:
        x, y, width, height = self.rect
        canvas.rect(self.rect, theme.PANEL, theme.RADIUS)
        color = theme.TEXT if len(self.children) > 1 else theme.WARNING
        canvas.text(
            self.label,
            x + PADDING,
            self.rect.center_y,
            color=color,
            max_width=_LABEL_WIDTH - PADDING,
        )
        slots = Rect(x + _LABEL_WIDTH, y, width - _LABEL_WIDTH - 6, height)
        self.draw_children(canvas, slots.columns(max(_MIN_SLOTS, len(self.children)), 6), focused)


class ControlsPage(EditingPage):
    width = 980
    keys = (("Enter", "A", "Bind"), ("Del", "X", "Remove"), ("Esc", "B", "Back"))

    def __init__(self, shell: Shell) -> None:
        hint = "Left and Right choose a player, or another set of commands."
        self._table = Choice("Keys for", TABLES, next(iter(TABLES)), lambda _: self._show(), hint)
        self._table.label_share = 0.6
        self._form = Form([])
        self._rows: dict[str, _ActionRow] = {}
        super().__init__(shell, "Controls", self._form)
        self._show()

    def _show(self) -> None:
        table, rows = self._table.value, []
        for action, names in inputs_by_action(self.shell.store.settings, table).items():
            key = f"{table}.{action}"
            row = self._rows.setdefault(key, _ActionRow([]))  # Kept, so that its focus stays.
            row.label = action_name(action)
            row.children = [
                *(
                    _Chip(
                        input_names.label(name),
                        partial(self._capture, key, name),
                        partial(self._erase, key, name),
                    )
                    for name in names
                ),
                _Chip("+ Add", partial(self._capture, key, None), None),
            ]
            rows.append(row)
        reset = Button("Restore the defaults", self._confirm_reset, f"For {TABLES[table]}.")
        self._form.children = [self._table, *rows, reset]

    def _capture(self, key: str, old: str | None) -> None:
        buttons: list[Widget] = []
        if old:
            buttons.append(Button("Remove", answer(self.shell, partial(self._erase, key, old))))
        title = action_name(key.rpartition(".")[2])
        self.shell.push(Capture(self.shell, title, buttons, partial(self._bind, key, old)))

    def _bind(self, key: str, old: str | None, name: str) -> None:
        if not key.startswith("hot_seat"):  # Only two players need telling apart.
            name = input_names.on_any_pad(name)
        names = self.shell.store.settings.get(key)
        new = [name if each == old else each for each in names] if old else [*names, name]
        self._assign({key: tuple(dict.fromkeys(new))})

    def _erase(self, key: str, name: str) -> None:
        self._assign(
            {key: tuple(each for each in self.shell.store.settings.get(key) if each != name)}
        )

    def _confirm_reset(self) -> None:
        table = self._table.value
        defaults = inputs_by_action(Settings(), table)
        restore = partial(
            self._assign, {f"{table}.{action}": names for action, names in defaults.items()}
        )
        confirm(
            self.shell,
            "Restore the defaults?",
            f"This replaces the keys for {TABLES[table]}.",
            "Restore",
            restore,
        )

    def _assign(self, changes: dict[str, tuple[str, ...]]) -> None:
        """Make `changes`; if another action has one of the inputs, name it and ask first."""
        settings = self.shell.store.settings
        rivals = [
            rival
            for key, names in changes.items()
            for name in names
            for rival in settings.rivals(key, name)
            if rival.key not in changes
        ]
        if not rivals:
            self.change({**changes})
            self._show()
            return
        for rival in rivals:
            kept = changes.get(rival.key, settings.get(rival.key))
            changes[rival.key] = tuple(name for name in kept if name != rival.input)
        self.shell.speaker.play("menu_refuse")
        message = "\n".join(dict.fromkeys(map(_taken, rivals)))
        confirm(
            self.shell, "Already in use", message, "Move it here", partial(self._assign, changes)
        )


def _taken(rival: Binding) -> str:
    name, action = input_names.label(rival.input), action_name(rival.action)
    return f"{name} is bound to {action} ({TABLES[rival.table]})."
