"""Runs offline games between bots, for the tests and the measurements."""

from contextlib import ExitStack, closing
from threading import Event

from client.cpu import messages
from client.cpu.bot import Bot
from client.cpu.dialogue import Dialogue
from client.cpu.driver import Driver
from client.cpu.levels import BOT_HANDLING
from client.links.bot import Cpu
from client.play.local import LocalPlay
from shared import clock
from shared.engine.setup import Player, Setup
from shared.rulesets import load_rules


def bot_setup(rules="modern", mode="sprint", seed=1, handling=BOT_HANDLING, **more):
    players = (Player(handling=handling, bot=True),) * (2 if mode == "versus" else 1)
    return Setup(load_rules(rules), mode, seed, players, countdown_ms=1, **more)


def run(play, cpus, until=lambda view: False, now=0, wait=lambda due: due):
    """Play until the match ends, a bot fails or `until` says so. Return the time."""
    while True:
        play.advance(now)
        for seat, cpu in enumerate(cpus):
            cpu.act(play, seat, now)
        view = play.view()
        if view.standing.over or until(view) or any(cpu.problem for cpu in cpus):
            return now
        times = [
            due for due in (play.wake_at(), *(cpu.wake_at() for cpu in cpus)) if due is not None
        ]
        now = wait(max(now + 1, min(times)))


def play_out(setup, levels, commands=(None, None), live=False, until=lambda view: False):
    """Play a match through real bot processes. Return the last view and the bots' problems."""
    news = Event()

    def wait(due):
        news.wait(max(0, due - clock.now_ms()) / 1000)
        news.clear()
        return clock.now_ms()

    with ExitStack() as stack:
        cpus = [
            stack.enter_context(
                closing(Cpu(level, commands[seat], 2 * setup.seed + seat, news.set, not live))
            )
            for seat, level in enumerate(levels)
        ]
        now = clock.now_ms() if live else 0
        play = LocalPlay("test", setup, now)
        run(play, cpus, until, now, wait if live else int)
        return play.view(), [cpu.problem for cpu in cpus if cpu.problem]


class InProcessCpu:
    """The driver and the CPU with no process between them. Answers take `lag_ms` to arrive."""

    problem = None

    def __init__(self, level, seed=1, lag_ms=0):
        self.sent, self.keys = [], []
        self._dialogue = Dialogue(messages.UseRules(level=level, seed=seed, beam=3))
        self._driver = Driver(self._dialogue, level, seed)
        self._bot, self._lag_ms = Bot(), lag_ms
        self._answers = [(0, messages.Info(features=[messages.RULE_SET_FEATURE]))]

    def act(self, play, seat, now):
        while self._answers and self._answers[0][0] <= now:
            self._dialogue.hear(self._answers.pop(0)[1])
        if change := self._driver.step(play.view(), seat, now):
            self.keys.append((now, *change))
            play.key(seat, *change, now)
        for message in self._dialogue.take_messages():
            self.sent.append(message)
            if answer := self._bot.answer(message):
                self._answers.append((now + self._lag_ms, answer))

    def wake_at(self):
        return self._answers[0][0] if self._answers else self._driver.due

    def count(self, kind):
        return sum(isinstance(message, kind) for message in self.sent)


def after_pieces(count):
    return lambda view: view.wells[0].pieces >= count
