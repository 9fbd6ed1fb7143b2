"""Every message, with the type and range of each field. Each travels as a tagged msgpack array."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from shared.engine.events import Locked
from shared.engine.round import Outcome, Seat, Tick
from shared.engine.rules import Handling, Name
from shared.engine.setup import FirstTo, HandicapPercent, PlayerName, Setup
from shared.protocol.delta import Patch
from shared.protocol.limits import MAX_LISTED_MATCHES, MAX_ROOM_CODE_CHARACTERS, MAX_TOKENS

Number = Annotated[int, Meta(ge=0, lt=2**32)]
Milliseconds = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Secret = Annotated[bytes, Meta(max_length=32)]
RoomCode = Annotated[str, Meta(max_length=MAX_ROOM_CODE_CHARACTERS)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=2)]


class Message(Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    """A sender may leave off fields at the end that have their default."""


# From a client.


class Report(Message, tag=0):
    """My keys for the next `ticks` after my last report, and my word that there are no others."""

    round_id: Number
    ticks: Tick
    keys: tuple[Number, ...] = ()  # See `reports`.


class Ping(Message, tag=1):
    number: Number


class Hello(Message, tag=2):
    wish: Literal["play", "watch", "rejoin", "list"]
    name: PlayerName = ""
    room: RoomCode = ""
    proof: Secret = b""
    tokens: Annotated[tuple[Secret, ...], Meta(max_length=MAX_TOKENS)] = ()
    rules: Name | None = None
    first_to: FirstTo | None = None
    handicap_percent: HandicapPercent = 100
    bot: bool = False


class Ready(Message, tag=3):
    terms: Number  # The version of the room's terms that I am agreeing to.
    handling: Handling


class ChangeTerms(Message, tag=4):
    rules: Name | None = None
    first_to: FirstTo | None = None
    handicap_percent: HandicapPercent | None = None


class Stopped(Message, tag=5):
    """I stand still at my last report, and `pause` is the latest pause that I have heard of."""

    round_id: Number
    pause: Number


class AskPause(Message, tag=6):
    round_id: Number


class Leave(Message, tag=7):
    pass


ClientMessage = Report | Ping | Hello | Ready | ChangeTerms | Stopped | AskPause | Leave


# From the server.


class Delta(Message, tag=0):
    """Both wells have been played `ticks` further."""

    ticks: Tick
    left: Patch | None = None  # Seat 0.
    right: Patch | None = None
    locks: tuple[tuple[Seat, Locked], ...] = ()


class Pong(Message, tag=1):
    number: Number
    server_ms: Milliseconds


class Challenge(Message, tag=2):
    """The server's first word. Both fields are empty if it has no password."""

    salt: Secret = b""
    nonce: Secret = b""


class Welcome(Message, tag=3):
    server_ms: Milliseconds
    seat: Seat | None  # None for a spectator.
    token: Secret = b""


class Occupant(Struct, array_like=True, frozen=True):
    name: PlayerName
    handicap_percent: HandicapPercent
    ready: bool
    connected: bool


class Room(Message, tag=4):
    code: RoomCode
    terms: Number
    rules: Name
    first_to: FirstTo
    rule_sets: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=32)]
    owner: Seat  # Who may change the rules and first-to.
    seats: tuple[Occupant | None, Occupant | None]
    spectators: Number
    playing: bool


class MatchStart(Message, tag=5):
    match_id: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    setup: Setup
    seat: Seat | None  # Yours in this match. Your seat in the room can change after it.


class RoundStart(Message, tag=6):
    """A round as it stands, for its start, a spectator and a reconnect alike."""

    round_id: Number
    earlier: Annotated[tuple[Outcome, ...], Meta(max_length=200)]  # How the rounds before it ended.
    wells: Delta  # Against blank wells at tick 0.
    pause: Number
    reported: Tick = 0  # The end of your last accepted report,
    unconfirmed: tuple[Number, ...] = ()  # and your accepted keys that `wells` does not yet hold.


class Running(Message, tag=7):
    """The match clock reads the server's clock less `origin_ms`, once that passes `from_tick`."""

    origin_ms: Milliseconds
    from_tick: Tick


class Paused(Message, tag=8):
    pause: Number
    missing: Seats  # None is, in an agreed pause.
    until_ms: Milliseconds  # When the wait ends in a forfeit, or an agreed pause runs out.


class PauseAsked(Message, tag=9):
    seats: Seats


class RoundOver(Message, tag=10):
    outcome: Outcome


class RoundTape(Message, tag=11):
    """A finished round, packed as in a replay file. Sent to the players, just before its end."""

    number: Number
    packed: bytes


class Listed(Struct, array_like=True, frozen=True):
    code: RoomCode
    names: tuple[PlayerName, PlayerName]
    rules: Name
    wins: tuple[Number, Number]
    spectators: Number


class Listing(Message, tag=12):
    matches: Annotated[tuple[Listed, ...], Meta(max_length=MAX_LISTED_MATCHES)]


class Bye(Message, tag=13):
    """The last word on a connection."""

    reason: Annotated[str, Meta(max_length=500)]
    passing: bool = False  # A client that is reconnecting may try again.


ServerMessage = (
    Delta
    | Pong
    | Challenge
    | Welcome
    | Room
    | MatchStart
    | RoundStart
    | Running
    | Paused
    | PauseAsked
    | RoundOver
    | RoundTape
    | Listing
    | Bye
)
