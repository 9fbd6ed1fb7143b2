"""What the pages that change settings share: each change applies at once and is saved soon."""

from typing import Any, TypeVar

from client.screens.base import Shell
from client.screens.widgets.controls import Field
from client.screens.widgets.page import Page
from client.screens.widgets.screen import soonest
from client.screens.widgets.widget import Widget
from client.storage.settings import SettingsError

# A dragged slider is saved once, not at every step.
SAVE_AFTER_MS = 400

F = TypeVar("F", bound=Field[Any])


def save(shell: Shell) -> None:
    """Save the settings, and tell the player if that fails."""
    try:
        shell.store.save()
    except SettingsError as error:
        shell.toast(str(error), error=True)


class EditingPage(Page):
    def __init__(self, shell: Shell, title: str, root: Widget) -> None:
        super().__init__(shell, title, root)
        self._fields: dict[str, Field[Any]] = {}
        self._changed = False
        self._save_at_ms: float | None = None

    def tied(self, key: str, field: F) -> F:
        """Make `field` show and change the setting `key`."""
        self._fields[key] = field
        field.value = self.shell.store.settings.get(key)
        field.on_change = lambda value: self.change({key: value})
        return field

    def change(self, changes: dict[str, object]) -> None:
        self.shell.store.update(changes)
        self.shell.apply_settings()
        self._changed = True

    def update(self, now_ms: float) -> float | None:
        for key, field in self._fields.items():  # F11 and other clients change settings too.
            field.value = self.shell.store.settings.get(key)
        if self._changed:
            self._changed, self._save_at_ms = False, now_ms + SAVE_AFTER_MS
        elif self._save_at_ms is not None and now_ms >= self._save_at_ms:
            self._save_at_ms = None
            save(self.shell)
        save_in_ms = None if self._save_at_ms is None else self._save_at_ms - now_ms
        return soonest(super().update(now_ms), save_in_ms)

    def close(self) -> None:
        save(self.shell)
