"""What an online player sees around the match: the link, the room and who is in it."""

from typing import Literal

from msgspec import Struct

from shared.protocol.messages import Room

LinkState = Literal["connecting", "connected", "reconnecting", "closed"]


class RoomView(Struct, frozen=True):
    link: LinkState
    problem: str = ""  # Once closed: the cause, and what to try.
    room: Room | None = None
    seat: int | None = None  # None for a spectator.
    ping_ms: int | None = None
    retry_ms_left: int | None = None  # While reconnecting.
    pause_askers: tuple[int, ...] = ()  # Seats that have asked to pause, or to end a pause.
