"""Measures the CPU: `python -m tests.client.cpu.measure --help`. Tuning uses other seeds."""

import argparse
from contextlib import closing

from client.cpu import messages
from client.cpu.choice import playable
from client.cpu.dialogue import Dialogue
from client.cpu.levels import LEVELS, TOP_LEVEL
from client.cpu.paths import find_path, take
from client.links.bot_process import BotProcess
from shared.engine.locking import hard_drop
from shared.engine.moves import hold, spawn
from shared.engine.round import new_well
from shared.engine.well import PLAYING
from shared.rulesets import BUILT_IN, load_rules
from tests.client.cpu.games import bot_setup, play_out
from tests.client.cpu.wells import generated_wells, searches_agree

WAIT_S = 30


def solo_game(rules, command, seed, pieces, think_ms):
    """Give a bot `think_ms` of wall time for each move, with no gravity. Return the last well."""
    well, dialogue = new_well(bot_setup(rules, "practice", seed)), Dialogue(messages.UseRules())
    spawn(well)
    with closing(BotProcess(command, lambda: None, think_ms / 1000)) as process:

        def exchange():
            for message in dialogue.take_messages():
                process.send(message)
            while dialogue.awaited:
                dialogue.hear(process.receive(WAIT_S) or messages.Refusal("no answer"))

        while not dialogue.agree(well.rules):
            exchange()
        while well.pieces < pieces and well.fate == PLAYING:
            dialogue.show(well)
            dialogue.ask()
            exchange()
            target = next(playable(well, dialogue.moves, dialogue.notation))
            dialogue.play(target)
            if target[0] // 4 != well.piece // 4:
                hold(well)
            for step in find_path(well, target):
                take(well, step)
            hard_drop(well)
    return well


def strength(args):
    """Attack a piece, playing alone."""
    for seed in range(args.seed, args.seed + args.games):
        well = solo_game(args.rules, args.bot_command, seed, args.pieces, args.think_ms)
        fate = "no loss" if well.fate == PLAYING else "LOST"
        rate = well.attack / well.pieces
        print(f"seed {seed}: {rate:.3f} attack a piece over {well.pieces} pieces, {fate}")


def matches(args, levels, commands, live):
    """Return how many matches each side wins. They swap seats after each."""
    wins = [0, 0]
    for seed in range(args.seed, args.seed + args.games):
        order = 1 if seed % 2 else -1
        setup = bot_setup(args.rules, "versus", seed, first_to=args.first_to)
        view, problems = play_out(setup, levels[::order], commands[::order], live)
        if problems or live:
            rounds = view.standing.wins[::order]
            print(f"seed {seed}: rounds {rounds}", *problems, flush=True)
        if view.standing.winner is not None:
            wins[view.standing.winner if order == 1 else 1 - view.standing.winner] += 1
    return wins


def ladder(args):
    """Each level against the one two below it."""
    for level in args.levels or list(LEVELS)[2:]:
        won, lost = matches(args, (level, level - 2), (None, None), args.live)
        print(f"level {level} against {level - 2}: won {won}, lost {lost}", flush=True)


def duel(args):
    """The CPU against --bot-command, both at the top level's pace, by the wall clock."""
    won, lost = matches(args, (TOP_LEVEL, TOP_LEVEL), (None, args.bot_command), live=True)
    print(f"the CPU won {won} and lost {lost}")


def agreement(args):
    """The placement search against a plain search through the engine's moves."""
    for name in BUILT_IN:
        wells = generated_wells(load_rules(name), args.wells, args.seed)
        agreed = sum(searches_agree(well) and searches_agree(well, heavy=True) for well in wells)
        print(f"{name}: the same on {agreed} of {args.wells} wells", flush=True)


def main(arguments=None):
    jobs = {job.__name__: job for job in (strength, ladder, duel, agreement)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs, help=" ".join(f"{n}: {jobs[n].__doc__}" for n in jobs))
    parser.add_argument("--rules", default="modern")
    parser.add_argument("--bot-command", help="an outside bot")
    parser.add_argument("--seed", type=int, default=1001, help="of the first game")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--pieces", type=int, default=1000)
    parser.add_argument("--think-ms", type=int, default=200)
    parser.add_argument("--first-to", type=int, default=2)
    parser.add_argument("--levels", type=int, nargs="+", help="the higher of each ladder pair")
    parser.add_argument("--live", action="store_true", help="run the ladder by the wall clock")
    parser.add_argument("--wells", type=int, default=2000, help="for each rule set")
    args = parser.parse_args(arguments)
    jobs[args.job](args)


if __name__ == "__main__":
    main()
