"""Measures the game beside its peers. docs/performance.md gives the method of each figure."""

import argparse
import importlib
import json

from tests.benchmarks.timing import Skipped

QUICK = ("engine", "placements", "server_cpu", "payload")
WINDOWS = ("key_to_pixel", "other_screen", "frames", "launch", "pages")
ALL = (*QUICK, "capacity", *WINDOWS, "joining", "replays")


def rounded(value):
    return round(value) if value >= 100 else float(f"{value:.3g}")


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these: {', '.join(ALL)}")
    parser.add_argument("--quick", action="store_true", help="shorter runs of the first four")
    parser.add_argument("--json", action="store_true", help="print one object, not a table")
    flags = parser.parse_args(arguments)
    if unknown := [name for name in flags.names if name not in ALL]:
        parser.error(f"there is no benchmark {unknown[0]}; there are {', '.join(ALL)}")

    def row(*cells):
        if not flags.json:
            print(f"| {' | '.join(cells)} |", flush=True)

    results = {}
    row("Figure", "Measured", "Target", "Beside")
    row(*["---"] * 4)
    for name in flags.names or (QUICK if flags.quick else ALL):
        try:
            for figure in importlib.import_module(f"tests.benchmarks.{name}").measure(flags.quick):
                results[figure.key] = value = rounded(figure.value)
                row(f"`{figure.key}`", f"{value:,g} {figure.unit}", figure.target, figure.beside)
        except Skipped as reason:
            results.setdefault("skipped", {})[name] = str(reason)
            row(f"`{name}`", "skipped", "", str(reason))
    if flags.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
