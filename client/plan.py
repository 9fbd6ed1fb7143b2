"""What to play, as the command line or a menu asks for it."""

from pathlib import Path

from msgspec import Struct

from shared.engine.rules import Rules
from shared.engine.setup import DEFAULT_FIRST_TO, Position, SoloMode
from shared.protocol.address import Address

CPU_LEVELS = range(1, 11)
DEFAULT_CPU_LEVEL = 5


class Options(Struct, frozen=True):
    """What the command line says about the whole run."""

    data_dir: Path
    name: str | None = None  # In place of the one in the settings.
    audio: bool = True
    bot_level: int | None = None  # The CPU plays my seat.
    bot_command: str | None = None  # An outside program stands in for the built-in CPU.
    seed: int | None = None
    headless: bool = False


class Solo(Struct, frozen=True):
    rules: Rules
    mode: SoloMode
    level: int | None = None
    position: Position | None = None


class HotSeat(Struct, frozen=True):
    rules: Rules
    first_to: int = DEFAULT_FIRST_TO
    handicap_percents: tuple[int, int] = (100, 100)


class VersusCpu(Struct, frozen=True):
    rules: Rules
    level: int = DEFAULT_CPU_LEVEL
    first_to: int = DEFAULT_FIRST_TO
    handicap_percents: tuple[int, int] = (100, 100)
    positions: tuple[Position, ...] = ()  # Mine, then the CPU's.


class Join(Struct, frozen=True):
    address: Address
    room: str = ""
    private: bool = False  # The code was made up just now, so a restart would not repeat it.
    watch: bool = False
    password: str = ""
    tls: bool = False
    tls_trust: Path | None = None  # The host's own certificate.
    rules_name: str | None = None  # These two count only for the first to arrive.
    first_to: int | None = None
    handicap_percent: int = 100


class Host(Struct, frozen=True):
    """Start a server as a child process, and join it."""

    rules: str  # A built-in set's name, or a file.
    first_to: int = DEFAULT_FIRST_TO
    handicap_percent: int = 100
    password: str = ""
    lan: bool = False


class Review(Struct, frozen=True):
    path: Path


GamePlan = Solo | HotSeat | VersusCpu | Join | Host
Plan = GamePlan | Review
