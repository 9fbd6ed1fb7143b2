"""The game's side of the bot protocol: it keeps a bot's idea of the well true."""

from typing import NamedTuple

from msgspec.structs import replace

from client.cpu import messages
from client.cpu.judge import cleared
from client.cpu.messages import BotError, Message, Move
from client.cpu.notation import Notation, kind_of
from client.cpu.paths import is_heavy
from client.cpu.placements import Placement, finder_for
from shared.engine.garbage import meter
from shared.engine.rules import Rules
from shared.engine.well import Well
from shared.rulesets import DEFAULT_RULES, load_rules


class _Belief(NamedTuple):
    """What the bot takes the well to be."""

    stack: int
    held: int | None
    heavy: bool
    queue: tuple[int, ...]


class Dialogue:
    def __init__(self, terms: messages.UseRules) -> None:
        self.awaited: type[Message] | None = messages.Info
        self.moves: list[Move] | None = None  # The answer to the last `ask`.
        self._terms = terms
        self._reads_rules = False
        self._rules: Rules | None = None
        self._belief: _Belief | None = None
        self._outbox: list[Message] = []
        self.notation: Notation

    def take_messages(self) -> list[Message]:
        outbox, self._outbox = self._outbox, []
        return outbox

    def hear(self, message: Message) -> None:
        if isinstance(message, messages.Refusal):
            raise BotError(f"refused to play: {message.reason[:100] or 'it gave no reason'}")
        if type(message) is self.awaited:
            self.awaited = None
            if isinstance(message, messages.Info):
                self._reads_rules = messages.RULE_SET_FEATURE in message.features
            elif isinstance(message, messages.Suggestion):
                self.moves = message.moves

    def agree(self, rules: Rules) -> bool:
        """Settle the rules, and tell whether the bot is ready for the next message."""
        if not self.awaited and rules is not self._rules:
            if rules != self._rules:
                self._offer(rules)
            self._rules = rules
        return not self.awaited

    def show(self, well: Well) -> None:
        """Tell the bot of new pieces, or start it afresh if the well is not what it expects."""
        names, incoming = self.notation.names, meter(well)[1]
        queue = tuple(map(kind_of, (well.deal, *well.previews)))
        held = kind_of(well.held) if well.held else None
        truth = _Belief(well.solid & well.grid.inside, held, is_heavy(well), queue)
        belief = self._belief
        if belief and belief == truth._replace(queue=queue[: len(belief.queue)]):
            new = queue[len(belief.queue) :]
            self._outbox += [messages.NewPiece(names[kind], incoming) for kind in new]
        else:
            self._stop()
            start = messages.Start(
                hold=None if held is None else names[held],
                queue=[names[kind] for kind in queue],
                combo=well.combo,
                back_to_back=well.chain > 0,
                board=self.notation.board(well),
                randomizer=self.notation.randomizer_state(well),
                incoming=incoming,
                chain=well.chain,
                heavy=truth.heavy,
            )
            self._outbox.append(start)
        self._belief, self.moves = truth, None

    def ask(self) -> None:
        self._outbox.append(messages.Suggest())
        self.awaited, self.moves = messages.Suggestion, None

    def play(self, placement: Placement) -> None:
        """Announce a move before its keys are pressed, so that the bot thinks on meanwhile."""
        assert self._belief, "a move follows `show`"
        (piece, at, _), (stack, held, heavy, queue) = placement, self._belief
        grid, used = self.notation.grid, 1
        if piece // 4 != queue[0]:
            held, used = queue[0], 2 if held is None else 1
        stack, _ = cleared(grid, stack | grid.masks[piece] << at)
        self._belief = _Belief(stack, held, heavy, queue[used:])
        self._outbox.append(messages.PlayMove(self.notation.move(placement)))

    def rest(self) -> None:
        """Stop the bot's thinking until the next `show`."""
        if not self.awaited:
            self._stop()

    def _stop(self) -> None:
        if self._belief:
            self._outbox.append(messages.Stop())
        self._belief = None

    def _offer(self, rules: Rules) -> None:
        if not self._reads_rules and not _is_standard(rules):
            raise BotError(
                f"cannot play {rules.name}: it knows only the usual pieces, with hold, in a "
                "10 x 40 well"
            )
        self._stop()
        self.notation = Notation(rules)
        finder_for(rules)  # Built during the countdown, so that it costs no frame in play.
        rule_set = rules if self._reads_rules else None
        self._outbox.append(
            replace(self._terms, randomizer=self.notation.randomizer, rule_set=rule_set)
        )
        self.awaited = messages.Ready


def _is_standard(rules: Rules) -> bool:
    def essentials(of: Rules) -> object:
        turns = {name: piece.turns for name, piece in of.pieces.items()}
        return turns, of.well.width, of.well.height, of.dealing.hold

    return essentials(rules) == essentials(load_rules(DEFAULT_RULES))
