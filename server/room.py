"""Two seats and their spectators: the terms, getting ready, and who hears the referee."""

import itertools
import logging
import secrets
from dataclasses import dataclass, field

from server.house import House
from server.peer import Mail, Peer, dismiss, mail_to
from server.referee import News, Referee
from shared.engine.rules import Handling
from shared.engine.setup import MAX_SEED, Player, Setup
from shared.protocol import messages as say
from shared.protocol.address import PUBLIC_MARK
from shared.protocol.errors import PeerError
from shared.protocol.limits import DAWDLE_MS, GRACE_MS, IDLE_MS, MAX_SPECTATORS
from shared.protocol.messages import ClientMessage
from shared.text import default_name

log = logging.getLogger(__name__)


@dataclass
class Sitter:
    """Whoever holds a seat. The seat outlasts the connection, and the token claims it."""

    peer: Peer | None
    name: str
    handicap_percent: int
    bot: bool
    token: bytes = field(default_factory=lambda: secrets.token_bytes(16), repr=False)
    ready_with: Handling | None = None
    away_since_ms: int = 0
    ready_since_ms: int = 0
    played: tuple[Referee, int] | None = None  # Their latest match, and their seat in it.

    def brief(self, peer: Peer, now_ms: int) -> Mail:
        if self.played is None:
            return []
        referee, seat = self.played
        return mail_to([peer], referee.briefing(seat, now_ms))


class Room:
    def __init__(self, number: int, code: str, house: House, now_ms: int) -> None:
        self.number, self.code = number, code
        self.seats: list[Sitter | None] = [None, None]
        self.spectators: list[Peer] = []
        self.referee: Referee | None = None  # While a match is in play.
        self.terms = 0  # Counts every change, so that nobody agrees to terms they have not seen.
        self._house = house
        self._latest: Referee | None = None
        self._rules, self._first_to = house.rules, house.first_to
        self._owner = 0
        self._players: list[Peer] = []
        self._round_ids, self._matches = itertools.count(), 0
        self._idle_since_ms = now_ms
        self._spectators_announced = 0

    @property
    def is_public(self) -> bool:
        return self.code.startswith(PUBLIC_MARK)

    def __str__(self) -> str:
        return f"room {self.number}"  # The code may be a secret.

    def name_at(self, seat: int) -> str:
        sitter = self.seats[seat]
        return (sitter and sitter.name) or default_name(seat)

    def propose(self, rules: str | None, first_to: int | None) -> None:
        rule_sets = self._house.rule_sets
        if rules is not None and rules not in rule_sets:
            raise PeerError(f"this server has no rules {rules}; it has {', '.join(rule_sets)}")
        self._rules = self._rules if rules is None else rule_sets[rules]
        self._first_to = first_to or self._first_to

    def sit(self, peer: Peer, sitter: Sitter, now_ms: int) -> Mail:
        seat = self.seats.index(None)
        self.seats[seat], self._idle_since_ms = sitter, now_ms
        log.info("%s: %s joined from %s", self, self.name_at(seat), peer.address)
        return self._connect(peer, sitter, now_ms) + self._announce()

    def reclaim(self, peer: Peer, sitter: Sitter, now_ms: int) -> Mail:
        mail: Mail = []
        if stale := sitter.peer:  # The client noticed the dead link before we did.
            mail = self.disconnect(stale, now_ms) + dismiss(stale)
        mail += self._connect(peer, sitter, now_ms)
        seat = self.seats.index(sitter)
        log.info("%s: %s came back from %s", self, self.name_at(seat), peer.address)
        if self.referee:
            self.referee.came_back(seat)
        mail += sitter.brief(peer, now_ms)
        return mail + self._announce()

    def watch(self, peer: Peer, now_ms: int) -> Mail:
        if len(self.spectators) >= MAX_SPECTATORS:
            raise PeerError(f"this room already has its limit of {MAX_SPECTATORS} spectators")
        self.spectators.append(peer)
        log.info("%s: a spectator joined from %s", self, peer.address)
        briefing = self._latest.briefing(None, now_ms) if self._latest else []
        return mail_to([peer], [say.Welcome(now_ms, None), self._description(), *briefing])

    def receive(self, peer: Peer, message: ClientMessage, now_ms: int) -> Mail:
        """The seat comes from the connection, never from the message."""
        seat, referee = peer.seat, self.referee
        if seat is None:
            raise PeerError("spectators can only watch")
        if referee is None:
            return self._negotiate(seat, message, now_ms)
        if type(message) is say.Report:
            news = referee.report(seat, message, now_ms)
        elif type(message) is say.Stopped:
            news = referee.stopped(seat, message, now_ms)
        elif type(message) is say.AskPause:
            news = referee.ask_pause(seat, message, now_ms)
        else:
            return []  # Talk of terms that crossed with the start of the match.
        return self._tell(referee, news, now_ms) if news else []

    def disconnect(self, peer: Peer, now_ms: int) -> Mail:
        """A link is gone. A player keeps the seat, for now."""
        if peer.seat is None:
            self.spectators.remove(peer)
            return []
        sitter = self.seats[peer.seat]
        assert sitter
        sitter.peer, sitter.away_since_ms, sitter.ready_with = None, now_ms, None
        self._players.remove(peer)
        log.info("%s: lost the link to %s", self, self.name_at(peer.seat))
        if not self.referee:
            return self._announce()
        news = self.referee.went_away(peer.seat, now_ms)
        return self._announce() + self._tell(self.referee, news, now_ms)

    def vacate(self, seat: int, now_ms: int) -> Mail:
        """A player is gone for good, and forfeits any match in play."""
        mail: Mail = []
        if self.referee:
            mail = self._tell(self.referee, self.referee.end("left", 1 - seat, now_ms), now_ms)
        log.info("%s: %s left", self, self.name_at(seat))
        self._players = [peer for peer in self._players if peer.seat != seat]
        self.seats[seat] = None
        self._owner = 1 - seat
        return mail + self._new_terms()

    def overdue_seats(self, now_ms: int) -> list[int]:
        """Return the seats that have been held long enough. In a match the referee decides."""
        return [
            seat
            for seat, sitter in enumerate(self.seats)
            if sitter and not sitter.peer and not self.referee
            if now_ms - sitter.away_since_ms >= GRACE_MS
        ]

    def dawdler(self, now_ms: int) -> Peer | None:
        """Return a player who has kept a ready opponent waiting too long."""
        for ready, other in (self.seats, reversed(self.seats)):
            if ready and other and ready.ready_with and not other.ready_with:
                waited_ms = now_ms - max(ready.ready_since_ms, self._idle_since_ms)
                return other.peer if waited_ms >= DAWDLE_MS else None
        return None

    def is_idle(self, now_ms: int) -> bool:
        return not self.referee and now_ms - self._idle_since_ms > IDLE_MS

    def tick(self, now_ms: int) -> Mail:
        news = self.referee.tick(now_ms) if self.referee else []
        mail = self._tell(self.referee, news, now_ms) if self.referee and news else []
        # Told on the tick, so that spectators who come and go cannot flood the players.
        if len(self.spectators) != self._spectators_announced:
            mail += self._announce()
        return mail

    def everyone(self) -> list[Peer]:
        return self._players + self.spectators

    def _connect(self, peer: Peer, sitter: Sitter, now_ms: int) -> Mail:
        sitter.peer, peer.seat = peer, self.seats.index(sitter)
        self._players.append(peer)
        return mail_to([peer], [say.Welcome(now_ms, peer.seat, sitter.token)])

    def _negotiate(self, seat: int, message: ClientMessage, now_ms: int) -> Mail:
        sitter = self.seats[seat]
        assert sitter
        if type(message) is say.ChangeTerms:
            before = self._description()
            if seat == self._owner:
                self.propose(message.rules, message.first_to)
            sitter.handicap_percent = message.handicap_percent or sitter.handicap_percent
            return self._new_terms() if self._description() != before else []
        if type(message) is not say.Ready or message.terms != self.terms or sitter.ready_with:
            return []  # About an old round, or old terms.
        sitter.ready_with, sitter.ready_since_ms = message.handling, now_ms
        return self._start_if_ready(now_ms) + self._announce()

    def _start_if_ready(self, now_ms: int) -> Mail:
        players = tuple(
            Player(self.name_at(seat), sitter.ready_with, sitter.handicap_percent, sitter.bot)
            for seat, sitter in enumerate(self.seats)
            if sitter and sitter.ready_with
        )
        if len(players) < len(self.seats):
            return []
        fixed = self._house.seed
        seed = secrets.randbelow(MAX_SEED) if fixed is None else (fixed + self._matches) & MAX_SEED
        setup = Setup(self._rules, "versus", seed, players, self._first_to)
        self.referee = self._latest = Referee(secrets.token_hex(8), setup, self._round_ids, now_ms)
        self._matches += 1
        mail: Mail = []
        for seat, sitter in enumerate(self.seats):
            assert sitter
            assert sitter.peer
            sitter.played = (self.referee, seat)
            mail += sitter.brief(sitter.peer, now_ms)
        terms = f"{self._rules.name}, first to {self._first_to}"
        log.info("%s: %s against %s, %s", self, players[0].name, players[1].name, terms)
        return mail + mail_to(self.spectators, self.referee.briefing(None, now_ms))

    def _tell(self, referee: Referee, news: News, now_ms: int) -> Mail:
        if not news or type(news[-1]) is not say.RoundOver:
            return mail_to(self.everyone(), news)
        match = referee.match
        self._house.unsaved[referee.match_id] = (match.setup, tuple(match.tapes))
        untaped = [message for message in news if type(message) is not say.RoundTape]
        mail = mail_to(self._players, news) + mail_to(self.spectators, untaped)
        if not match.standing.over:
            return mail
        winner, reason = match.standing.winner, news[-1].outcome.reason.replace("_", " ")
        result = "drawn" if winner is None else f"won by {self.name_at(winner)}"
        wins = match.standing.wins[:: -1 if winner else 1]
        log.info("%s: match %s, %d-%d (%s)", self, result, *wins, reason)
        self.referee, self._idle_since_ms = None, now_ms
        return mail + self._new_terms()

    def _new_terms(self) -> Mail:
        self.terms += 1
        for sitter in filter(None, self.seats):
            sitter.ready_with = None
        return self._announce()

    def _announce(self) -> Mail:
        self._spectators_announced = len(self.spectators)
        return mail_to(self.everyone(), [self._description()])

    def _description(self) -> say.Room:
        left, right = (
            say.Occupant(self.name_at(seat), s.handicap_percent, bool(s.ready_with), bool(s.peer))
            if s
            else None
            for seat, s in enumerate(self.seats)
        )
        return say.Room(
            code=self.code,
            terms=self.terms,
            rules=self._rules.name,
            first_to=self._first_to,
            rule_sets=tuple(self._house.rule_sets),
            owner=self._owner,
            seats=(left, right),
            spectators=len(self.spectators),
            playing=self.referee is not None,
        )
