"""The one interface to a game in play, and all that drawing sees of it."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

from shared.engine.events import Event
from shared.engine.match import Standing
from shared.engine.round import Outcome, Tape
from shared.engine.setup import Setup
from shared.engine.well import Well


class Pause(Struct, frozen=True):
    """Why the match stands still."""

    reason: Literal["asked", "waiting", "resuming"]
    missing: tuple[int, ...] = ()  # The seats that it is waiting for.
    ms_left: int | None = None  # Until a forfeit, or until play goes on.


class View(Struct, frozen=True):
    """One moment of a match. The wells may be read until the next call on the game."""

    match_id: str
    setup: Setup
    round_number: int
    wells: Sequence[Well]  # By seat. Each has its own tick; the countdown runs from tick 0.
    left_seat: int = 0
    outcome: Outcome | None = None  # Of this round.
    standing: Standing = Standing()
    tapes: Sequence[Tape] = ()  # The finished rounds.
    pause: Pause | None = None


class Play(Protocol):
    def key(self, seat: int, action: int, pressed: bool, now_ms: int) -> None:
        """Play a key at once. The next `view` shows it, and the next `advance` reports it."""

    def advance(self, now_ms: int) -> list[tuple[int, Event]]:
        """Play on to now. Return each (seat, event) since the last call, once only."""

    def view(self) -> View | None:
        """Return the latest match, or None if there has been none yet."""

    def wake_at(self) -> int | None:
        """Return when a well next changes with no key and no message, if it ever does."""

    def toggle_pause(self, now_ms: int) -> None:
        """Pause or resume. Online, ask for that, agree to it, or take the request back."""
