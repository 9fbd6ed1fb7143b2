"""What the host chose for the whole server."""

from dataclasses import dataclass, field

from shared.engine.round import Tape
from shared.engine.rules import Rules
from shared.engine.setup import DEFAULT_FIRST_TO, Setup
from shared.protocol.limits import DEFAULT_MAX_CLIENTS, MAX_HANDSHAKES
from shared.rulesets import BUILT_IN, load_rules


@dataclass
class House:
    rules: Rules
    first_to: int = DEFAULT_FIRST_TO
    seed: int | None = None
    password: str = field(default="", repr=False)
    max_clients: int = DEFAULT_MAX_CLIENTS
    max_handshakes: int = MAX_HANDSHAKES

    def __post_init__(self) -> None:
        self.rule_sets = {name: load_rules(name) for name in BUILT_IN}
        self.rule_sets[self.rules.name] = self.rules
        # Matches that have finished a round, by id, until whoever saves replays collects them.
        self.unsaved: dict[str, tuple[Setup, tuple[Tape, ...]]] = {}
