"""Puts a bot to work: as a player in a seat, or as an adviser."""

from collections.abc import Callable
from copy import copy
from queue import SimpleQueue
from threading import Thread

from client.cpu import messages
from client.cpu.choice import check_possible, playable
from client.cpu.dialogue import Dialogue
from client.cpu.driver import Driver
from client.cpu.messages import BotError
from client.links.bot_process import BotProcess
from client.play.view import Play
from shared import clock
from shared.engine.moves import spawn
from shared.engine.well import NO_PIECE, Well
from shared.text import printable

START_MS = 15_000
ANSWER_MS = 5000
# With no clock to think by, the CPU searches a beam this wide, and other bots get this long.
_PATIENT_BEAM, _PATIENT_THINKING_S = 5, 0.02
_ADVICE_BEAM, _ADVICE_THINKING_S = 50, 0.2
_ADVICE_TRIES = 10


class _Link:
    """A dialogue, joined to the process that it is held with."""

    def __init__(
        self,
        command: str | None,
        terms: messages.UseRules,
        wake: Callable[[], None],
        thinking_s: float,
    ) -> None:
        self.problem: str | None = None
        self._name = "The CPU" if command is None else f"The bot `{command[:60]}`"
        self._dialogue = Dialogue(terms)
        self._process: BotProcess | None = None
        try:
            self._process = BotProcess(command, wake, thinking_s if command else 0)
        except BotError as error:
            self._fail(error)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _fail(self, error: BotError) -> None:
        self.problem = printable(f"{self._name} {error}")
        self.close()

    def _patience_ms(self) -> int:
        return ANSWER_MS if self._dialogue.awaited is messages.Suggestion else START_MS

    def _silence(self) -> BotError:
        return BotError(f"did not answer within {self._patience_ms() / 1000:g} s")

    def _exchange(self, process: BotProcess, block: bool) -> None:
        dialogue = self._dialogue
        for outgoing in dialogue.take_messages():
            process.send(outgoing)
        deadline_ms = clock.now_ms() + self._patience_ms()
        while block and dialogue.awaited:
            if not (message := process.receive(max(0, deadline_ms - clock.now_ms()) / 1000)):
                raise self._silence()
            dialogue.hear(message)


class Cpu(_Link):
    """Plays a seat. A `patient` one waits for each answer, for games that run in virtual time."""

    def __init__(
        self,
        level: int,
        command: str | None,
        seed: int,
        wake: Callable[[], None],
        patient: bool = False,
    ) -> None:
        terms = messages.UseRules(level=level, seed=seed, beam=_PATIENT_BEAM if patient else None)
        super().__init__(command, terms, wake, _PATIENT_THINKING_S if patient else 0)
        self._driver = Driver(self._dialogue, level, seed)
        self._patient = patient
        self._answer_due: int | None = None

    def act(self, play: Play, seat: int, now_ms: int) -> None:
        """Take in the bot's answers, and press or release the key that is due."""
        if not (process := self._process):
            return
        dialogue, driver = self._dialogue, self._driver
        try:
            while message := process.receive():
                dialogue.hear(message)
            if not dialogue.awaited:
                self._answer_due = None
            elif self._answer_due is not None and now_ms >= self._answer_due:
                raise self._silence()
            change = driver.step(play.view(), seat, now_ms)
            while self._patient and dialogue.awaited:
                self._exchange(process, block=True)
                change = change or driver.step(play.view(), seat, now_ms)
            self._exchange(process, block=False)
            if dialogue.awaited and self._answer_due is None:
                self._answer_due = now_ms + self._patience_ms()
        except BotError as error:
            self._fail(error)
            change = driver.let_go(now_ms)
        if change:
            play.key(seat, *change, now_ms)

    def wake_at(self) -> int | None:
        times = [due for due in (self._driver.due, self._answer_due) if due is not None]
        return min(times) if times and self._process else None


class Adviser(_Link):
    """Says where the CPU would put a piece. It calls `wake` when it has an answer or a problem."""

    def __init__(self, command: str | None, wake: Callable[[], None]) -> None:
        terms = messages.UseRules(beam=_ADVICE_BEAM)
        self._questions: SimpleQueue[Well | None] = SimpleQueue()
        super().__init__(command, terms, lambda: None, _ADVICE_THINKING_S)
        self._wake = wake
        self._asked: Well | None = None
        self._answered: tuple[Well, tuple[int, int]] | None = None
        if self._process:
            Thread(target=self._work, args=(self._process,), daemon=True).start()

    def ask(self, well: Well) -> None:
        """Ask about a well's falling piece, as it was dealt, in place of any earlier question."""
        self._asked = None
        if well.piece != NO_PIECE:
            self._asked = fresh = copy(well)
            spawn(fresh, fresh.deal)
            fresh.hold_used = well.hold_used
            self._questions.put(fresh)

    def answer(self) -> tuple[int, int] | None:
        """Return the (piece, at) for the last question, once known. It may be the held piece."""
        answered = self._answered
        return answered[1] if answered and answered[0] is self._asked else None

    def close(self) -> None:
        super().close()
        self._questions.put(None)

    def _work(self, process: BotProcess) -> None:
        try:
            while well := self._questions.get():
                if well is self._asked and (place := self._consult(process, well)):
                    self._answered = well, place
                    self._wake()
        except BotError as error:
            if self._process:
                self._fail(error)
                self._wake()

    def _consult(self, process: BotProcess, well: Well) -> tuple[int, int] | None:
        dialogue = self._dialogue
        while not dialogue.agree(well.rules):
            self._exchange(process, block=True)
        dialogue.show(well)
        for _ in range(_ADVICE_TRIES):
            dialogue.ask()
            self._exchange(process, block=True)
            if moves := dialogue.moves:
                break
        else:
            raise BotError("keeps answering that it has no move")
        dialogue.rest()
        self._exchange(process, block=False)
        for piece, at, _ in playable(well, moves, dialogue.notation):
            return piece, at
        check_possible(well, moves, dialogue.notation)
        return None
