"""The engine's own dice, and the pieces that they deal.

A dealt piece is one integer: its colour, kind and turn. No deal is 0.
"""

from shared.engine.rules import Rules

Deal = int

_WORD = 2**64 - 1
_STATE = 2**63 - 1
_GOLDEN_STEP = 0x9E3779B97F4A7C15
_COLOUR_SHIFT = 6
_LEAST_LEFT = 1 << 24  # Roll again before the leftover digits get too few to be fair.


def roll(dice: int) -> tuple[int, int]:
    """Return the next state and 64 random bits, mixed as in SplitMix64."""
    dice = bits = dice + _GOLDEN_STEP & _STATE
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _WORD
    return dice, bits ^ bits >> 31


def dice_for(seed: int, stream: int) -> int:
    """Return unrelated dice for each use of one seed."""
    return roll(roll(seed)[1] + stream)[1] & _STATE


def deal_of(kind: int, turn: int = 0, colour: int = 0) -> Deal:
    return (colour or kind + 1) << _COLOUR_SHIFT | 4 * kind + turn


def piece_of(deal: Deal) -> int:
    """Return the index of a deal's shape."""
    return deal & 63


def colour_of(deal: Deal) -> int:
    return deal >> _COLOUR_SHIFT


def next_deals(rules: Rules, kinds: list[int], dice: int) -> tuple[int, list[Deal]]:
    """Deal one bagful from `kinds`, which lists each kind as often as its weight."""
    dealing = rules.dealing
    from_bag = dealing.randomizer == "bag"
    varied = dealing.random_turn or dealing.random_colour
    left, deals, bits = kinds.copy(), [], 0
    for _ in kinds:
        if bits < _LEAST_LEFT:
            dice, bits = roll(dice)
        bits, index = divmod(bits, len(left))
        kind = left.pop(index) if from_bag else left[index]
        turn = colour = 0
        if varied:
            dice, extra = roll(dice)
            turn = extra % 4 * dealing.random_turn
            colour = (extra // 4 % len(rules.look.palette) + 1) * dealing.random_colour
        deals.append(deal_of(kind, turn, colour))
    return dice, deals
