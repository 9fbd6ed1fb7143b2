"""What a rule set may say, with the range of every value. Files and the wire both pass here."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_KINDS = 14  # A cell is one hex digit: 0 is empty and f is garbage.
MAX_BOX = 5

Count = Annotated[int, Meta(ge=0, le=100)]
Level = Annotated[int, Meta(ge=0, le=99)]
Points = Annotated[int, Meta(ge=0, le=100_000)]
Percent = Annotated[int, Meta(ge=0, le=1000)]
Delay = Annotated[int, Meta(ge=0, le=60_000)]
Duration = Annotated[int, Meta(ge=100, le=3_600_000)]
Name = Annotated[
    str, Meta(pattern=r"^[\w .+-]{1,32}\Z", description="1 to 32 letters, digits, spaces or .+-")
]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description='a colour like "#20c0ff"')]
Tint = Annotated[
    str, Meta(pattern=r"^(#[0-9a-fA-F]{6}|own)\Z", description='a colour like "#20c0ff", or "own"')
]
Picture = Annotated[
    str,
    Meta(
        pattern=rf"^(?=.*X)[.X]{{1,{MAX_BOX}}}(/[.X]{{1,{MAX_BOX}}}){{0,{MAX_BOX - 1}}}\Z",
        description=f'a picture like ".X./XXX", at most {MAX_BOX} by {MAX_BOX}',
    ),
]
KickStep = Annotated[int, Meta(ge=-3, le=3)]
Kick = Annotated[tuple[KickStep, ...], Meta(min_length=2, max_length=2)]
Kicks = Annotated[tuple[Kick, ...], Meta(max_length=12)]
TurnName = Literal[
    "0>R", "R>0", "R>2", "2>R", "2>L", "L>2", "L>0", "0>L", "0>2", "2>0", "R>L", "L>R"
]
# Tables indexed by lines cleared or by combo. The last entry holds from there on.
AttackTable = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=32)]
ScoreTable = Annotated[tuple[Points, ...], Meta(min_length=1, max_length=32)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a rule file."""


class WellRules(Section, frozen=True):
    width: Annotated[int, Meta(ge=4, le=24)]
    height: Annotated[int, Meta(ge=4, le=60)]
    visible: Annotated[int, Meta(ge=4, le=60)]
    # The top left corner of a new piece's picture.
    spawn_x: Annotated[int, Meta(ge=0, le=23)]
    spawn_y: Annotated[int, Meta(ge=0, le=59)]
    spawn_falls: bool
    lock_out: bool
    # A stack taller than this, after a lock and its clears, loses.
    stack_limit: Annotated[int, Meta(ge=1, le=60)]

    def __post_init__(self) -> None:
        if self.visible > self.height:
            raise ValueError(f"visible is {self.visible}, but must be at most the height")


class PieceRules(Section, frozen=True):
    turns: Annotated[tuple[Picture, ...], Meta(min_length=4, max_length=4)]  # 0, R, 2, L
    weight: Count = 1
    kicks: Name = "none"
    corner_spins: bool = False


class Dealing(Section, frozen=True):
    randomizer: Literal["bag", "independent"]
    random_turn: bool
    random_colour: bool
    previews: Annotated[int, Meta(ge=0, le=6)]
    hold: bool


class Movement(Section, frozen=True):
    anticlockwise_only: bool
    immobile_spins: bool
    lock_ms: Delay  # At 0, a piece locks when a step down fails.
    lock_resets: Count
    down_delay_ms: Delay
    down_repeat_ms: Delay  # At 0, the player's own soft drop applies.
    down_needs_fresh_press: bool


class Levels(Section, frozen=True):
    first: Level
    last: Level
    every_lines: Points
    every_points: Points
    restart: bool
    fall_ms: Annotated[tuple[Delay, ...], Meta(min_length=1, max_length=100)]

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise ValueError(f"last is {self.last}, but must be at least first")


class Score(Section, frozen=True):
    lines: ScoreTable
    mini: ScoreTable
    spin: ScoreTable
    back_to_back_percent: Percent
    combo: Points
    perfect_clear: Points
    times_level: bool
    soft_drop: Count
    hard_drop: Count


class Attack(Section, frozen=True):
    lines: AttackTable
    mini: AttackTable
    spin: AttackTable
    back_to_back: Count
    combo_adds: AttackTable
    combo_percent: Percent
    combo_least: AttackTable
    perfect_clear: Count
    perfect_clear_adds: bool
    garbage_clear: Count
    surge_from: Count  # At 0, ending a back-to-back chain sends nothing.


class Ramp(Section, frozen=True):
    """A value that grows by `step` at `from_ms`, and again after each `every_ms`."""

    start: Points
    step: Points
    from_ms: Duration
    every_ms: Duration

    def steps_by(self, played_ms: int) -> int:
        return max(0, (played_ms - self.from_ms) // self.every_ms + 1)

    def at(self, played_ms: int) -> int:
        return self.start + self.step * self.steps_by(played_ms)

    def next_step(self, played_ms: int) -> int:
        return self.from_ms + self.every_ms * self.steps_by(played_ms)


class Versus(Section, frozen=True):
    garbage_rows_per_lock: Annotated[int, Meta(ge=1, le=60)]
    attack_per_mille: Ramp
    # Each of these two is off when it starts at 0, and the set's own levels apply.
    level: Ramp
    rows_per_1000_s: Ramp


class Solo(Section, frozen=True):
    marathon_lines: Points  # At 0, endless.
    sprint_lines: Annotated[int, Meta(ge=1, le=1000)]
    ultra_ms: Duration
    pick_pieces: bool


class Look(Section, frozen=True):
    cells: Literal["glossy", "flat", "bevelled"]
    well: Colour
    grid: Colour
    preview_well: Colour
    palette: Annotated[tuple[Colour, ...], Meta(min_length=1, max_length=MAX_KINDS)]
    garbage: Colour
    falling: Tint
    settled: Tint
    preview: Tint
    ghost: bool
    show_hidden: bool
    flourishes: bool  # Lock flashes, drop trails and call-outs.
    clear_effect: Literal["none", "burst", "flash", "collapse"]
    clear_row_ms: Annotated[int, Meta(ge=1, le=1000)]
    loss_effect: Literal["none", "fade", "fill_and_wipe"]
    fill_row_ms: Annotated[int, Meta(ge=1, le=1000)]
    wipe_row_ms: Annotated[int, Meta(ge=1, le=1000)]


class Rules(Section, frozen=True):
    name: Name
    well: WellRules
    pieces: Annotated[dict[Name, PieceRules], Meta(min_length=1, max_length=MAX_KINDS)]
    kicks: Annotated[dict[Name, dict[TurnName, Kicks]], Meta(max_length=MAX_KINDS)]
    dealing: Dealing
    movement: Movement
    levels: Levels
    score: Score
    attack: Attack
    versus: Versus
    solo: Solo
    look: Look

    def __post_init__(self) -> None:
        if not any(piece.weight for piece in self.pieces.values()):
            raise ValueError("pieces: at least one weight must be above 0")
        for name, piece in self.pieces.items():
            if piece.kicks != "none" and piece.kicks not in self.kicks:
                known = ", ".join(["none", *self.kicks])
                raise ValueError(
                    f"pieces.{name}.kicks is {piece.kicks}, but must be one of {known}"
                )
            cells = [cell for picture in piece.turns for cell in cells_of(picture)]
            widest, lowest = max(x for x, _ in cells), -min(y for _, y in cells)
            well = self.well
            if well.spawn_x + widest >= well.width or not lowest <= well.spawn_y < well.height:
                raise ValueError(
                    f"piece {name} must spawn inside the well: well.spawn_x may be at most "
                    f"{well.width - widest - 1}, and well.spawn_y {lowest} to {well.height - 1}"
                )

    def __hash__(self) -> int:
        # Pieces are known by their place, which `==` on a dict ignores. This keeps caches right.
        return hash((self.name, *self.pieces))


class Handling(Section, frozen=True):
    """How one player's keys feel."""

    das_ms: Annotated[int, Meta(ge=17, le=500)] = 167
    arr_ms: Annotated[int, Meta(ge=0, le=200)] = 33
    soft_drop_ms: Annotated[int, Meta(ge=0, le=200)] = 25
    das_cut_ms: Annotated[int, Meta(ge=0, le=333)] = 0
    drop_guard_ms: Annotated[int, Meta(ge=0, le=300)] = 100


def cells_of(picture: str) -> list[tuple[int, int]]:
    """Return a picture's (x, y) cells, from its top left corner, with y upward."""
    rows = enumerate(picture.split("/"))
    return [(x, -down) for down, row in rows for x, mark in enumerate(row) if mark == "X"]


def entry(table: tuple[int, ...], index: int) -> int:
    """Look up a table whose last entry holds from there on."""
    return table[index] if index < len(table) else table[-1]
