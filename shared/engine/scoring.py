"""What a lock is worth, in points and in lines of attack."""

from shared.engine.events import Locked
from shared.engine.rules import Attack, Score, entry

QUAD = 4


def keeps_chain(lines: int, spin: int) -> bool:
    """Tell whether a clear is one of those that go back to back."""
    return lines >= QUAD or spin > 0


def attack_of(
    rules: Attack, lines: int, spin: int, combo: int, chain: int, perfect: bool, dug: bool
) -> int:
    """Return a clear's attack. `combo` and `chain` count the clears before it."""
    difficult = keeps_chain(lines, spin)
    attack = entry((rules.lines, rules.mini, rules.spin)[spin], lines)
    if difficult and chain:
        attack += rules.back_to_back
    if combo:
        attack = attack * (100 + rules.combo_percent * combo) // 100
    attack = max(attack + entry(rules.combo_adds, combo), entry(rules.combo_least, combo))
    if perfect:
        attack = rules.perfect_clear + attack * rules.perfect_clear_adds
    if difficult:
        return attack + rules.garbage_clear * dug
    return attack + chain - 1 if 0 < rules.surge_from < chain else attack


def points_of(rules: Score, locked: Locked, level: int) -> int:
    points = entry((rules.lines, rules.mini, rules.spin)[locked.spin], len(locked.rows))
    if locked.back_to_back:
        points = points * rules.back_to_back_percent // 100
    points += rules.combo * locked.combo + rules.perfect_clear * locked.perfect
    return points * level if rules.times_level else points
