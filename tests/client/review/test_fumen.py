"""Copying a position as a fumen, and pasting one."""

from contextlib import suppress
from urllib.parse import quote

import py_fumen_py
import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.review.fumen import FumenError, from_fumen, to_fumen
from shared.engine.randomizer import deal_of
from shared.engine.round import Round
from shared.engine.setup import Position
from shared.rulesets import load_rules
from tests.shared.replay.games import setup_of

MODERN = load_rules("modern")
# Worked out from the format: 190 empty cells, then four rows of six grey and four empty.
SIX_WIDE = "v115@9gF8DeF8DeF8DeF8NeAgH"
SIX_WIDE_ROWS = ("ffffff0000",) * 4


def deals(names):
    return tuple(deal_of("ILJOZST".index(name)) for name in names)


def well_at(position, rules="modern"):
    round_ = Round(setup_of(rules, "practice", positions=(position,)), 0)
    round_.advance(round_.setup.countdown_ms)
    return round_.wells[0]


@pytest.mark.parametrize(
    "text",
    [
        SIX_WIDE,
        f"  {SIX_WIDE[:12]}?{SIX_WIDE[12:20]}\r\n{SIX_WIDE[20:]}\n",
        f"https://fumen.example/?{SIX_WIDE}",
        f"https://fumen.example/v110/#?d={quote(SIX_WIDE)}&lng=en",
        f"try this one (https://fumen.example/?m{SIX_WIDE[1:]}#english.js), it is hard",
    ],
)
def test_a_fumen_is_read_bare_or_inside_a_link(text):
    assert from_fumen(text, MODERN) == Position(rows=SIX_WIDE_ROWS)


def test_a_copy_shows_the_stack_in_its_colours_and_only_the_pieces_in_sight():
    position = Position(("1234567f00", "7000000000"), deals("TILJOZS"), *deals("S"))
    (page,) = py_fumen_py.decode(to_fumen(well_at(position)))
    assert page.field.string(with_garbage=False) == "T_________\nILJOZSTX__"
    assert page.comment == "#Q=[S](T)ILJOZ"


ROWS = st.text("01234567f", min_size=10, max_size=10).filter(lambda r: "0" in r and r.strip("0"))


@given(st.lists(ROWS, max_size=18), st.text("ILJOZST", min_size=7, max_size=7))
def test_a_copied_position_pastes_back_the_same(rows, names):
    position = Position(tuple(rows), deals(names[1:]), *deals(names[0]))
    assert from_fumen(to_fumen(well_at(position)), MODERN) == position


def fumen_of(picture, *later_pages, **more):
    page = py_fumen_py.Page(py_fumen_py.Field(picture), **more)
    return py_fumen_py.encode([page, *later_pages])


def test_the_first_page_counts_with_its_piece_and_without_its_full_rows():
    piece = py_fumen_py.Operation(py_fumen_py.Mino.T, py_fumen_py.Rotation.SPAWN, 4, 5)
    second = py_fumen_py.Page(py_fumen_py.Field("_________X"))
    text = fumen_of("II________\nXXXXXXXXXX", second, operation=piece)
    assert from_fumen(text, MODERN) == Position(("1100000000",), deals("T"))


def test_rules_with_no_hold_leave_the_held_piece_out():
    text = fumen_of("X_________", comment="#Q=[S](T)I")
    assert from_fumen(text, load_rules("plain")) == Position(("f000000000",), deals("TI"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No fumen found"),
        ("https://fumen.example/", "No fumen found"),
        (SIX_WIDE[:-4], "cut off"),
        ("v115@", "cut off"),
        ("v105@abc", "version 105"),
        ("v115@" + "A" * 300_000, "too long"),
    ],
    ids=range(6),
)
def test_bad_text_names_the_cause(text, cause):
    with pytest.raises(FumenError, match=cause):
        from_fumen(text, MODERN)


def test_a_well_of_another_width_or_a_stack_too_tall_is_refused():
    with pytest.raises(FumenError, match="10 cells wide, and the well of stages is 14"):
        from_fumen(SIX_WIDE, load_rules("stages"))
    with pytest.raises(FumenError, match="10 cells wide"):
        to_fumen(well_at(Position(), "stages"))
    with pytest.raises(FumenError, match="23 rows, and this stack has 24"):
        to_fumen(well_at(Position(("f000000000",) * 24)))


@given(st.integers(5, len(SIX_WIDE)), st.text("ABZabhvz089+/?", max_size=30))
def test_any_damage_gives_a_playable_position_or_a_message(cut, junk):
    with suppress(FumenError):
        position = from_fumen(SIX_WIDE[:cut] + junk + SIX_WIDE[cut:], MODERN)
        assert well_at(position).rows == position.rows
