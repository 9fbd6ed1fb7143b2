"""What an input means: the seat and the action or command that the settings bind it to."""

from enum import Enum, auto
from typing import NamedTuple

from client.storage import input_names
from client.storage.bindings import State
from client.storage.settings import Settings
from shared.engine.keys import Action


class Command(Enum):
    """What a player asks of the screen rather than of the engine."""

    READY = auto()
    PAUSE = auto()
    MENU = auto()
    HELP = auto()
    START = auto()
    RESTART = auto()
    HINT = auto()
    COPY = auto()
    PASTE = auto()
    # The rest act only in the replay viewer.
    STEP_BACK = auto()
    STEP_ON = auto()
    SLOWER = auto()
    FASTER = auto()
    SKIP_BACK = auto()
    SKIP_ON = auto()
    TO_START = auto()
    TO_END = auto()
    OTHER_WELL = auto()
    TAKE_OVER = auto()
    STATISTICS = auto()
    LEAVE = auto()


class Intent(NamedTuple):
    seat: int
    action: Action | Command
    pressed: bool


_HELD_ACTIONS = (Action.LEFT, Action.RIGHT, Action.SOFT_DROP)
_Target = tuple[int, Action | Command]
_BY_NAME: dict[str, Action | Command] = {**Action.__members__, **Command.__members__}


def _targets(settings: Settings, state: State) -> dict[str, _Target]:
    way_out = Command.LEAVE if state is State.REPLAY else Command.MENU
    targets: dict[str, _Target] = {"ESCAPE": (0, way_out)}
    for binding in settings.bindings(state):
        targets[binding.input] = (binding.seat, _BY_NAME[binding.action.upper()])
    return targets


class Mapper:
    """Turns presses and releases into intents. `state` may change at any time."""

    def __init__(self, settings: Settings, state: State) -> None:
        self.state = state
        self._targets = {each: _targets(settings, each) for each in State}
        # A key keeps the meaning that it was pressed with, so a change of state strands nothing.
        self._held: dict[str, _Target] = {}

    def feed(self, name: str, pressed: bool) -> list[Intent]:
        """An action's presses and releases alternate, however many keys it has."""
        if not pressed:
            target = self._held.pop(name, None)
            return [Intent(*target, False)] if target and target not in self._held.values() else []
        targets = self._targets[self.state]
        target = targets.get(name) or targets.get(input_names.on_any_pad(name))
        if target is None:
            return []
        already_down = target in self._held.values()
        self._held[name] = target
        if not already_down:
            return [Intent(*target, True)]
        # A second key for a turn turns again; one for a held direction must not restart DAS.
        return [] if target[1] in _HELD_ACTIONS else [Intent(*target, False), Intent(*target, True)]

    def release_all(self) -> list[Intent]:
        """Let go of everything, as when a menu opens over the game."""
        targets = dict.fromkeys(self._held.values())
        self._held.clear()
        return [Intent(*target, False) for target in targets]

    def label(self, action: Action | Command, seat: int = 0, *, pad: bool = False) -> str:
        """The keys for `action` in this state, such as "X / Up"; its buttons if `pad` or no key."""
        names = [name for name, to in self._targets[self.state].items() if to == (seat, action)]
        preferred = [name for name in names if input_names.is_pad(name) == pad]
        return " / ".join(map(input_names.label, preferred or names))
