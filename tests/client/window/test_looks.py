"""Each look, read back from the pixels."""

import pytest

from client.draw import theme
from client.plan import Solo
from shared.engine.moves import landing
from shared.engine.randomizer import deal_of
from shared.engine.setup import Position
from shared.rulesets import load_rules

BLACK, WHITE, CYAN = (0, 0, 0), (255, 255, 255), (0, 255, 255)
GREY, BLUE, YELLOW = (200, 200, 200), (100, 100, 255), (255, 255, 100)
FLAT_I = deal_of(0)


def practise(stage, name, rows=(), queue=(FLAT_I,) * 3):
    stage.play(Solo(load_rules(name), "practice", position=Position(tuple(rows), queue)))
    stage.wait(stage.view.setup.countdown_ms + 500)


def lose(stage):
    while not stage.well.fate:
        stage.tap("SPACE")


def ready_to_clear(stage, name, rows_above=0):
    """One hard drop clears the floor row, and a tower stands in the first column."""
    width = load_rules(name).well.width
    floor = ("11111" + "0000" + "1" * width)[:width]
    practise(stage, name, [floor, *["2".ljust(width, "0")] * rows_above])


def preview_colours(stage):
    tray, unit = stage.boards[0].right, stage.boards[0].unit
    box = (tray.x + 8, tray.y + 1.5 * unit, tray.width - 16, 3 * unit)
    rgb = stage.pixels(*(int(side * stage.shell.canvas.scale) for side in box))
    return set(zip(rgb[::3], rgb[1::3], rgb[2::3], strict=True))


def test_plain_has_cyan_blocks_and_white_cells_in_a_black_grid(stage):
    practise(stage, "plain")
    assert stage.cell(5, 0) == WHITE  # No ghost.
    stage.tap("SPACE")
    assert [stage.cell(4, 0), stage.cell(5, 0), stage.cell(5, 1)] == [WHITE, CYAN, WHITE]
    assert stage.cell(2, 5, across=0) == stage.cell(2, 5, down=0) == BLACK
    assert preview_colours(stage) == {WHITE, CYAN}


def test_plain_clears_with_no_effect(stage):
    ready_to_clear(stage, "plain", rows_above=1)
    stage.tap("SPACE")
    assert [stage.cell(0, 0), stage.cell(1, 0), stage.cell(0, 1)] == [CYAN, WHITE, WHITE]


@pytest.mark.parametrize(
    ("name", "empty", "settled"), [("plain", WHITE, CYAN), ("stages", GREY, YELLOW)]
)
def test_a_loss_leaves_the_stack_as_it_was_and_shows_its_cause(stage, name, empty, settled):
    practise(stage, name)
    lose(stage)
    stage.wait(2000)
    assert (stage.cell(0, 0), stage.cell(5, 0)) == (empty, settled)
    assert stage.says("TOP OUT")
    assert stage.says("too high" if name == "plain" else "No room")


def test_stages_colours_a_piece_by_whether_it_is_next_falling_or_settled(stage):
    practise(stage, "stages")
    stage.tap("SPACE")
    assert (stage.cell(0, 0), stage.cell(5, 0)) == (GREY, YELLOW)
    assert {stage.cell(x, y) for x, y in stage.well.piece_cells} == {BLUE}
    assert preview_colours(stage) == {(200, 200, 250), (255, 0, 0)}


def test_in_stages_the_stack_drops_into_a_cleared_row_one_row_every_10_ms(stage):
    ready_to_clear(stage, "stages", rows_above=4)
    stage.tap("SPACE")
    for gap in range(5):
        assert [stage.cell(0, y) for y in range(5)] == [
            GREY if y == gap else YELLOW for y in range(5)
        ]
        stage.wait(10)


def test_an_arcade_piece_keeps_its_colour_and_is_lit_from_above_and_the_left(stage):
    practise(stage, "arcade", queue=(deal_of(0, colour=8),))
    falling = stage.cell(*stage.well.piece_cells[0])
    stage.tap("SPACE")
    assert stage.cell(5, 0) == falling == (0x38, 0x68, 0xE0)
    left, above = stage.cell(5, 0, across=0.05), stage.cell(5, 0, down=0.05)
    right, below = stage.cell(5, 0, across=0.95), stage.cell(5, 0, down=0.95)
    assert sum(left) == sum(above) > sum(falling) > sum(right) == sum(below)


def test_arcade_flashes_a_cleared_row_without_holding_up_the_next_piece(stage):
    ready_to_clear(stage, "arcade")
    stage.tap("SPACE")
    assert stage.well.piece_cells
    seen = []
    for _ in range(4):
        seen.append(stage.cell(1, 0))
        stage.wait(60)
    assert [colour == WHITE for colour in seen] == [True, False, True, False]
    assert seen[-1] == BLACK


def test_an_arcade_loss_fills_from_the_floor_and_then_wipes_from_the_top(stage):
    def filled_rows():
        return [y for y in (0, 1, 2, 3, 4, 5, 20, 21, 22, 23) if stage.cell(0, y) != BLACK]

    practise(stage, "arcade")
    lose(stage)
    stage.wait(30)
    assert filled_rows() == [0, 1, 2]
    stage.wait(210)
    assert filled_rows()[-1] == 23
    assert len({stage.cell(x, 0) for x in range(12)}) > 3
    stage.wait(2 * 50)
    assert filled_rows()[-1] == 21
    stage.wait(22 * 50, step_ms=100)
    assert filled_rows() == []


def test_the_ghost_follows_its_strength(stage):
    practise(stage, "modern")
    spot = stage.well.grid.cells(stage.well.piece, landing(stage.well))[0]
    light = []
    for strength in (0, 40, 100):
        stage.shell.store.set("ghost_strength", strength)
        stage.wait(0)
        light.append(sum(stage.cell(*spot)))
    assert sum(stage.cell(0, 0)) == light[0] < light[1] < light[2]


def test_for_the_colour_blind_each_piece_has_a_pattern_of_its_own(stage):
    def pattern(x):
        face = sum(stage.cell(x, 0, 0.15, 0.5))
        steps = [0.2 + n / 20 for n in range(13)]
        return tuple(sum(stage.cell(x, 0, a, d)) < 0.7 * face for a in steps for d in steps)

    practise(stage, "modern", ["1234567000"], queue=(deal_of(3),))
    stage.tap("RIGHT RIGHT RIGHT RIGHT")
    assert len({pattern(x) for x in range(7)}) == 1
    stage.shell.store.set("colour_blind", True)
    stage.wait(0)
    assert len({pattern(x) for x in range(7)}) == 7


@pytest.mark.parametrize("name", ["modern", "arcade", "stages"])
@pytest.mark.parametrize("reduced", [True, False])
def test_with_reduced_motion_a_clear_is_over_at_once(stage, name, reduced):
    stage.shell.store.set("reduced_motion", reduced)
    ready_to_clear(stage, name, rows_above=2)
    stage.tap("RIGHT RIGHT SPACE" if name == "modern" else "SPACE")
    assert stage.well.lines == 1
    at_once = [stage.cell(x, y) for x in range(3) for y in range(3)]
    stage.wait(600)
    assert (at_once == [stage.cell(x, y) for x in range(3) for y in range(3)]) == reduced


def test_a_perfect_quad_is_called_out_and_heard(stage):
    practise(stage, "modern", ["1111101111"] * 4)
    stage.tap("X SPACE")
    assert all(map(stage.says, ["QUAD", "PERFECT", "+10"]))
    assert {"turn", "hard_drop", "perfect_clear"} <= set(stage.heard)
    stage.wait(2000)
    assert not stage.says("QUAD")


def test_the_meter_turns_red_only_when_garbage_is_ready(stage):
    def meter():
        area, scale = stage.boards[0].meter, stage.shell.canvas.scale
        return tuple(stage.pixels(int(area.center_x * scale), int((area.bottom - 12) * scale)))

    practise(stage, "modern")
    stage.tap("G")
    assert meter() != theme.DANGER[:3]
    stage.wait(340)
    assert meter() == theme.DANGER[:3]
