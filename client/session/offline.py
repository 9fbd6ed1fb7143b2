"""Works out who sits where in a game on this machine."""

import secrets
from typing import NamedTuple

from client.plan import HotSeat, Options, Solo, VersusCpu
from client.storage.records_entry import Kind
from client.storage.settings import Settings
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
    stand_in = Cast(options.bot_level, options.bot_command) if options.bot_level else None
    name = name_for(options, settings) or default_name(0)
    my_seats = (0, 1) if isinstance(plan, HotSeat) else (0,)
    cpus = {seat: stand_in for seat in my_seats if stand_in}

    if isinstance(plan, Solo):
        setup = Setup(
            plan.rules,
            plan.mode,
            seed,
            (Player(name, settings.player.handling, bot=bool(stand_in)),),
            level=plan.level,
            countdown_ms=PRACTICE_COUNTDOWN_MS if plan.mode == "practice" else SOLO_COUNTDOWN_MS,
            positions=(plan.position,) if plan.position else (),
        )
        return Table(setup, "solo", my_seats, cpus)

    mine, theirs = plan.handicap_percents
    if isinstance(plan, HotSeat):
        players = (
            Player(name, settings.hot_seat_left.handling, mine, bool(stand_in)),
            Player(default_name(1), settings.hot_seat_right.handling, theirs, bool(stand_in)),
        )
        setup = Setup(plan.rules, "versus", seed, players, plan.first_to)
        return Table(setup, "hot-seat", my_seats, cpus)

    cpus[1] = Cast(plan.level, None if stand_in else options.bot_command)
    players = (
        Player(name, settings.player.handling, mine, bool(stand_in)),
        Player(
            f"{'Bot' if cpus[1].command else 'CPU'} {plan.level}", handicap_percent=theirs, bot=True
        ),
    )
    setup = Setup(plan.rules, "versus", seed, players, plan.first_to, positions=plan.positions)
    return Table(setup, "cpu", my_seats, cpus)


def name_for(options: Options, settings: Settings) -> str:
    return clean_name(settings.name if options.name is None else options.name)
