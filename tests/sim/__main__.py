"""`python -m tests.sim [COUNT [FIRST_SEED]]` plays troubled matches and checks each one."""

import sys
from collections import Counter

from tests.sim.checks import check_agreement, troubled_match


def main(count=10_000, first_seed=0):
    totals, failed = Counter(), 0
    for seed in range(first_seed, first_seed + count):
        try:
            world = troubled_match(seed)
            tapes = check_agreement(world)
        except Exception as error:
            failed += 1
            print(f"seed {seed}: {error!r}"[:200], flush=True)
            continue
        totals[f"ended by {tapes[-1].outcome.reason}"] += 1
        totals["attacks"] += sum(len(tape.ready_ticks) for tape in tapes)
        totals["keys"] += sum(len(keys) for tape in tapes for keys in tape.keys)
        totals["reconnects"] += sum(person.play.reconnects for person in world.people.values())
    print(", ".join(f"{number} {what}" for what, number in sorted(totals.items())))
    print(f"{count - failed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    raise SystemExit(main(*map(int, sys.argv[1:])))
