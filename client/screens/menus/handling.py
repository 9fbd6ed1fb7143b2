"""The Handling page: every handling value, beside a live well to try it in."""

from functools import partial
from typing import cast

from msgspec import inspect
from msgspec.structs import asdict

from client.devices.mapper import Command, Mapper
from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.painter import Painter
from client.play.local import LocalPlay
from client.screens.base import Shell
from client.screens.game.sounds import of_events
from client.screens.menus.action_names import PLAYERS
from client.screens.menus.editing import EditingPage
from client.screens.widgets.controls import Button, Choice, Slider
from client.screens.widgets.groups import Form
from client.screens.widgets.screen import soonest
from client.storage.bindings import State
from shared import clock
from shared.engine.keys import Action
from shared.engine.rules import Handling
from shared.engine.setup import Player, Setup
from shared.rulesets import DEFAULT_RULES, load_rules

_WELL_SHARE = 0.44
# Each value's name, its meaning, and the word for 0 where that is special.
_VALUES = {
    "das_ms": ("DAS", "The wait before a held direction repeats.", ""),
    "arr_ms": ("ARR", "The time between repeats. Instant goes straight to the wall.", "instant"),
    "soft_drop_ms": (
        "Soft drop",
        "The time for a row. Instant goes straight to the floor.",
        "instant",
    ),
    "das_cut_ms": ("DAS cut", "A pause in the repeats after a turn or a new piece.", "off"),
    "drop_guard_ms": (
        "Drop guard",
        "Hard drop is ignored this long after a piece locks by itself.",
        "off",
    ),
}
_RANGES = {
    field.name: range(field.type.ge or 0, (field.type.le or 0) + 1)
    for field in cast(inspect.StructType, inspect.type_info(Handling)).fields
    if isinstance(field.type, inspect.IntType)
}


class HandlingPage(EditingPage):
    """While the player tries the well, keys go to it; the mouse still moves the sliders."""

    width = 1080

    def __init__(self, shell: Shell) -> None:
        self._form = Form([])
        super().__init__(shell, "Handling", self._form)
        hint = "Each hot-seat player has their own handling."
        self._player = Choice("For", PLAYERS, "player", lambda _: self._show(), hint)
        self._try = Button("", self._switch, color=theme.ACCENT)
        self._painter = Painter(shell.store)
        self._mapper: Mapper | None = None
        self._deals = 0
        self._show()

    def change(self, changes: dict[str, object]) -> None:
        super().change(changes)
        self._new_well()

    def update(self, now_ms: float) -> float | None:
        events, wake_ms = [], None
        if self._mapper:
            events = self._play.advance(int(now_ms))
            if (wake_at := self._play.wake_at()) is None:  # Topped out.
                self._deals += 1
                self._new_well()
                events, wake_at = [], int(now_ms)
            wake_ms = wake_at - now_ms
        for sound in of_events(events, (0,)):
            self.shell.speaker.play(sound)
        for slider, hint in self._hints.items():  # Other games give these in frames.
            slider.hint = f"{hint}\nThis is {slider.value * 0.06:.1f} frames, at 60 a second."
        effects_ms = self._painter.update(self._play.view(), events, now_ms)
        return soonest(super().update(now_ms), wake_ms, effects_ms if self._mapper else None)

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        width = rect.width * _WELL_SHARE
        well = Rect(rect.right - width, rect.y - 60, width, rect.height + 60)
        self._form.draw(canvas, rect._replace(width=rect.width - width - 16), True)
        self._painter.draw(canvas, well, self._play.view())

    def on_input(self, name: str, pressed: bool) -> None:
        if self._mapper is None:
            super().on_input(name, pressed)
            return
        for seat, action, is_down in self._mapper.feed(name, pressed):
            if isinstance(action, Action):
                if seat == self._seat:
                    self._play.key(0, action, is_down, clock.now_ms())
            elif is_down and action in (Command.MENU, Command.READY, Command.PAUSE):
                self._switch()

    def on_input_lost(self) -> None:
        if self._mapper:
            self._switch()

    @property
    def _seat(self) -> int:
        return int(self._player.value == "hot_seat_right")

    def _show(self) -> None:
        self._hints: dict[Slider, str] = {}
        for name, (label, hint, zero) in _VALUES.items():
            slider = Slider(label, _RANGES[name], 0, show=partial(_spell, zero))
            slider.label_share = 0.3
            self._hints[self.tied(f"{self._player.value}.handling.{name}", slider)] = hint
        reset = Button("Restore the defaults", self._restore_defaults)
        self._form.children = [self._try, self._player, *self._hints, reset]
        self._set_trying(False)

    def _switch(self) -> None:
        self._form.focus(self._try)
        self._set_trying(self._mapper is None)

    def _set_trying(self, trying: bool) -> None:
        state = State.VERSUS if self._player.value == "player" else State.HOT_SEAT
        self._mapper = Mapper(self.shell.store.settings, state) if trying else None
        self._try.label = "Stop trying" if trying else "Try it"
        self._try.hint = (
            "Your keys now play the well. The mouse still moves the sliders."
            if trying
            else "Play in the well with these values."
        )
        self.keys = (("Esc", "Back", "Stop trying"),) if trying else EditingPage.keys
        self._new_well()

    def _restore_defaults(self) -> None:
        defaults = asdict(Handling())
        self.change({f"{self._player.value}.handling.{name}": ms for name, ms in defaults.items()})

    def _new_well(self) -> None:
        player = Player(handling=self.shell.store.settings.get(f"{self._player.value}.handling"))
        # Marathon, because the drop guard shows only where pieces fall by themselves.
        setup = Setup(load_rules(DEFAULT_RULES), "marathon", self._deals, (player,), countdown_ms=1)
        now_ms = clock.now_ms()
        self._play = LocalPlay("handling", setup, now_ms - setup.countdown_ms)
        self._play.advance(now_ms)
        self._painter.reset()


def _spell(zero: str, ms: int) -> str:
    return f"{ms} ms" if ms else zero
