"""Reads the flags of `tetris-client` into a plan and options, refusing those that do not fit."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

import msgspec

from client.plan import (
    CPU_LEVELS,
    DEFAULT_CPU_LEVEL,
    HotSeat,
    Join,
    Options,
    Plan,
    Review,
    Solo,
    VersusCpu,
)
from client.storage.files import default_data_dir
from shared.commandline import Parser, whole_number
from shared.engine.rules import Name
from shared.engine.setup import DEFAULT_FIRST_TO, MIN_HANDICAP_PERCENT, SoloMode
from shared.protocol.address import parse_address, private_room_code, room_code
from shared.rulesets import BUILT_IN, DEFAULT_RULES, load_rules

T = TypeVar("T")

_ONLINE = ("address",)
_VERSUS = ("address", "hot_seat", "cpu")
_GAMES = (*_VERSUS, "solo")
_WORDS = {"address": "HOST[:PORT]"}
# Each of these flags means something only beside one of the others.
_NEEDS = {
    "room": _ONLINE,
    "private": _ONLINE,
    "watch": _ONLINE,
    "list": _ONLINE,
    "tls": _ONLINE,
    "tls_trust": _ONLINE,
    "handicap": _VERSUS,
    "first_to": _VERSUS,
    "rules": _GAMES,
    "bot": _GAMES,
    "headless": ("bot",),
    "verify": ("replay",),
}


class Request(NamedTuple):
    plan: Plan | None
    options: Options
    verify: bool
    list_matches: bool
    search_lan: bool


def read_flags(argv: Sequence[str] | None) -> Request:
    """Exits on a bad flag. Raises DataError for a bad rule file."""
    parser = _parser()
    flags = parser.parse_args(argv)
    if flags.bot_command and not flags.bot and (flags.address or flags.hot_seat or flags.solo):
        flags.bot = DEFAULT_CPU_LEVEL
    for name, needed in _NEEDS.items():
        if getattr(flags, name) and not any(getattr(flags, other) for other in needed):
            parser.error(f"{_spelled(name)} goes with {' or '.join(map(_spelled, needed))}")
    if flags.address and flags.seed is not None:
        parser.error("online, only the server can set --seed")
    if flags.watch and flags.bot:
        parser.error("a spectator has no seat for --bot to play")
    if flags.headless and flags.solo == "practice":
        parser.error("practice never ends, so it cannot be --headless")
    options = Options(
        data_dir=flags.data_dir or default_data_dir(),
        name=flags.name,
        audio=not flags.no_audio,
        bot_level=flags.bot,
        bot_command=flags.bot_command,
        seed=flags.seed,
        headless=flags.headless,
    )
    plan = _join(parser, flags) if flags.address else _offline_plan(flags)
    return Request(plan, options, flags.verify, flags.list, flags.lan)


def _parser() -> Parser:
    parser = Parser(prog="tetris-client", description="Play Tetris. With no mode, open the menu.")
    level = whole_number(CPU_LEVELS[0], CPU_LEVELS[-1])
    with_level: dict[str, Any] = {
        "nargs": "?",
        "const": DEFAULT_CPU_LEVEL,
        "type": level,
        "metavar": "LEVEL",
    }

    mode = parser.add_mutually_exclusive_group().add_argument
    mode("address", nargs="?", type=_flag(parse_address), metavar="HOST[:PORT]", help="play online")
    mode("--hot-seat", action="store_true", help="two players on one keyboard")
    mode("--cpu", **with_level, help="play the CPU, at a level from 1 to 10 (default: 5)")
    mode("--solo", choices=get_args(SoloMode), type=str.lower, help="play alone")
    mode("--replay", type=Path, metavar="FILE", help="watch a replay")
    mode("--lan", action="store_true", help="list the servers on the local network")

    add = parser.add_argument
    add("--name", help="your name")
    parser.add_match_flags()
    add("--handicap", type=_flag(_percent), metavar="X", help="scale your own attack: 0.1 to 1")
    room = parser.add_mutually_exclusive_group().add_argument
    room("--room", type=_flag(room_code), metavar="CODE", help="meet a friend in this room")
    room("--private", action="store_true", help="make a room whose code cannot be guessed")
    add("--watch", action="store_true", help="watch a room, or else a public match")
    add("--list", action="store_true", help="list the server's public matches")
    add("--tls", action="store_true", help="use TLS, and verify the server's certificate")
    add("--tls-trust", type=Path, metavar="F", help="use TLS, and trust the host's own certificate")
    add("--bot", **with_level, help="the CPU plays your seat")
    add("--bot-command", metavar="CMD", help="an outside program stands in for the CPU")
    add("--headless", action="store_true", help="with --bot: no window; print one JSON line")
    add("--verify", action="store_true", help="with --replay: no window; print one JSON line")
    add("--data-dir", type=Path, metavar="DIR", help="keep settings, replays and records there")
    add("--no-audio", action="store_true", help="play in silence")
    return parser


def _join(parser: Parser, flags: argparse.Namespace) -> Join:
    rules = flags.rules
    if rules is not None:
        known_here = rules.lower() in BUILT_IN or Path(rules).is_file()
        rules = load_rules(rules).name if known_here else rules.removesuffix(".toml")
        try:
            msgspec.convert(rules, Name)
        except msgspec.ValidationError:
            parser.error("online, --rules names one of the server's sets; the host loads the file")
    return Join(
        address=flags.address,
        room=private_room_code() if flags.private else flags.room or "",
        private=flags.private,
        watch=flags.watch,
        password=flags.password,
        tls=flags.tls or flags.tls_trust is not None,
        tls_trust=flags.tls_trust,
        rules_name=rules,
        first_to=flags.first_to,
        handicap_percent=flags.handicap or 100,
    )


def _offline_plan(flags: argparse.Namespace) -> Plan | None:
    if flags.replay:
        return Review(flags.replay)
    if not (flags.solo or flags.hot_seat or flags.cpu):
        return None
    rules = load_rules(flags.rules or DEFAULT_RULES)
    first_to, handicaps = flags.first_to or DEFAULT_FIRST_TO, (flags.handicap or 100, 100)
    if flags.hot_seat:
        return HotSeat(rules, first_to, handicaps)
    return (
        VersusCpu(rules, flags.cpu, first_to, handicaps) if flags.cpu else Solo(rules, flags.solo)
    )


def _percent(text: str) -> int:
    try:
        share = float(text)
    except ValueError:
        share = 0
    if not MIN_HANDICAP_PERCENT / 100 <= share <= 1:
        raise ValueError(f"{text!r} is not a number from {MIN_HANDICAP_PERCENT / 100} to 1")
    return round(share * 100)


def _flag(read: Callable[[str], T]) -> Callable[[str], T]:
    """Have argparse show the reader's own words, which it does for one kind of error only."""

    def read_flag(text: str) -> T:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return read_flag


def _spelled(name: str) -> str:
    return _WORDS.get(name, "--" + name.replace("_", "-"))
