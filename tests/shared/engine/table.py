"""A table to play at: sets up drawn boards, and presses real keys in a real round."""

import msgspec

from shared.datafile import checked, merged
from shared.engine.events import Locked
from shared.engine.keys import Action, pack_key
from shared.engine.randomizer import deal_of, piece_of
from shared.engine.round import Round
from shared.engine.rules import Handling, Rules
from shared.engine.setup import Player, Position, Setup
from shared.rulesets import load_rules

_PAINT = str.maketrans(".XG", "01f")  # G is garbage.
_LONG_MOVES = {"wall_left": "left", "wall_right": "right"}

# Each of these is a stack, a piece and the moves that clear it. None leaves the well empty.
UNDER = "X.XXXXXXXX\n"
ROW = "XXXXXXXXX.\n"
DOWN_THE_RIGHT = "cw wall_right hard_drop"
CLEARS = {
    "single": (ROW + UNDER, "I", DOWN_THE_RIGHT),
    "double": (ROW * 2 + UNDER, "I", DOWN_THE_RIGHT),
    "triple": (ROW * 3 + UNDER, "I", DOWN_THE_RIGHT),
    "quad": (ROW * 4 + UNDER, "I", DOWN_THE_RIGHT),
    "t-spin": ("XXXX...... XX....XXXX .XXX.XXXXX", "T", "cw floor cw hard_drop"),
    "t-spin single": ("XXXX...... XXX...XXXX .XXX.XXXXX", "T", "cw floor cw hard_drop"),
    "t-spin double": ("XXXX...... XXX...XXXX XXXX.XXXXX", "T", "cw floor cw hard_drop"),
    "t-spin triple": (
        "XX........ X......... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX",
        "T",
        "floor wall_left cw hard_drop",
    ),
    "mini": (".XXXXXXXX.", "T", "wall_left floor cw hard_drop"),
    "mini single": (".XXXXXXXXX", "T", "wall_left floor cw hard_drop"),
    "mini double": (
        "X...XXXXXX ....XXXXXX X...XXXXXX ....XXXXXX .XXXXXXXXX ..XXXXXXXX ...XXXXXXX",
        "T",
        "left left floor left cw ccw cw hard_drop",
    ),
}


def changed(name, **tables):
    """Return a built-in rule set with some values changed."""
    return checked(merged(msgspec.to_builtins(load_rules(name)), tables), Rules, "test")


def position(rules, stack="", pieces="", **more):
    """Turn a drawing, from the top down, and a run of piece letters into a starting position."""
    rows = tuple(row.translate(_PAINT) for row in reversed(stack.split()))
    return Position(rows, tuple(deal_of(list(rules.pieces).index(p)) for p in pieces), **more)


def drawing(well):
    """Draw the stack from its top down."""
    return ["".join("." if cell == "0" else "X" for cell in row) for row in reversed(well.rows)]


class Seat:
    """One player's keys. They act at once: time passes only in `wait`."""

    def __init__(self, round_, number=0):
        self.round, self.number, self.locks = round_, number, []

    @property
    def well(self):
        return self.round.wells[self.number]

    @property
    def cells(self):
        return sorted(self.well.piece_cells)

    @property
    def x(self):
        return min(x for x, _ in self.cells)

    @property
    def y(self):
        return min(y for _, y in self.cells)

    @property
    def piece(self):
        return self.name_of(self.well.deal)

    @property
    def stack(self):
        return drawing(self.well)

    @property
    def incoming(self):
        return [lines for lines, _, _ in self.well.incoming]

    def name_of(self, deal):
        return self.well.grid.shapes[piece_of(deal)].name

    def queue(self, name, pressed):
        """Add a key without playing it yet, so that the other seat can act on the same tick."""
        key = pack_key(self.round.tick, Action[name.upper()], pressed)
        self.round.lanes[self.number].add(key)

    def press(self, name):
        self.queue(name, True)
        return self.wait(0)

    def release(self, name):
        self.queue(name, False)
        return self.wait(0)

    def wait(self, ms):
        for seat, event in self.round.advance(self.round.tick + ms):
            if seat == self.number and isinstance(event, Locked):
                self.locks.append(event)
        return self

    def play(self, moves):
        """Tap keys by name; `wall_left`, `wall_right` and `floor` tap as often as it takes."""
        for move in moves.split():
            if move in _LONG_MOVES:
                self.play(f"{_LONG_MOVES[move]} " * self.well.grid.width)
            elif move == "floor":
                while not self._on_the_ground():
                    self.play("soft_drop")
            else:
                self.press(move).release(move)
        return self

    def _on_the_ground(self):
        well = self.well
        return any(y == 0 or well.solid >> well.grid.bit(x, y - 1) & 1 for x, y in self.cells)


def setup_of(rules="modern", mode="marathon", seed=1, **more):
    rules = _rules(rules)
    players = more.pop("players", (Player(),) * (2 if mode == "versus" else 1))
    return Setup(rules, mode, seed, players, **more)


def seats_at(setup, started=True):
    round_ = Round(setup, 0)
    round_.advance(setup.countdown_ms if started else 0)
    return [Seat(round_, number) for number in range(len(setup.players))]


def solo(stack="", pieces="", rules="modern", mode="marathon", level=None, started=True, **more):
    """Start a game. `more` may hold handling values, and a position's combo, chain or incoming."""
    rules = _rules(rules)
    handling = Handling(**{key: more.pop(key) for key in list(more) if key.endswith("_ms")})
    seed = more.pop("seed", 1)
    starts = (position(rules, stack, pieces, **more),) if stack or pieces or more else ()
    players = (Player(handling=handling),)
    setup = Setup(rules, mode, seed, players, level=level, positions=starts)
    return seats_at(setup, started)[0]


def versus(left=("", ""), right=("", ""), rules="modern", handicap_percent=100, **more):
    """Start a round from each seat's (stack, pieces). The keywords apply to the left seat."""
    rules = _rules(rules)
    starts = (position(rules, *left, **more), position(rules, *right))
    players = (Player(handicap_percent=handicap_percent), Player())
    return seats_at(Setup(rules, "versus", 1, players, positions=starts))


def make(clear, **options):
    """Make one of CLEARS, and return the seat that made it."""
    stack, piece, moves = CLEARS[clear]
    return solo(stack, piece, **options).play(moves)


def _rules(rules):
    return load_rules(rules) if isinstance(rules, str) else rules


def age(seat, played_ms):
    """Let the round grow that old, with both pieces hanging where they are until then."""
    for lane in seat.round.lanes:
        lane.well.fall_at = seat.round.setup.countdown_ms + played_ms + 1
    return seat.wait(played_ms - seat.well.played_ms)
