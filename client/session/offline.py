"""Works out who sits where in a game on this machine."""

import secrets
from typing import NamedTuple

from client.cpu.levels import BOT_HANDLING
from client.plan import HotSeat, Options, Solo, VersusCpu
from client.storage.records_entry import Kind
from client.storage.settings import Controls, Settings
from shared.engine.setup import MAX_SEED, Player, Setup
from shared.text import clean_name, default_name

SOLO_COUNTDOWN_MS = 1500
PRACTICE_COUNTDOWN_MS = 1


class Cast(NamedTuple):
    """A CPU's level, and the outside program that thinks for it, if any."""

    level: int
    command: str | None


class Table(NamedTuple):
    setup: Setup
    kind: Kind
    my_seats: tuple[int, ...]
    cpus: dict[int, Cast]


def table_for(plan: Solo | HotSeat | VersusCpu, options: Options, settings: Settings) -> Table:
    seed = secrets.randbelow(MAX_SEED) if options.seed is None else options.seed
    name = name_for(options, settings) or default_name(0)
    my_seats = (0, 1) if isinstance(plan, HotSeat) else (0,)
    cpus = {s: Cast(options.bot_level, options.bot_command) for s in my_seats if options.bot_level}

    def player(seat: int, name: str, controls: Controls) -> Player:
        percent = 100 if isinstance(plan, Solo) else plan.handicap_percents[seat]
        handling = BOT_HANDLING if seat in cpus else controls.handling
        return Player(name, handling, percent, bot=seat in cpus)

    if isinstance(plan, Solo):
        setup = Setup(
            plan.rules,
            plan.mode,
            seed,
            (player(0, name, settings.player),),
            level=plan.level,
            countdown_ms=PRACTICE_COUNTDOWN_MS if plan.mode == "practice" else SOLO_COUNTDOWN_MS,
            positions=(plan.position,) if plan.position else (),
        )
        return Table(setup, "solo", my_seats, cpus)

    if isinstance(plan, HotSeat):
        left = player(0, name, settings.hot_seat_left)
        right = player(1, default_name(1), settings.hot_seat_right)
        setup = Setup(plan.rules, "versus", seed, (left, right), plan.first_to)
        return Table(setup, "hot-seat", my_seats, cpus)

    # An outside program plays my seat if a bot does, and otherwise my opponent's.
    cpus[1] = Cast(plan.level, None if cpus else options.bot_command)
    opponent = f"{'Bot' if cpus[1].command else 'CPU'} {plan.level}"
    players = (player(0, name, settings.player), player(1, opponent, settings.player))
    setup = Setup(plan.rules, "versus", seed, players, plan.first_to, positions=plan.positions)
    return Table(setup, "cpu", my_seats, cpus)


def name_for(options: Options, settings: Settings) -> str:
    return clean_name(settings.name if options.name is None else options.name)
