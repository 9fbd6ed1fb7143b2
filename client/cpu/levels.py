"""What each CPU level means."""

from typing import NamedTuple

from shared.engine.rules import Handling

# What a bot's seat should play with: a soft drop that is quick, yet can be tapped for one row.
BOT_HANDLING = Handling(soft_drop_ms=4)


class Level(NamedTuple):
    pieces_per_second: float
    depth: int  # Pieces looked at, the falling one included.
    width: int  # Lines of play kept at each depth.
    noise: float  # How far it misjudges a move, in lines of attack.
    spins: bool


LEVELS = {
    1: Level(0.5, 1, 1, 1.1, spins=False),
    2: Level(0.7, 1, 1, 0.8, spins=False),
    3: Level(0.9, 2, 2, 0.6, spins=False),
    4: Level(1.1, 2, 3, 0.4, spins=False),
    5: Level(1.4, 3, 3, 0.3, spins=True),
    6: Level(1.7, 3, 5, 0.2, spins=True),
    7: Level(2.1, 4, 6, 0.1, spins=True),
    8: Level(2.6, 5, 10, 0.0, spins=True),
    9: Level(3.2, 6, 30, 0.0, spins=True),
    10: Level(4.0, 12, 400, 0.0, spins=True),
}
TOP_LEVEL = max(LEVELS)
