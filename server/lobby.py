"""All the rooms: who goes where, which token claims which seat, and when a room ends."""

import itertools
import logging

from server.house import House
from server.peer import Mail, Peer, dismiss, mail_to
from server.room import Room, Sitter
from shared.protocol import messages as say
from shared.protocol.address import PUBLIC_MARK, room_code
from shared.protocol.errors import PeerError
from shared.protocol.limits import IDLE_MS, MAX_LISTED_MATCHES, MAX_ROOMS, MISSED_RESULT_KEPT_MS
from shared.protocol.messages import ClientMessage
from shared.text import clean_name

log = logging.getLogger(__name__)

_SEAT_GONE = "your seat is no longer held; join again to play"


class Lobby:
    def __init__(self, house: House) -> None:
        self._house = house
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[Peer, Room] = {}
        self._claims: dict[bytes, tuple[Room, Sitter]] = {}
        # For players who return too late: by token, until when their result is kept.
        self._missed: dict[bytes, tuple[int, Sitter]] = {}
        self._unpaired: Room | None = None  # The one public room that has a free seat.
        self._numbers = itertools.count(1)

    def enter(self, peer: Peer, hello: say.Hello, now_ms: int) -> Mail:
        """Take in a client that has passed the door. Raises PeerError."""
        if hello.wish == "list":
            return mail_to([peer], [self._listing()]) + dismiss(peer)
        for room, sitter in (self._claims[t] for t in hello.tokens if t in self._claims):
            # A token read from disk may belong to another window that is still playing.
            if hello.wish == "rejoin" or (hello.wish == "play" and not sitter.peer):
                if sitter.peer:
                    del self._room_of[sitter.peer]
                self._room_of[peer] = room
                return room.reclaim(peer, sitter, now_ms) + self._pair(room, now_ms)
        if hello.wish == "rejoin":
            return self._tell_missed_result(peer, hello, now_ms) + dismiss(peer, _SEAT_GONE)
        if len(self._room_of) >= self._house.max_clients:
            raise PeerError(f"the server is full, with {len(self._room_of)} clients; try later")
        try:
            code = room_code(hello.room)
        except ValueError as error:
            raise PeerError(str(error)) from error
        if hello.wish == "watch" or code.startswith(PUBLIC_MARK):
            return self._watch(peer, self._room_to_watch(code), now_ms)
        return self._play(peer, hello, code, now_ms)

    def receive(self, peer: Peer, message: ClientMessage, now_ms: int) -> Mail:
        room = self._room_of[peer]
        try:
            return room.receive(peer, message, now_ms)
        except PeerError:
            raise
        except Exception:
            return self._crash(room)

    def leave(self, peer: Peer, now_ms: int) -> Mail:
        """A client goes for good, and gives up any seat."""
        return self._depart(peer, peer.seat, now_ms)

    def lose(self, peer: Peer, now_ms: int) -> Mail:
        """A link has broken. Its seat is held for a while."""
        return self._depart(peer, None, now_ms)

    def tick(self, now_ms: int) -> Mail:
        mail: Mail = []
        for room in list(self._rooms.values()):
            try:
                mail += room.tick(now_ms)
                if not room.referee and room.code in self._rooms:
                    mail += self._expire(room, now_ms)
            except Exception:
                mail += self._crash(room)
        while self._missed:
            oldest = next(iter(self._missed))
            if self._missed[oldest][0] > now_ms and len(self._missed) <= MAX_ROOMS:
                break
            del self._missed[oldest]
        return mail

    def _play(self, peer: Peer, hello: say.Hello, code: str, now_ms: int) -> Mail:
        room = self._rooms.get(code) if code else self._unpaired
        mail: Mail = []
        if room and not room.referee and None not in room.seats:
            # Between matches, a seat is held for someone absent only until another wants it.
            absent = [seat for seat, sitter in enumerate(room.seats) if sitter and not sitter.peer]
            mail = self._vacate(room, absent[0], now_ms) if absent else []
        if room is None:
            room = self._open(code, hello, now_ms)
        if None not in room.seats:
            return self._watch(peer, room, now_ms)
        sitter = Sitter(peer, clean_name(hello.name), hello.handicap_percent, hello.bot)
        return mail + self._seat(peer, sitter, room, now_ms) + self._pair(room, now_ms)

    def _seat(self, peer: Peer, sitter: Sitter, room: Room, now_ms: int) -> Mail:
        self._room_of[peer], self._claims[sitter.token] = room, (room, sitter)
        return room.sit(peer, sitter, now_ms)

    def _watch(self, peer: Peer, room: Room, now_ms: int) -> Mail:
        mail = room.watch(peer, now_ms)
        self._room_of[peer] = room
        return mail

    def _open(self, code: str, hello: say.Hello, now_ms: int) -> Room:
        if len(self._rooms) >= MAX_ROOMS:
            # Otherwise one address could hold every room, by opening each and hanging up.
            deserted = [room for room in self._rooms.values() if not room.everyone()]
            if not deserted:
                raise PeerError(f"the server has its limit of {MAX_ROOMS} rooms; try later")
            self._close(min(deserted, key=lambda room: room.referee is not None), "")
        number = next(self._numbers)
        room = Room(number, code or f"{PUBLIC_MARK}{number}", self._house, now_ms)
        room.propose(hello.rules, hello.first_to)
        self._rooms[room.code] = room
        return room

    def _depart(self, peer: Peer, given_up: int | None, now_ms: int) -> Mail:
        room = self._room_of.pop(peer, None)
        if room is None:
            return []
        try:
            if given_up is None:
                return room.disconnect(peer, now_ms) + self._tidy(room, now_ms)
            return self._vacate(room, given_up, now_ms) + self._tidy(room, now_ms)
        except Exception:
            return self._crash(room)

    def _pair(self, room: Room, now_ms: int) -> Mail:
        """Keep at most one player waiting in public: a second goes to join the first."""
        if self._unpaired is room:
            self._unpaired = None
        sitters = [sitter for sitter in room.seats if sitter]
        if not room.is_public or len(sitters) != 1 or (peer := sitters[0].peer) is None:
            return []
        if self._unpaired is None:
            self._unpaired = room
            return []
        other, self._unpaired = self._unpaired, None
        return self._move(peer, sitters[0], room, other, now_ms)

    def _move(self, peer: Peer, sitter: Sitter, old: Room, new: Room, now_ms: int) -> Mail:
        old.vacate(old.seats.index(sitter), now_ms)  # Nobody need hear of it: the room closes.
        new.terms = max(new.terms, old.terms) + 1  # A Ready sent for the old room is void.
        sitter.ready_with = None
        return self._close(old, "the players have left") + self._seat(peer, sitter, new, now_ms)

    def _vacate(self, room: Room, seat: int, now_ms: int) -> Mail:
        sitter = room.seats[seat]
        assert sitter
        del self._claims[sitter.token]
        if sitter.played and not sitter.peer:
            self._missed[sitter.token] = (now_ms + MISSED_RESULT_KEPT_MS, sitter)
        return room.vacate(seat, now_ms)

    def _expire(self, room: Room, now_ms: int) -> Mail:
        if room.is_idle(now_ms):
            return self._close(room, f"no match was played for {IDLE_MS // 60_000} minutes")
        if self._unpaired and room.is_public and (peer := room.dawdler(now_ms)):
            return self.leave(peer, now_ms) + dismiss(peer, "you were not ready, and others wait")
        mail: Mail = []
        if overdue := room.overdue_seats(now_ms):
            for seat in overdue:
                mail += self._vacate(room, seat, now_ms)
            mail += self._tidy(room, now_ms)
        return mail

    def _tidy(self, room: Room, now_ms: int) -> Mail:
        if not any(room.seats):
            return self._close(room, "the players have left")
        return self._pair(room, now_ms)

    def _crash(self, room: Room) -> Mail:
        log.exception("%s: closed by a bug in the server", room)
        return self._close(room, "a bug in the server ended this room; join again to play")

    def _close(self, room: Room, reason: str) -> Mail:
        self._rooms.pop(room.code, None)
        if self._unpaired is room:
            self._unpaired = None
        for sitter in filter(None, room.seats):
            self._claims.pop(sitter.token, None)
        mail: Mail = []
        for peer in room.everyone():
            self._room_of.pop(peer, None)
            mail += dismiss(peer, reason)
        return mail

    def _tell_missed_result(self, peer: Peer, hello: say.Hello, now_ms: int) -> Mail:
        for token in hello.tokens:
            if token in self._missed:
                welcome = mail_to([peer], [say.Welcome(now_ms, 0, token)])
                return welcome + self._missed[token][1].brief(peer, now_ms)
        return []

    def _public_rooms(self) -> list[Room]:
        return [room for room in self._rooms.values() if room.is_public]

    def _room_to_watch(self, code: str) -> Room:
        if not code:
            public = self._public_rooms()
            room = max(public, key=lambda room: room.referee is not None, default=None)
        else:
            room = self._rooms.get(code)
        if room is None:
            raise PeerError("nobody is in that room" if code else "there is no public match yet")
        return room

    def _listing(self) -> say.Listing:
        listed = (
            say.Listed(
                code=room.code,
                names=(room.name_at(0), room.name_at(1)),
                rules=room.referee.match.setup.rules.name,
                wins=room.referee.match.standing.wins,
                spectators=len(room.spectators),
            )
            for room in self._public_rooms()
            if room.referee
        )
        return say.Listing(tuple(itertools.islice(listed, MAX_LISTED_MATCHES)))
