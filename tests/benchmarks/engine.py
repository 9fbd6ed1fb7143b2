"""Pieces a second through the engine and its peers, on one script."""

from collections import deque

from shared.engine.keys import Action, pack_key
from shared.engine.locking import hard_drop
from shared.engine.round import Round
from tests.benchmarks.script import SETUP, calls_of, first_well, picture, plan, stack_of
from tests.benchmarks.timing import Figure, fastest_cpu_seconds, peer


class Ours:
    """The engine's own move calls. Unlike the peers, it also deals the pieces."""

    def __init__(self, script):
        self.well = first_well()
        self.calls = [calls_of(moves) for moves in script.moves]

    def __call__(self):
        well = self.well
        for calls in self.calls:
            for call, argument in calls:
                call(well, argument)
            hard_drop(well)

    def stack(self):
        return stack_of(self.well)


class OurKeys:
    """Both seats of a round press and release a key for each move, one event a tick."""

    def __init__(self, script):
        self.round = Round(SETUP, 0)
        self.tick = SETUP.countdown_ms
        for moves in script.moves:
            for move in (*moves, "hard_drop"):
                for pressed in (True, False):
                    self.tick += 1
                    for lane in self.round.lanes:
                        lane.add(pack_key(self.tick, Action[move.upper()], pressed))

    def __call__(self):
        self.round.advance(self.tick)

    def stack(self):
        return stack_of(self.round.wells[1])


class Botris:
    def __init__(self, script):
        engine = peer("botris.engine")
        move = engine.Move
        names = {
            "left": move.move_left,
            "right": move.move_right,
            "cw": move.rotate_cw,
            "ccw": move.rotate_ccw,
        }
        self.game = engine.TetrisGame()
        self.game.queue = deque(map(engine.Piece.from_str, script.pieces + ["O"] * 7))
        self.game.current = self.game.next_piece()
        self.moves = [m for moves in script.moves for m in (*map(names.get, moves), move.hard_drop)]

    def __call__(self):
        execute = self.game.execute_move
        for move in self.moves:
            execute(move)

    def stack(self):
        return picture(self.game.board)


class PythonTetris:
    def __init__(self, script):
        tetris = peer("tetris")
        move = tetris.Move
        names = {
            "left": move.left(1),
            "right": move.right(1),
            "cw": move.rotate(1),
            "ccw": move.rotate(-1),
        }
        queue = [tetris.PieceType[name] for name in script.pieces]
        self.game = tetris.BaseGame(queue=queue)
        self.game.gravity.calculate = lambda delta=None: None  # Its gravity reads the wall clock.
        drop = move.hard_drop()
        self.moves = [m for moves in script.moves for m in (*map(names.get, moves), drop)]

    def __call__(self):
        push = self.game.push
        for move in self.moves:
            push(move)

    def stack(self):
        return picture(list(row) for row in self.game.board)[::-1]


def measure(quick):
    script = plan(1000)
    engines = (Ours, OurKeys, Botris, PythonTetris)
    for engine in engines:
        game = engine(script)
        game()
        # The same cells went in, so the same stack means that the same lines came out.
        assert game.stack() == script.stack, f"{engine.__name__} played another game"

    def rates(engines, turns):
        contenders = {engine: lambda engine=engine: engine(script) for engine in engines}
        seconds = fastest_cpu_seconds(contenders, turns)
        return [len(script.pieces) / seconds[engine] for engine in engines]

    ours, keys, botris = rates(engines[:3], 20 if quick else 100)
    (tetris,) = rates(engines[3:], 1 if quick else 5)
    beside = (
        f"botris-interface {botris:,.0f}, tetris {tetris:,.0f}; each clears {script.lines} lines"
    )
    yield Figure("engine", ours, "pieces/s", beside)
    yield Figure("engine_vs_botris", ours / botris, "times", target="at least 4")
    yield Figure(
        "engine_through_keys", 2 * keys, "pieces/s", f"{2 * keys / botris:.1f} times botris"
    )
