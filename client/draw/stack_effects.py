"""Effects that change which cells of a stack are shown. The engine never waits for them.

Each takes rows as the engine spells them and an age in ms, and returns the rows to show.
"""

import random
from collections.abc import Sequence

from client.draw.tiles import WHITE_DIGIT
from shared.engine.events import Locked
from shared.engine.rules import Rules

BLINK_MS = 60
BLINKS = 3


def clear_duration_ms(rules: Rules) -> int:
    durations = {
        "flash": BLINKS * BLINK_MS,
        "collapse": rules.well.visible * rules.look.clear_row_ms,
    }
    return durations.get(rules.look.clear_effect, 0)


def loss_duration_ms(rules: Rules) -> int:
    look = rules.look
    row_ms = {"fade": look.fill_row_ms, "fill_and_wipe": look.fill_row_ms + look.wipe_row_ms}
    return row_ms.get(look.loss_effect, 0) * rules.well.visible


def clearing(rules: Rules, rows: Sequence[str], locked: Locked, age_ms: float) -> list[str]:
    """Put the cleared rows back: blinking, or as a gap that climbs as rows drop into it."""
    if rules.look.clear_effect == "flash":
        climbed, digit = 0, f"{locked.colour:x}" if age_ms // BLINK_MS % 2 else WHITE_DIGIT
    else:
        climbed, digit = int(age_ms // rules.look.clear_row_ms), "0"
    shown = _padded(rules, rows)
    for y in reversed(locked.rows):
        shown.insert(y + climbed, digit * rules.well.width)
    return shown


def filled_and_wiped(rules: Rules, rows: Sequence[str], age_ms: float) -> list[str]:
    """Fill the empty cells with random colours from the floor up, then wipe from the top."""
    look, height = rules.look, rules.well.visible
    filled = int(age_ms // look.fill_row_ms)
    wiped = max(0, int((age_ms - height * look.fill_row_ms) // look.wipe_row_ms))
    shown = _padded(rules, rows)[: max(0, height - wiped)]
    dice = random.Random(0)  # The same colours in every frame.
    colours = [f"{n + 1:x}" for n in range(len(look.palette))]
    for y, row in enumerate(shown[:filled]):
        fillers = dice.choices(colours, k=len(row))
        pairs = zip(row, fillers, strict=True)
        shown[y] = "".join([filler if digit == "0" else digit for digit, filler in pairs])
    return shown


def _padded(rules: Rules, rows: Sequence[str]) -> list[str]:
    return [*rows, *["0" * rules.well.width] * (rules.well.visible - len(rows))]
