"""One row of the records: what a game came to for one seat, and whether it can be a best."""

import hashlib
from typing import Literal, NamedTuple

import msgspec

from client.play.rates import rates_of
from shared.engine.round import PLAYED_OUT
from shared.engine.rules import Rules
from shared.engine.well import Well
from shared.replay.format import Replay
from shared.replay.playback import play_through
from shared.text import duration_text

Kind = Literal["solo", "hot-seat", "cpu", "online"]
Result = Literal["win", "loss", "draw", "finished", "topped out", "ended", "unfinished"]

SHORTEST_RECORD_MATCH_MS = 30_000  # In less, one lucky opening would set the rate.


class Game(NamedTuple):
    file: str  # In the replay folder.
    seat: int
    played_at: int
    kind: Kind
    mode: str
    rules: str
    rules_key: str
    player: str
    opponent: str
    result: Result
    rounds: int
    won: int
    lost: int
    played_ms: int
    score: int
    lines: int
    pieces: int
    attack: int
    unaided: bool  # Played by a person, from an empty well, with no assistance.
    merit: float | None = None  # More is better. None if the game sets no record.

    @property
    def achievement(self) -> str:
        if self.mode == "practice" or (self.mode == "sprint" and self.result != "finished"):
            return f"{self.lines} lines"
        return merit_text(self.mode, _measure(self))


def game_of(replay: Replay, file: str, seat: int, kind: Kind, earlier: Game | None) -> Game:
    """Sum up a game, playing only the rounds that came after `earlier`. Raises ReplayError."""
    setup, wins = replay.setup, replay.standing.wins
    stretches = play_through(replay, earlier.rounds if earlier else 0)
    wells = [round_.wells[seat] for round_, _ in stretches if round_.outcome]
    totals: list[Well | Game] = [*wells, earlier] if earlier else [*wells]
    aided = setup.players[seat].bot or setup.positions or setup.mode == "practice"
    game = Game(
        file=file,
        seat=seat,
        played_at=earlier.played_at if earlier else replay.played_at,
        kind=kind,
        mode=setup.mode,
        rules=setup.rules.name,
        rules_key=_key_of(setup.rules),
        player=replay.names[seat],
        opponent=replay.names[1 - seat] if setup.mode == "versus" else "",
        result=_result_of(replay, seat),
        rounds=len(replay.tapes),
        won=wins[seat],
        lost=wins[1 - seat],
        played_ms=replay.played_ms,
        score=sum(part.score for part in totals),
        lines=sum(part.lines for part in totals),
        pieces=sum(part.pieces for part in totals),
        attack=sum(part.attack for part in totals),
        unaided=not (aided or wells[-1].assisted),
    )
    return game._replace(merit=_measure(game)) if _can_be_best(game) else game


def merit_text(mode: str, merit: float) -> str:
    if mode == "sprint":
        return duration_text(round(-merit), exact=True)
    return f"{merit:.1f} APM" if mode == "versus" else f"{merit:,.0f} points"


def _measure(game: Game) -> float:
    if game.mode == "versus":
        return rates_of(game.pieces, game.attack, 0, game.played_ms).apm
    return -game.played_ms if game.mode == "sprint" else game.score


def _can_be_best(game: Game) -> bool:
    if not game.unaided or game.kind == "hot-seat" or not _measure(game):
        return False
    if game.mode == "versus":
        return game.result != "unfinished" and game.played_ms >= SHORTEST_RECORD_MATCH_MS
    return game.result == "finished" or game.mode != "sprint"


def _result_of(replay: Replay, seat: int) -> Result:
    standing, reason = replay.standing, replay.tapes[-1].outcome.reason
    if standing.winner is not None:
        return "win" if standing.winner == seat else "loss"
    if not standing.over or reason not in PLAYED_OUT:
        return "unfinished" if replay.setup.mode == "versus" else "ended"
    if replay.setup.mode == "versus":
        return "draw"
    return "topped out" if reason == "top_out" else "finished"


def _key_of(rules: Rules) -> str:
    """Tell rule sets apart by all that they say, except how they look."""
    values = {key: value for key, value in msgspec.to_builtins(rules).items() if key != "look"}
    return hashlib.blake2b(msgspec.json.encode(values), digest_size=8).hexdigest()
