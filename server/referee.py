"""Decides one match. Each method takes the time and returns the news for everyone in the room."""

from collections.abc import Iterator

from server.lockstep import Lockstep
from server.timekeeper import SEATS, Timekeeper
from shared.engine.match import BETWEEN_ROUNDS_MS, Match
from shared.engine.round import Reason
from shared.engine.setup import Setup
from shared.protocol import messages as say
from shared.protocol.limits import GRACE_MS
from shared.protocol.messages import ServerMessage
from shared.protocol.reports import keys_in
from shared.replay.format import pack_tape

News = list[ServerMessage]


class Referee:
    def __init__(self, match_id: str, setup: Setup, round_ids: Iterator[int], now_ms: int) -> None:
        self.match_id = match_id
        self.match = Match(setup)
        self._round_ids = round_ids
        self._packed_tapes: list[say.RoundTape] = []
        self._away_since_ms: dict[int, int] = {}
        self._next_round_ms = now_ms
        self._start_round(now_ms)

    def report(self, seat: int, report: say.Report, now_ms: int) -> News:
        round_, time = self.match.round, self._time
        if report.round_id != self._round_id or round_.outcome:
            return []
        was_paused = time.paused
        time.keep_time(now_ms)
        keys = keys_in(report, time.reported[seat]) if report.keys else ()
        time.accept(seat, report.ticks, now_ms)
        for key in keys:
            round_.lanes[seat].add(key)
        news = self._clock_news(now_ms) if time.paused != was_paused else []
        if time.confirmed > round_.tick:
            news.append(self._lockstep.step(time.confirmed, time.reached(now_ms)))
            if round_.outcome:
                news += self._close_round(now_ms)
        return news

    def stopped(self, seat: int, stopped: say.Stopped, now_ms: int) -> News:
        if self._is_live(stopped.round_id):
            self._time.keep_time(now_ms)
            self._time.stopped(seat, stopped.pause, now_ms)
        return self._clock_news(now_ms)

    def ask_pause(self, seat: int, ask: say.AskPause, now_ms: int) -> News:
        if not self._is_live(ask.round_id):
            return []
        self._askers ^= {seat}
        if len(self._askers) == len(SEATS):
            self._askers.clear()
            self._time.keep_time(now_ms)
            self._time.agree(now_ms)
        return [say.PauseAsked(tuple(self._askers)), *self._clock_news(now_ms)]

    def went_away(self, seat: int, now_ms: int) -> News:
        self._away_since_ms[seat] = now_ms
        self._time.keep_time(now_ms)
        self._time.lost(seat, now_ms)
        return self._clock_news(now_ms)

    def came_back(self, seat: int) -> None:
        del self._away_since_ms[seat]

    def tick(self, now_ms: int) -> News:
        """Do what the passing of time calls for: the next round, a pause, a forfeit."""
        if self.match.round.outcome:
            due = not self.match.standing.over and now_ms >= self._next_round_ms
            return self._next_round(now_ms) if due else []
        was_agreed = self._time.agreed_until_ms is not None
        self._time.keep_time(now_ms)
        if was_agreed and self._time.agreed_until_ms is None:  # A request to end it is now void.
            self._askers.clear()
            return [say.PauseAsked(()), *self._clock_news(now_ms)]
        if self._away_since_ms or min(self._time.allowance_ms) <= 0:
            out = [seat for seat in SEATS if self._forfeits_at(seat, now_ms) <= now_ms]
            reason: Reason = "disconnected" if self._away_since_ms.keys() & out else "stalled"
            if len(out) == len(SEATS):
                return self.end(reason, None, now_ms)
            if out and 1 - out[0] not in self._away_since_ms:  # Nobody wins from afar.
                return self.end(reason, 1 - out[0], now_ms)
        return self._clock_news(now_ms)

    def end(self, reason: Reason, winner: int | None, now_ms: int) -> News:
        """End the match by decree, unless it already has a result."""
        if self.match.standing.over:
            return []
        news = self._next_round(now_ms) if self.match.round.outcome else []
        self.match.round.end(reason, winner)
        return news + self._close_round(now_ms)

    def briefing(self, seat: int | None, now_ms: int) -> News:
        """Return all that a player or a spectator needs to join in from here."""
        news: News = [say.MatchStart(self.match_id, self.match.setup, seat)]
        if seat is not None:
            news += self._packed_tapes
        news.append(self._round_start(seat))
        if outcome := self.match.round.outcome:
            return [*news, say.RoundOver(outcome)]
        return [*news, self._clock_message(now_ms), say.PauseAsked(tuple(self._askers))]

    def _is_live(self, round_id: int) -> bool:
        return round_id == self._round_id and not self.match.round.outcome

    def _start_round(self, now_ms: int) -> None:
        self._round_id = next(self._round_ids)
        self._lockstep = Lockstep(self.match.round)
        self._time = Timekeeper(now_ms)
        self._askers: set[int] = set()
        self._announced = self._clock_state()
        for seat in self._away_since_ms:
            self._time.lost(seat, now_ms)

    def _next_round(self, now_ms: int) -> News:
        self.match.open_round()
        self._start_round(now_ms)
        return [self._round_start(None), self._clock_message(now_ms)]

    def _close_round(self, now_ms: int) -> News:
        tape = self.match.close_round()
        self._packed_tapes.append(say.RoundTape(self.match.round.number, pack_tape(tape)))
        self._next_round_ms = now_ms + BETWEEN_ROUNDS_MS
        return [self._packed_tapes[-1], say.RoundOver(tape.outcome)]

    def _round_start(self, seat: int | None) -> say.RoundStart:
        round_ = self.match.round
        earlier = tuple(tape.outcome for tape in self.match.tapes[: round_.number])
        wells = self._lockstep.from_blank()
        start = say.RoundStart(self._round_id, earlier, wells, self._time.pauses)
        if seat is not None and not round_.outcome:
            lane = round_.lanes[seat]
            start.reported = self._time.reported[seat]
            start.unconfirmed = tuple(lane.keys[lane.played :])
        return start

    def _forfeits_at(self, seat: int, now_ms: int) -> int:
        out_of_time_ms = now_ms + self._time.allowance_ms[seat]
        if seat in self._away_since_ms:
            return min(out_of_time_ms, self._away_since_ms[seat] + GRACE_MS)
        return out_of_time_ms

    def _clock_state(self) -> tuple[object, ...]:
        time = self._time
        return time.paused, time.pauses, time.missing, time.agreed_until_ms, *self._away_since_ms

    def _clock_news(self, now_ms: int) -> News:
        state = self._clock_state()
        if state == self._announced or self.match.round.outcome:
            return []
        self._announced = state
        return [self._clock_message(now_ms)]

    def _clock_message(self, now_ms: int) -> ServerMessage:
        time = self._time
        if not time.paused:
            return say.Running(time.origin_ms, time.from_tick)
        if time.agreed_until_ms is not None and not self._away_since_ms:
            return say.Paused(time.pauses, (), time.agreed_until_ms)
        forfeit_ms = min(self._forfeits_at(seat, now_ms) for seat in time.missing or SEATS)
        return say.Paused(time.pauses, time.missing, forfeit_ms)
