"""Everything that is fixed before a match starts."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from shared.engine.randomizer import colour_of, piece_of
from shared.engine.rules import MAX_KINDS, Count, Handling, Level, Rules
from shared.text import MAX_NAME_CHARACTERS, clean_name

MAX_SEED = 2**63 - 1
MAX_FIRST_TO = 20
MIN_HANDICAP_PERCENT = 10
DEFAULT_FIRST_TO = 2
COUNTDOWN_MS = 3000

SoloMode = Literal["marathon", "sprint", "ultra", "practice"]
Mode = Literal["versus", SoloMode]
FirstTo = Annotated[int, Meta(ge=1, le=MAX_FIRST_TO)]
HandicapPercent = Annotated[int, Meta(ge=MIN_HANDICAP_PERCENT, le=100)]
PlayerName = Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)]
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
_Deal = Annotated[int, Meta(ge=0, le=1023)]
_Row = Annotated[str, Meta(pattern=r"^[0-9a-f]+\Z")]


class Player(Struct, frozen=True, forbid_unknown_fields=True):
    name: PlayerName = ""
    handling: Handling = Handling()
    handicap_percent: HandicapPercent = 100
    bot: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_name(self.name))


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    """A well to start from in place of an empty one."""

    rows: tuple[_Row, ...] = ()  # As `Grid.rows_of` spells them.
    queue: Annotated[tuple[_Deal, ...], Meta(max_length=2000)] = ()  # The first spawns first.
    held: _Deal = 0
    dice: Seed | None = None
    combo: Count = 0
    chain: Count = 0
    incoming: Annotated[tuple[Annotated[int, Meta(ge=1, le=999)], ...], Meta(max_length=99)] = ()


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Rules
    mode: Mode
    seed: Seed
    players: tuple[Player, ...]
    first_to: FirstTo = DEFAULT_FIRST_TO
    level: Level | None = None  # The set's first, unless given.
    countdown_ms: Annotated[int, Meta(ge=1, le=10_000)] = COUNTDOWN_MS
    positions: tuple[Position, ...] = ()  # For the first round, by seat.

    def __post_init__(self) -> None:
        seats = 2 if self.mode == "versus" else 1
        if len(self.players) != seats or len(self.positions) not in (0, seats):
            raise ValueError(f"{self.mode} takes {seats} player(s)")
        levels, well = self.rules.levels, self.rules.well
        if self.level is not None and not levels.first <= self.level <= levels.last:
            raise ValueError(f"the level must be from {levels.first} to {levels.last}")
        for position in self.positions:
            rows, held = position.rows, [position.held] if position.held else []
            if len(rows) > well.height or any(len(row) != well.width for row in rows):
                raise ValueError(f"the position does not fit a {well.width} x {well.height} well")
            for deal in (*position.queue, *held):
                kind, colour = piece_of(deal) // 4, colour_of(deal)
                if kind >= len(self.rules.pieces) or not 0 < colour <= MAX_KINDS:
                    raise ValueError("the position has a piece that these rules lack")
