"""Every cell of the table of `plain`, `arcade` and `stages`."""

from collections import Counter

import pytest

from shared.engine.events import NO_SPIN
from shared.engine.randomizer import colour_of, piece_of
from shared.engine.well import BLOCKED_OUT, PLAYING, TOO_HIGH
from shared.rulesets import load_rules
from tests.shared.engine.table import solo, versus

WIDTH = {"plain": 10, "arcade": 12, "stages": 14}
HEIGHT = {"plain": 24, "arcade": 24, "stages": 25}
# A 4 x 4 box read row by row, highest bit at the top left. Each step is a turn anticlockwise.
SHAPES = {
    "I": "0f00 4444 0f00 4444",
    "L": "4460 2e00 c440 0e80",
    "J": "44c0 0e20 6440 8e00",
    "O": "cc00 cc00 cc00 cc00",
    "Z": "c600 2640 c600 2640",
    "S": "6c00 4620 6c00 4620",
    "T": "0e40 4640 4e00 4c40",
}
DOWN_THE_RIGHT = "ccw wall_right hard_drop"

in_all_three = pytest.mark.parametrize("rules", WIDTH)


def box(code):
    """Return a shape's (column, row) cells, with rows counted from the top."""
    return {(bit % 4, bit // 4) for bit in range(16) if int(code, 16) >> 15 - bit & 1}


def in_its_box(game):
    """Return the falling piece's cells, from row 0 and column 5."""
    return {(x - 5, game.well.grid.height - 1 - y) for x, y in game.cells}


def pushed_to_the_top_left(cells):
    left, top = map(min, zip(*cells, strict=True))
    return {(column - left, row - top) for column, row in cells}


def rows_to_clear(rules, count):
    return ("X" * (WIDTH[rules] - 1) + ". ") * count + "." + "X" * (WIDTH[rules] - 1)


def deals(rules, count):
    game = solo(rules=rules)
    for _ in range(count):
        yield game.well.deal
        game.well.solid, game.well.paint = game.well.grid.walls, 0
        game.play("hard_drop")


@pytest.mark.parametrize(
    ("rules", "size"), [("plain", (10, 20, 24)), ("arcade", (12, 24, 24)), ("stages", (14, 25, 25))]
)
def test_the_size_of_the_well(rules, size):
    game = solo(pieces="O", rules=rules)
    well = game.well.rules.well
    assert (well.width, well.visible, well.height) == size
    assert (game.play("wall_left").x, game.play("wall_right").x) == (0, size[0] - 2)
    assert not game.well.rules.look.show_hidden


@in_all_three
def test_one_preview_no_hold_and_no_ghost(rules):
    game = solo(pieces="TO", rules=rules).play("hold")
    assert (game.piece, [game.name_of(deal) for deal in game.well.previews]) == ("T", ["O"])
    assert not game.well.rules.look.ghost


@pytest.mark.parametrize(
    ("rules", "shares"),
    [("plain", [1 / 7] * 7), ("arcade", [1 / 7] * 7), ("stages", [1 / 25] + [4 / 25] * 6)],
)
def test_each_piece_is_drawn_afresh_at_its_own_odds(rules, shares):
    kinds = [piece_of(deal) // 4 for deal in deals(rules, 7000)]
    assert [kinds.count(kind) / 7000 for kind in range(7)] == pytest.approx(shares, rel=0.12)
    repeats = sum(kinds[n] == kinds[n + 1] for n in range(6999)) / 6999
    assert repeats == pytest.approx(sum(share**2 for share in shares), rel=0.12)


def test_arcade_deals_all_28_turns_alike_and_in_any_colour():
    dealt = list(deals("arcade", 5600))
    turns = Counter(map(piece_of, dealt))
    assert [turns[piece] for piece in range(28)] == pytest.approx([200] * 28, rel=0.25)
    assert len({(piece_of(deal) // 4, colour_of(deal)) for deal in dealt}) == 7 * 14


def test_an_arcade_piece_comes_in_as_previewed_and_its_cells_keep_its_colour():
    game = solo(rules="arcade")
    for _ in range(5):
        (previewed,) = game.well.previews
        colour = game.well.colour
        locked = game.play("hard_drop").locks[-1]
        cells = game.well.grid.cells(locked.piece, locked.at)
        assert {int(game.well.rows[y][x], 16) for x, y in cells} == {colour}
        assert (game.well.piece, game.well.colour) == (piece_of(previewed), colour_of(previewed))


@pytest.mark.parametrize("rules", ["plain", "stages"])
def test_the_others_always_deal_the_first_turn(rules):
    assert {piece_of(deal) % 4 for deal in deals(rules, 100)} == {0}


@pytest.mark.parametrize("key", ["ccw", "cw", "flip"])
@pytest.mark.parametrize("piece", SHAPES)
@pytest.mark.parametrize("rules", ["arcade", "stages"])
def test_every_turn_key_steps_through_the_table_of_shapes(rules, piece, key):
    game = solo(pieces=piece, rules=rules)
    for code in SHAPES[piece].split() * 2:
        assert in_its_box(game) == box(code)
        game.play(key)


@pytest.mark.parametrize("key", ["ccw", "cw", "flip"])
@pytest.mark.parametrize("piece", SHAPES)
def test_plain_turns_the_box_and_pushes_the_cells_to_its_top_left(piece, key):
    game, cells = solo(pieces=piece, rules="plain"), box(SHAPES[piece][:4])
    for _ in range(5):
        assert in_its_box(game) == pushed_to_the_top_left(cells)
        cells = {(row, 3 - column) for column, row in cells}
        game.play(key)


@in_all_three
@pytest.mark.parametrize("piece", "ILJZST")
def test_a_blocked_turn_does_nothing(rules, piece):
    game = solo(pieces=piece, rules=rules).play("soft_drop " * 5)
    before, after = game.cells, solo(pieces=piece, rules=rules).play("soft_drop " * 5 + "cw").cells
    game.well.solid |= 1 << game.well.grid.bit(*min(set(after) - set(before)))
    assert game.play("cw").cells == before


def test_a_t_turned_into_three_corners_is_no_spin():
    game = solo("XXXXXX...... XXXXX...XXXX XXXXXX.XXXXX", "T", "arcade")
    locked = game.play("ccw floor ccw ccw ccw hard_drop").locks[0]
    assert (len(locked.rows), locked.spin, locked.attack) == (2, NO_SPIN, 1)


@pytest.mark.parametrize(
    ("rules", "level", "row_ms"),
    [("plain", 0, 500)]
    + [("arcade", level, 1000 - 80 * level) for level in range(11)]
    + [("stages", level, max(30, 350 - 40 * level)) for level in (*range(1, 12), 99)],
)
def test_a_piece_falls_at_the_levels_pace_and_locks_when_a_step_fails(rules, level, row_ms):
    game = solo(pieces="O", rules=rules, level=level)
    assert game.wait(game.y * row_ms - 1).y == 1
    assert game.wait(1).y == 0
    assert not game.wait(row_ms - 1).play("left").locks
    assert game.wait(1).locks


@in_all_three
def test_the_hard_drop_key_sends_a_piece_to_the_bottom(rules):
    game = solo(pieces="O", rules=rules).play("wall_left hard_drop")
    assert [row[:3] for row in game.stack] == ["XX.", "XX."]
    assert game.well.score == 0


@pytest.mark.parametrize("own_ms", [0, 200])
@pytest.mark.parametrize(
    ("rules", "first_ms", "then_ms"), [("plain", 250, 33), ("arcade", 250, 33), ("stages", 30, 30)]
)
def test_down_moves_at_the_sets_own_rate(rules, first_ms, then_ms, own_ms):
    game = solo(pieces="O", rules=rules, soft_drop_ms=own_ms)
    top = game.y
    assert game.press("soft_drop").y == top - 1
    for rows, wait_ms in enumerate((first_ms, then_ms, then_ms), 1):
        assert game.wait(wait_ms - 1).y == top - rows
        assert game.wait(1).y == top - rows - 1
    assert (game.release("soft_drop").wait(200).y, game.well.score) == (top - 4, 0)


@in_all_three
def test_down_locks_a_piece_on_the_floor_and_needs_a_fresh_press_for_the_next(rules):
    game = solo(pieces="OO", rules=rules).play("floor").press("soft_drop")
    assert len(game.locks) == 1
    assert game.wait(300).y == HEIGHT[rules] - 2
    assert game.release("soft_drop").press("soft_drop").y == HEIGHT[rules] - 3


@in_all_three
@pytest.mark.parametrize(("lines", "sent"), [(1, 0), (2, 1), (3, 2), (4, 4)])
def test_what_lines_score_and_send_with_no_bonus_for_runs_or_chains(rules, lines, sent):
    me, you = versus((rows_to_clear(rules, lines), "I"), rules=rules, combo=5, chain=5)
    me.play(DOWN_THE_RIGHT)
    assert me.well.score == (lines if rules == "plain" else lines**2)
    assert sum(you.incoming) == sent


@in_all_three
def test_emptying_the_well_earns_nothing_more(rules):
    game = solo(("X" * (WIDTH[rules] - 1) + ". ") * 4, "I", rules).play(DOWN_THE_RIGHT)
    assert (game.stack, game.locks[0].attack) == ([], 4)
    assert game.well.score == (4 if rules == "plain" else 16)


def single_from(score, game):
    game.well.score = score
    return game.play(DOWN_THE_RIGHT).well


def test_plain_has_no_levels():
    game = solo(rows_to_clear("plain", 1), "I", "plain").play("level_up")
    assert single_from(999, game).fall_ms == 500


@pytest.mark.parametrize(("score", "level"), [(48, 0), (49, 1), (99, 2), (499, 10), (999, 10)])
def test_arcade_goes_up_a_level_every_50_points_as_far_as_10(score, level):
    well = single_from(score, solo(rows_to_clear("arcade", 1), "I", "arcade"))
    assert (well.level, well.fall_ms, well.shown_score) == (level, 1000 - 80 * level, score + 1)
    assert well.rows


def test_at_50_points_stages_restarts_a_level_higher_on_an_empty_well():
    game = solo(rows_to_clear("stages", 17), "IIIII", "stages")
    well = game.play(f"{DOWN_THE_RIGHT} " * 3).well
    assert (well.level, well.shown_score, well.shown_lines) == (1, 48, 12)
    game.play(DOWN_THE_RIGHT)
    assert (well.level, well.shown_score, well.shown_lines, game.stack) == (2, 0, 0, [])
    assert (well.score, well.lines, well.fall_ms, game.piece) == (64, 16, 270, "I")


@pytest.mark.parametrize(("score", "level"), [(48, 1), (49, 2)])
def test_in_versus_stages_keeps_the_well(score, level):
    me, _ = versus((rows_to_clear("stages", 1), "I"), rules="stages")
    assert single_from(score, me).level == level
    assert len(me.stack) == 4


@pytest.mark.parametrize(("height", "fate"), [(19, PLAYING), (20, TOO_HIGH)])
def test_plain_is_lost_with_a_cell_in_the_third_hidden_row_from_the_top(height, fate):
    assert solo(".....X.... " * height, "O", "plain").play("hard_drop").well.fate == fate


def test_plain_judges_the_height_after_the_clears():
    game = solo("XXXXX..XXX " + ".....X.... " * 20, "O", "plain").play("hard_drop")
    assert (len(game.stack), game.well.fate) == (21, PLAYING)


@pytest.mark.parametrize(("free_rows", "fate"), [(4, PLAYING), (3, BLOCKED_OUT)])
@pytest.mark.parametrize("rules", ["arcade", "stages"])
def test_the_others_are_lost_when_the_new_piece_overlaps(rules, free_rows, fate):
    tower = (".....X".ljust(WIDTH[rules], ".") + " ") * (HEIGHT[rules] - free_rows)
    assert solo(tower, "OO", rules).play("hard_drop").well.fate == fate


def rgb(colour):
    return tuple(bytes.fromhex(colour[1:]))


def test_plain_is_cyan_on_white_cells_in_a_black_grid_with_no_effects():
    look = load_rules("plain").look
    assert (rgb(look.well), rgb(look.grid), look.cells) == ((255, 255, 255), (0, 0, 0), "flat")
    assert {rgb(look.falling), rgb(look.settled), rgb(look.preview)} == {(0, 255, 255)}
    assert (look.clear_effect, look.loss_effect, look.flourishes) == ("none", "none", False)


def test_arcade_is_bevelled_flashes_its_clears_and_fills_and_wipes_on_a_loss():
    look = load_rules("arcade").look
    assert (look.cells, look.falling, look.settled, look.preview) == ("bevelled", *["own"] * 3)
    assert (look.clear_effect, look.loss_effect) == ("flash", "fill_and_wipe")
    assert (look.fill_row_ms, look.wipe_row_ms) == (10, 50)


def test_stages_has_its_five_colours_and_drops_the_stack_a_row_at_a_time():
    look = load_rules("stages").look
    colours = (look.well, look.falling, look.settled, look.preview, look.preview_well)
    assert [rgb(colour) for colour in colours] == [
        (200, 200, 200),
        (100, 100, 255),
        (255, 255, 100),
        (255, 0, 0),
        (200, 200, 250),
    ]
    assert (look.clear_effect, look.clear_row_ms, look.loss_effect) == ("collapse", 10, "none")
