"""The CPU's side of the bot protocol: it keeps the position and thinks in small steps."""

from collections.abc import Iterator
from random import Random

from client.cpu.judge import Board, Judge, cleared, style_for
from client.cpu.levels import LEVELS
from client.cpu.messages import BotError, Move, NewPiece, Start, Suggestion, UseRules
from client.cpu.notation import Notation
from client.cpu.search import Line, Search
from shared.rulesets import BUILT_IN, DEFAULT_RULES, load_rules

_WIDENING = 1.4
# Two CPUs are dealt the same pieces, and must not build the same stack.
_OPENING_CELLS, _OPENING_NOISE = 20, 0.6


class Thinker:
    """The CPU under one `rules` message. A message that it refuses changes nothing."""

    def __init__(self, terms: UseRules) -> None:
        rules = DEFAULT_RULES if terms.rule_set is None else terms.rule_set
        if isinstance(rules, str):
            if rules not in BUILT_IN:
                raise BotError(f"the rule set {rules[:32]!r}; use one of {', '.join(BUILT_IN)}")
            rules = load_rules(rules)
        self._terms, self._level = terms, LEVELS[terms.level]
        self._notation = Notation(rules)
        self._judge = Judge(rules, style_for(rules) if self._level.spins else "steady")
        self._search = Search(self._judge)
        self._dice = Random(terms.seed or 0)
        self._board: Board | None = None
        self._held: int | None = None
        self._queue: list[int] = []
        self._first_moves: list[Line] = []
        self._beams: list[list[Line]] = []
        self._width = 1
        self._steps: Iterator[None] = iter(())

    def start(self, start: Start) -> None:
        notation = self._notation
        stack, _ = cleared(notation.grid, notation.stack(start.board))
        held = None if start.hold is None else notation.kind(start.hold)
        self._queue, self._held = [notation.kind(name) for name in start.queue], held
        self._search = Search(self._judge, start.heavy)
        self._think_about(
            Board(stack, start.combo, start.chain or start.back_to_back, start.incoming)
        )

    def stop(self) -> None:
        self._board, self._steps = None, iter(())

    def add_piece(self, message: NewPiece) -> None:
        board = self._current()
        self._queue.append(self._notation.kind(message.piece))
        if message.incoming not in (None, board.incoming) or len(self._queue) <= 2:
            incoming = board.incoming if message.incoming is None else message.incoming
            self._think_about(board._replace(incoming=incoming))
        else:
            self._steps = self._widen()

    def play(self, move: Move) -> None:
        board, grid = self._current(), self._notation.grid
        placement = self._notation.placement(move)
        if placement is None or grid.masks[placement[0]] << placement[1] & board.stack:
            raise BotError("a move that is outside the well or overlaps the stack")
        kind, queue = placement[0] // 4, self._queue
        if queue[:1] == [kind]:
            del queue[0]
        elif queue and self._held == kind:
            self._held = queue.pop(0)
        elif self._held is None and queue[1:2] == [kind]:
            self._held, self._queue = queue[0], queue[2:]
        else:
            raise BotError(f"a move of {move.location.type}, which is neither next nor in hold")
        self._think_about(self._judge.after(board, placement))

    def think(self) -> bool:
        """Do a fraction of a millisecond of work, or return False if there is none to do."""
        return self._terms.beam is None and self._step()

    def suggest(self) -> Suggestion:
        """Rank every move, so that one is still in reach however far the piece has fallen."""
        if self._board is None:
            return Suggestion([])
        while (self._terms.beam or not self._beams) and self._step():
            pass
        lines = [line for beam in (*reversed(self._beams), self._first_moves) for line in beam]
        ranked = dict.fromkeys(line.first for line in lines if line.first)
        move_info = {"nodes": self._search.nodes, "depth": len(self._beams)}
        return Suggestion([self._notation.move(placement) for placement in ranked], move_info)

    def _current(self) -> Board:
        if self._board is None:
            raise BotError("a move or a piece before `start`")
        return self._board

    def _think_about(self, board: Board) -> None:
        noise = self._level.noise
        if self._terms.seed is not None and board.stack.bit_count() < _OPENING_CELLS:
            noise = max(noise, _OPENING_NOISE)
        self._search.age()
        self._board, self._beams, self._width = board, [], self._terms.beam or 1
        self._first_moves = self._search.first_moves(
            board, self._held, self._queue, self._dice, noise
        )
        self._steps = self._widen()

    def _step(self) -> bool:
        return next(self._steps, True) is None

    def _widen(self) -> Iterator[None]:
        """Search again and again with a wider beam, keeping the last pass that finished."""
        level, queue = self._level, self._queue
        # Filling an empty hold takes a piece from the queue.
        pieces = len(queue) - (self._held is None and self._judge.rules.dealing.hold)
        while True:
            width = min(self._width, level.width)
            self._beams = yield from self._search.run(
                self._first_moves, queue, width, min(pieces, level.depth)
            )
            if width == level.width or self._terms.beam:
                return
            self._width = int(width * _WIDENING) + 2
