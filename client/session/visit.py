"""A stay on a server, perhaps our own: the connection, and the token that outlives a crash."""

import contextlib
from collections.abc import Callable

from client.cpu.levels import BOT_HANDLING
from client.links.connection import Connection
from client.links.host import HostedServer
from client.plan import Host, Join, Options
from client.session.offline import name_for
from client.storage.notice import Notice
from client.storage.seats import SeatTokens
from client.storage.settings import Settings
from shared.protocol.address import Address
from shared.protocol.messages import Hello


class Visit:
    def __init__(
        self, plan: Join | Host, options: Options, settings: Settings, wake: Callable[[], None]
    ) -> None:
        self.hosted = HostedServer(plan, options.seed) if isinstance(plan, Host) else None
        if isinstance(plan, Host):
            here = Address("127.0.0.1")
            plan = Join(here, password=plan.password, handicap_percent=plan.handicap_percent)
        name = name_for(options, settings)
        room = None if plan.private else plan.room
        self._tokens = SeatTokens(options.data_dir, plan.address, room, name)
        self._token = b""
        self._readied: tuple[str, int, int] | None = None
        self._answered: tuple[int, ...] = ()
        hello = Hello(
            wish="watch" if plan.watch else "play",
            name=name,
            room=plan.room,
            tokens=() if plan.watch else self._tokens.load(),
            rules=plan.rules_name,
            first_to=plan.first_to,
            handicap_percent=plan.handicap_percent,
            bot=bool(options.bot_level),
        )
        handling = BOT_HANDLING if options.bot_level else settings.player.handling
        start_server = self.hosted.start if self.hosted else None
        self.connection = Connection(plan, hello, handling, wake, start_server)

    def keep_token(self) -> list[Notice]:
        """Store a new token, and return what to tell the player."""
        with self.connection.state() as play:
            token = play.token
        if token != self._token and not self.hosted:  # Our own server would die with us.
            self._token = token
            try:
                self._tokens.keep(token)
            except OSError as error:
                return [Notice(f"A restart could not rejoin this match: {error}")]
        return []

    def be_agreeable(self, rematch: bool, now_ms: int) -> None:
        """Act for a bot, which is always ready and grants every pause."""
        with self.connection.state() as play:
            here = play.room()
            if here.link != "connected" or here.room is None or here.seat is None:
                return
            terms = (here.room.code, here.room.terms, play.reconnects)
            wants_match = rematch or play.match is None
            if wants_match and not here.room.playing and terms != self._readied:
                self._readied = terms
                play.ready()
            if here.pause_askers != self._answered:
                self._answered = here.pause_askers
                if here.pause_askers == (1 - here.seat,):
                    play.toggle_pause(now_ms)

    def close(self) -> None:
        with self.connection.state() as play:
            seat_may_be_held = play.link == "reconnecting"
        self.connection.close()
        if self._token and not seat_may_be_held:
            with contextlib.suppress(OSError):  # A stale token claims nothing.
                self._tokens.forget(self._token)
        if self.hosted:
            self.hosted.close()
