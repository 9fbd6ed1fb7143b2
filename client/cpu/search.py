"""Looks ahead through the previews and hold: a beam search that can be paused at any step.

What each piece can do on each board is remembered, so a wider pass, or the pass for the next
piece, pays only for what is new.
"""

from collections.abc import Generator, Iterator, Sequence
from heapq import heapify, heappop, heapreplace
from random import Random
from typing import NamedTuple

from client.cpu.judge import Board, Judge, Result
from client.cpu.placements import Placement

_BRANCHES = 12  # Kept for each piece on each board after the first.


class Line(NamedTuple):
    """One way that the game could go."""

    worth: float
    gain: float
    board: Board
    held: int | None
    used: int  # Pieces taken from the queue.
    first: Placement | None


class _Fork(NamedTuple):
    """A line, one piece that it may play next, and all that it could do with that piece."""

    line: Line
    held: int | None
    used: int
    results: list[Result]


class Search:
    def __init__(self, judge: Judge, heavy: bool = False) -> None:
        self.judge = judge
        self.heavy = heavy
        self.nodes = 0
        self._recent: dict[tuple[Board, int], list[Result]] = {}
        self._older: dict[tuple[Board, int], list[Result]] = {}

    def age(self) -> None:
        """Forget what has not been needed since the last call."""
        self._older, self._recent = self._recent, {}
        self.nodes = 0
        self.judge.forget()

    def first_moves(
        self, board: Board, held: int | None, queue: Sequence[int], dice: Random, noise: float
    ) -> list[Line]:
        """Return a line for each move that can be made now, each misjudged by about `noise`."""
        root, lines = Line(0.0, 0.0, board, held, 0, None), []
        for kind, kept, used in self._choices(root, queue):
            for worth, gain, after, placement in self.judge.results(board, kind, self.heavy, None):
                error = dice.gauss(0, noise)
                worth += error + self._held_worth(kept)
                lines.append(Line(worth, gain + error, after, kept, used, placement))
        return sorted(lines, key=lambda line: -line.worth)

    def run(
        self, first_moves: list[Line], queue: Sequence[int], width: int, depth: int
    ) -> Generator[None, None, list[list[Line]]]:
        """Search, pausing after each piece of work. Return the beam at each depth, best first."""
        beams = [first_moves[:width]]
        while len(beams) < depth:
            forks = []
            for line in beams[-1]:
                for kind, held, used in self._choices(line, queue):
                    key = (line.board, kind)
                    results = self._recent.get(key) or self._older.get(key)
                    if results is None:
                        results = self.judge.results(line.board, kind, self.heavy, _BRANCHES)
                        self.nodes += len(results)
                    self._recent[key] = results
                    if results:
                        forks.append(_Fork(line, held, used, results))
                yield
            if not forks:
                break
            beams.append(self._best(forks, width))
        return beams

    def _choices(self, line: Line, queue: Sequence[int]) -> Iterator[tuple[int, int | None, int]]:
        """Yield each kind that may be played next, what is then held, and the queue then used."""
        held, used = line.held, line.used
        if used < len(queue):
            yield queue[used], held, used + 1
            if not self.judge.rules.dealing.hold or held == queue[used]:
                return
            if held is not None:
                yield held, queue[used], used + 1
            elif used + 1 < len(queue) and queue[used + 1] != queue[used]:
                yield queue[used + 1], queue[used], used + 2

    def _best(self, forks: list[_Fork], width: int) -> list[Line]:
        """Merge the forks' sorted results until there are `width` different positions."""
        bases = [fork.line.gain + self._held_worth(fork.held) for fork in forks]
        heap = [(-bases[i] - fork.results[0].worth, i, 0) for i, fork in enumerate(forks)]
        heapify(heap)
        beam: dict[tuple[Board, int | None], Line] = {}
        while heap and len(beam) < width:
            cost, index, rank = heap[0]
            line, held, used, results = forks[index]
            _, gain, board, _ = results[rank]
            if (board, held) not in beam:
                beam[board, held] = Line(-cost, line.gain + gain, board, held, used, line.first)
            if rank + 1 < len(results):
                heapreplace(heap, (-bases[index] - results[rank + 1].worth, index, rank + 1))
            else:
                heappop(heap)
        return list(beam.values())

    def _held_worth(self, kind: int | None) -> float:
        return 0.0 if kind is None else self.judge.held_worth[kind]
