"""A match: rounds until someone has won enough of them. A solo game is a match of one round."""

from collections.abc import Sequence
from typing import NamedTuple

from shared.engine.round import PLAYED_OUT, Outcome, Round, Tape
from shared.engine.setup import Setup

DRAWS_TO_END = 3
BETWEEN_ROUNDS_MS = 2500


class Standing(NamedTuple):
    wins: tuple[int, int] = (0, 0)
    over: bool = False
    winner: int | None = None


def standing_after(setup: Setup, outcomes: Sequence[Outcome]) -> Standing:
    winners = [outcome.winner for outcome in outcomes]
    wins = (winners.count(0), winners.count(1))
    if not outcomes:
        return Standing()
    imposed = outcomes[-1].reason not in PLAYED_OUT
    drawn_out = winners[-DRAWS_TO_END:] == [None] * DRAWS_TO_END
    over = setup.mode != "versus" or imposed or drawn_out or max(wins) >= setup.first_to
    return Standing(wins, over, winners[-1] if over else None)


class Match:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.round = Round(setup, 0)
        self.tapes: list[Tape] = []
        self.standing = Standing()

    def close_round(self) -> Tape:
        """Enter the round, which must be decided, in the score."""
        self.tapes.append(self.round.tape())
        self.standing = standing_after(self.setup, [tape.outcome for tape in self.tapes])
        return self.tapes[-1]

    def open_round(self) -> None:
        self.round = Round(self.setup, len(self.tapes))
