"""What both commands share: one-line errors, and the flags that mean the same in each."""

import argparse
import os
from collections.abc import Callable
from typing import NoReturn

from shared.engine.setup import MAX_FIRST_TO, MAX_SEED
from shared.rulesets import BUILT_IN
from shared.text import printable

PASSWORD_VARIABLE = "TETRIS_PASSWORD"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\n")

    def add_match_flags(self) -> None:
        self.add_argument(
            "--rules", metavar="NAME|FILE", help=f"{', '.join(BUILT_IN)}, or a rule file"
        )
        self.add_argument(
            "--first-to",
            type=whole_number(1, MAX_FIRST_TO),
            metavar="N",
            help="rounds that win a match (default: 2)",
        )
        self.add_argument(
            "--seed", type=whole_number(0, MAX_SEED), metavar="N", help="fix the pieces dealt"
        )
        self.add_argument(
            "--password",
            default=os.environ.get(PASSWORD_VARIABLE, ""),
            metavar="P",
            help=f"the server's password; {PASSWORD_VARIABLE} keeps it out of the process list",
        )


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or len(text) > len(str(high)) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return read
