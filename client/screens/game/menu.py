"""The Esc menu, and leaving a game."""

from client.draw import theme
from client.screens.base import Shell
from client.screens.game.form import GameForm
from client.screens.widgets.controls import Button
from client.screens.widgets.dialog import Dialog, answer, confirm


def show(form: GameForm) -> None:
    shell = form.shell
    buttons = [
        Button("Resume" if form.in_progress else "Back", shell.pop, color=theme.ACCENT),
        *(Button(label, answer(shell, action)) for label, action in form.extras().items()),
        Button("Settings", lambda: _show_settings(shell)),
        Button("Help", lambda: show_help(shell)),
        Button("Leave", answer(shell, lambda: leave(form))),
    ]
    if form.offline:
        buttons.insert(1, Button("Restart", answer(shell, form.restart)))
    goes_on = form.in_progress and not form.offline
    shell.push(
        Dialog(shell, "Menu", buttons, "The match goes on behind this menu." if goes_on else "")
    )


def show_help(shell: Shell) -> None:
    from client.screens.menus.help import HelpScreen  # The menus import this package.

    shell.push(HelpScreen(shell))


def _show_settings(shell: Shell) -> None:
    from client.screens.menus.settings import SettingsPage

    shell.push(SettingsPage(shell))


def leave(form: GameForm) -> None:
    """Close the game's screen, asking first if that would cost anything."""
    if cost := form.cost_of_leaving:
        confirm(form.shell, "Leave the game?", cost, "Leave", form.shell.pop)
    else:
        form.shell.pop()
