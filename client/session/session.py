"""One running game, as both the window and `--headless` drive it."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING

from client.links.bot import Cpu
from client.plan import GamePlan, Host, Join, Options
from client.play.local import LocalPlay
from client.play.view import Play
from client.session.keeper import Keeper
from client.session.offline import Cast, table_for
from client.storage.notice import Notice
from client.storage.settings import Settings
from shared.engine.events import Event
from shared.engine.randomizer import dice_for

if TYPE_CHECKING:
    from client.links.connection import Connection
    from client.session.visit import Visit


class Session:
    """`wake` is called from other threads when there is news, to ask for an `update`."""

    play: Play

    def __init__(
        self,
        plan: GamePlan,
        options: Options,
        settings: Settings,
        wake: Callable[[], None],
        now_ms: int,
    ) -> None:
        self.online: Connection | None = None
        self.bot_problem: str | None = None
        self._options = options
        self._visit: Visit | None = None
        self._notices: list[Notice] = []
        if isinstance(plan, Join | Host):
            from client.session import visit  # asyncio is slow to import.

            self._visit = visit.Visit(plan, options, settings, wake)
            self.play = self.online = self._visit.connection
            self._keeper = Keeper(options.data_dir, "online", wake)
            self._my_players: tuple[int, ...] = (0,)
            casts = {0: Cast(options.bot_level, options.bot_command)} if options.bot_level else {}
            seed = secrets.randbits(32)
        else:
            table = table_for(plan, options, settings)
            self.play = LocalPlay(secrets.token_hex(8), table.setup, now_ms)
            self._keeper = Keeper(options.data_dir, table.kind, wake)
            self._my_players, casts, seed = table.my_seats, table.cpus, table.setup.seed
        patient = options.headless and not self.online
        self._cpus = {
            player: Cpu(cast.level, cast.command, dice_for(seed, player), wake, patient)
            for player, cast in casts.items()
        }

    @property
    def invitation(self) -> list[str]:
        """What a friend types to join, once a server that we host is up."""
        return self._visit.hosted.invitation if self._visit and self._visit.hosted else []

    @property
    def stopped_bots(self) -> list[int]:
        return [player for player, cpu in self._cpus.items() if cpu.problem]

    def key(self, player: int, action: int, pressed: bool, now_ms: int) -> None:
        """Play a person's key. `player` counts from the left of the screen."""
        if player in self._my_players and player not in self._cpus:
            self.play.key(player, action, pressed, now_ms)

    def update(self, now_ms: int) -> list[tuple[int, Event]]:
        """Play on to now, and return what happened as (seat, event)."""
        events = self.play.advance(now_ms)
        if self._visit:
            self._notices += self._visit.keep_token()
            if self._cpus:
                self._visit.be_agreeable(not self._options.headless, now_ms)
        if (view := self.play.view()) is None:
            return events
        if self._cpus and not (self.online and self.online.room().seat is None):
            for player, cpu in self._cpus.items():
                cpu.act(self.play, player ^ view.left_seat, now_ms)
            events += self.play.advance(now_ms)
        self._follow_bots()
        self._save()
        return events

    def wake_at(self) -> int | None:
        times = [self.play.wake_at(), *(cpu.wake_at() for cpu in self._cpus.values())]
        return min((time for time in times if time is not None), default=None)

    def take_notices(self) -> list[Notice]:
        notices, self._notices = self._notices, []
        return notices + self._keeper.take_notices()

    def end(self) -> None:
        """End an offline game where it stands."""
        if isinstance(self.play, LocalPlay):
            self.play.quit()
            self._save()

    def close(self) -> None:
        if self._visit:
            self._visit.close()
        self._save()
        for cpu in self._cpus.values():
            cpu.close()
        self._keeper.close()

    def _follow_bots(self) -> None:
        for cpu in self._cpus.values():
            if cpu.problem and not self.bot_problem:
                self.bot_problem = cpu.problem
                self._notices.append(Notice(cpu.problem))

    def _save(self) -> None:
        if view := self.play.view():
            self._keeper.follow(view, tuple(player ^ view.left_seat for player in self._my_players))
