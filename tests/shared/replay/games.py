"""Seeded games to make replays of, played with real keys through `LocalPlay`."""

import random
from copy import copy
from functools import cache

from client.play.local import LocalPlay
from shared.engine.grid import CLOCKWISE
from shared.engine.keys import Action
from shared.engine.locking import hard_drop
from shared.engine.moves import shift, turn
from shared.engine.setup import Player, Setup
from shared.engine.well import NO_PIECE
from shared.replay.format import Replay
from shared.rulesets import load_rules

MATCH_ID = "0123456789abcdef"
PLAYED_AT = 1_800_000_000


def setup_of(rules="modern", mode="versus", seed=1, names=("Ann", "Bob"), **more):
    rules = load_rules(rules) if isinstance(rules, str) else rules
    players = tuple(Player(name) for name in names[: 2 if mode == "versus" else 1])
    return Setup(rules, mode, seed, more.pop("players", players), **more)


def replay_of(play):
    play.quit()
    view = play.view()
    return Replay(view.match_id, view.setup, list(view.tapes), PLAYED_AT)


def scripted(setup, keys, match_id=MATCH_ID):
    """Play (gap in ms, seat, action, pressed), then end the game."""
    play, now = LocalPlay(match_id, setup, 0), 0
    for gap, seat, action, pressed in keys:
        for _ in range(gap // 1000):
            play.advance(now := now + 1000)
        now += gap % 1000
        play.key(seat % len(setup.players), action, pressed, now - 1)  # It plays on the next tick.
    return replay_of(play)


def tapped(setup, script, match_id=MATCH_ID):
    """After the countdown, tap the actions that `script` names, for seat 0."""
    keys = [(setup.countdown_ms, 0, Action.HOLD, False)]
    for word in script.split():
        keys += [(10, 0, Action[word.upper()], pressed) for pressed in (True, False)]
    return scripted(setup, keys, match_id)


def played(setup, seconds, keys_a_second=10, match_id=MATCH_ID, careful_pieces=10**9):
    """Have tidy players with a human's uneven timing play for so long, or to the end."""
    dice = random.Random(setup.seed)
    play = LocalPlay(match_id, setup, 0)
    seats = range(len(setup.players))
    plans, due = [[] for _ in seats], [setup.countdown_ms for _ in seats]
    while (now := min(due)) < setup.countdown_ms + seconds * 1000:
        seat = due.index(now)
        play.advance(now - 1)
        view = play.view()
        if view.standing.over:
            break
        if not plans[seat] and view.wells[seat].piece != NO_PIECE and not view.outcome:
            tired = view.wells[seat].pieces >= careful_pieces and seat == view.round_number % 2
            taps = [Action.HARD_DROP] if tired else _tidy_taps(view.wells[seat], dice)
            plans[seat] = [(action, pressed) for action in taps for pressed in (True, False)]
        if plans[seat]:
            play.key(seat, *plans[seat].pop(0), now)
        due[seat] += 1 + min(1500, int(dice.expovariate(keys_a_second / 1000)))
    return replay_of(play)


@cache
def duel(rules="modern"):
    """A match with attacks in it, in which the players take turns to tire and lose."""
    return played(setup_of(rules, first_to=2), 600, keys_a_second=60, careful_pieces=50)


def _tidy_taps(well, dice):
    choices, turned = [], copy(well)
    for turns in range(4):
        for action, dx in ((Action.LEFT, -1), (Action.RIGHT, 1)):
            moved, taps = copy(turned), [Action.CW] * turns
            while True:
                choices.append((_mess(copy(moved)) + dice.random() / 2, taps))
                if not shift(moved, dx):
                    break
                taps = [*taps, action]
        turn(turned, CLOCKWISE)
    return [*min(choices)[1], Action.HARD_DROP]


def _mess(well):
    well.incoming = ()
    locked, grid = hard_drop(well), well.grid
    stack, empty = well.solid & grid.inside, ~well.solid & grid.inside
    covered = stack >> grid.stride | stack >> 2 * grid.stride
    edges = (well.solid ^ well.solid >> 1).bit_count()
    return 8 * (covered & empty).bit_count() + edges + locked.at // grid.stride
