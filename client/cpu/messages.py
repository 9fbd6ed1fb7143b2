"""The Tetris Bot Protocol's messages, one JSON object a line, with this game's extra fields."""

from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from client.cpu.levels import TOP_LEVEL
from shared.engine.rules import Rules

MAX_LINE_BYTES = 256_000
# In `info`, a bot says with this that it reads the extra fields.
RULE_SET_FEATURE = "rule_set"

Orientation = Literal["north", "east", "south", "west"]
Spin = Literal["none", "mini", "full"]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Coordinate = Annotated[int, Meta(ge=-100, le=100)]


class BotError(Exception):
    """The other side broke the protocol. The text names the cause."""


class Location(Struct, frozen=True):
    type: str
    orientation: Orientation
    x: Coordinate
    y: Coordinate


class Move(Struct, frozen=True):
    location: Location
    spin: Spin = "none"


class Message(Struct, omit_defaults=True):
    """Fields and types that are not known are ignored, as the protocol asks."""


class UseRules(Message, tag="rules"):
    randomizer: Any = None
    rule_set: str | Rules | None = None
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = TOP_LEVEL
    seed: int | None = None
    beam: Annotated[int, Meta(ge=1, le=1000)] | None = None


class Start(Message, tag="start"):
    hold: str | None
    queue: list[str]
    combo: Count
    back_to_back: bool
    board: list[list[str | None]]
    randomizer: Any = None
    incoming: Count = 0
    chain: Count = 0
    heavy: bool = False


class NewPiece(Message, tag="new_piece"):
    piece: str
    incoming: Count | None = None


class Suggest(Message, tag="suggest"):
    pass


class PlayMove(Message, tag="play"):
    move: Move


class Stop(Message, tag="stop"):
    pass


class Quit(Message, tag="quit"):
    pass


class Info(Message, tag="info", omit_defaults=False):
    name: str = ""
    version: str = ""
    author: str = ""
    features: list[Any] = []


class Ready(Message, tag="ready"):
    pass


class Refusal(Message, tag="error"):
    reason: str = ""


class Suggestion(Message, tag="suggestion"):
    moves: list[Move]
    move_info: Any = None


ToBot = UseRules | Start | NewPiece | Suggest | PlayMove | Stop | Quit
FromBot = Info | Ready | Refusal | Suggestion


class _Envelope(Struct):
    type: str


class BadMessageError(BotError):
    def __init__(self, text: str, tag: str = "") -> None:
        super().__init__(text)
        self.tag = tag


def encode(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def decode(line: bytes, expected: Any) -> Message | None:
    """Read a line as one of `ToBot` or `FromBot`. Return None if it is blank or of another type."""
    if len(line) > MAX_LINE_BYTES:
        raise BadMessageError(f"a line of over {MAX_LINE_BYTES} bytes")
    if not line.strip():
        return None
    tag = ""
    try:
        tag = msgspec.json.decode(line, type=_Envelope).type
        kinds = [kind for kind in get_args(expected) if kind.__struct_config__.tag == tag]
        return msgspec.json.decode(line, type=kinds[0]) if kinds else None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        what = f"a bad `{tag[:20]}` message" if tag else "a line that is no message"
        raise BadMessageError(f"{what} ({str(error)[:200]})", tag) from error
