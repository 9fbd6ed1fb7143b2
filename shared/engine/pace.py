"""Levels and gravity, whether they follow the score or the round's clock."""

from shared.engine.rules import entry
from shared.engine.well import NEVER, Well


def gravity(well: Well) -> int:
    """Return the milliseconds that a row takes, at the well's level and tick."""
    levels, versus_speed = well.rules.levels, well.rules.versus.rows_per_1000_s
    if well.setup.mode == "versus" and versus_speed.start:
        return survivable(well, 1_000_000 // versus_speed.at(well.played_ms))
    return survivable(well, entry(levels.fall_ms, well.level - levels.first))


def survivable(well: Well, row_ms: int) -> int:
    """With no lock delay, a fall that took no time would lock piece after piece on one tick."""
    return row_ms if row_ms or well.rules.movement.lock_ms else 1


def set_level(well: Well, level: int) -> None:
    well.level = max(well.rules.levels.first, min(level, well.rules.levels.last))
    weightless = well.setup.mode == "practice" and well.fall_ms == NEVER
    if not weightless:
        well.fall_ms = gravity(well)


def follow_clock(well: Well) -> None:
    """Set the pace that the round's age calls for, and the deadline of its next change."""
    versus, played_ms = well.rules.versus, well.played_ms
    set_level(well, versus.level.at(played_ms) if _clock_sets_level(well) else well.level)
    if well.setup.mode == "versus":
        ramps = (versus.level, versus.rows_per_1000_s)
        steps = [ramp.next_step(played_ms) for ramp in ramps if ramp.start]
        well.pace_at = well.setup.countdown_ms + min(steps) if steps else NEVER


def follow_clears(well: Well) -> None:
    """Go up by the levels that the score and the lines have earned."""
    if _clock_sets_level(well):
        return
    levels, earned = well.rules.levels, 0
    if levels.every_lines:
        earned += well.shown_lines // levels.every_lines
    if levels.every_points:
        earned += well.shown_score // levels.every_points
    if earned == well.levels_earned:
        return
    set_level(well, well.level + earned - well.levels_earned)
    well.levels_earned = earned
    if levels.restart:
        well.stage_score, well.stage_lines, well.levels_earned = well.score, well.lines, 0
        if well.setup.mode != "versus":
            well.solid, well.paint, well.garbage_rows = well.grid.walls, 0, 0


def _clock_sets_level(well: Well) -> bool:
    return well.setup.mode == "versus" and well.rules.versus.level.start > 0
