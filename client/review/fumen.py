"""Fumen, the diagram text that players share: a 10-wide stack, with its queue as a quiz comment."""

import re
from urllib.parse import unquote

from py_fumen_py import Field, FieldConstants, Mino, Page, encode
from py_fumen_py.constant import FieldConstants110
from py_fumen_py.fumen_buffer import FumenBufferReader

from shared.engine.grid import GARBAGE_COLOUR
from shared.engine.randomizer import Deal, deal_of, piece_of
from shared.engine.rules import Rules
from shared.engine.setup import Position
from shared.engine.well import NO_PIECE, Well

MAX_CHARACTERS = 200_000
MAX_QUEUE = 1000

_PIECES = frozenset("ILOZTJS")
_VERSIONS = {"115": FieldConstants, "110": FieldConstants110}
_FUMEN = re.compile(r"[vmdD](\d{3})@([A-Za-z0-9+/?]*)")
_QUIZ = re.compile(r"#Q=\[([ILOZTJS]?)\]\(([ILOZTJS]?)\)([ILOZTJS]*)")


class FumenError(Exception):
    """A position that cannot be copied or pasted. The text names the cause."""


def to_fumen(well: Well) -> str:
    """Describe the stack, and the held, falling and previewed pieces. Raises FumenError."""
    _check_width(well.rules)
    if len(well.rows) > FieldConstants.HEIGHT:
        raise FumenError(
            f"A fumen holds {FieldConstants.HEIGHT} rows, and this stack has {len(well.rows)}"
        )
    minos = {digit: mino for mino, digit in _digits(well.rules).items()}
    field = Field([[minos.get(digit, Mino.X) for digit in row] for row in well.rows])
    return str(encode([Page(field=field, comment=_quiz_of(well))]))


def from_fumen(text: str, rules: Rules) -> Position:
    """Read the first page of a fumen, bare or inside a link. Raises FumenError."""
    _check_width(rules)
    field, piece, comment = _first_page(text)
    digits = _digits(rules)
    rows = ["".join(digits[mino] for mino in row) for row in field[0 : field.height()]]
    rows = [row for row in rows if "0" in row]  # A diagram may show lines about to clear.
    if len(rows) > rules.well.height:
        raise FumenError(f"The fumen has {len(rows)} rows, and this well {rules.well.height}")
    quiz = _QUIZ.match("".join(comment.split()))
    held, queue = (quiz[1], quiz[2] + quiz[3]) if quiz else ("", piece)
    return Position(
        rows=tuple(rows),
        queue=tuple(_deal(name, rules) for name in queue[:MAX_QUEUE]),
        held=_deal(held, rules) if held and rules.dealing.hold else 0,
    )


def _first_page(text: str) -> tuple[Field, str, str]:
    """Return the page's field, the name of its piece if it has one, and its comment."""
    if len(text) > MAX_CHARACTERS:
        raise FumenError(f"That is too long for a fumen: the limit is {MAX_CHARACTERS} characters")
    found = _FUMEN.search("".join(unquote(text).split()))
    if not found:
        raise FumenError("No fumen found: copy text that starts with v115@, or a link to one")
    if found[1] not in _VERSIONS:
        raise FumenError(f"That fumen is of version {found[1]}; only 115 and 110 can be read")
    # The library's `decode` goes on to play every page, and fails on any with rising garbage.
    reader = FumenBufferReader(_VERSIONS[found[1]], found[2].replace("?", ""))
    try:
        field, _ = reader.read_field()
        action = reader.read_action()
        comment = reader.read_comment() if action.comment else ""
    except (ValueError, LookupError) as error:
        raise FumenError("That fumen is cut off or damaged: copy all of it again") from error
    mino = action.operation.mino
    return field, mino.name if mino.is_colored() else "", comment


def _check_width(rules: Rules) -> None:
    if rules.well.width != FieldConstants.WIDTH:
        raise FumenError(
            f"A fumen is {FieldConstants.WIDTH} cells wide, "
            f"and the well of {rules.name} is {rules.well.width}"
        )


def _digits(rules: Rules) -> dict[Mino, str]:
    """Return each of fumen's colours as a cell. One with no piece of its name becomes garbage."""
    colours = {name: kind + 1 for kind, name in enumerate(rules.pieces) if name in _PIECES}
    return {mino: f"{colours.get(mino.name, GARBAGE_COLOUR) if mino else 0:x}" for mino in Mino}


def _deal(name: str, rules: Rules) -> Deal:
    if name not in rules.pieces:
        raise FumenError(f"The fumen deals the piece {name}, which {rules.name} does not have")
    return deal_of(list(rules.pieces).index(name))


def _quiz_of(well: Well) -> str:
    deals = well.previews if well.piece == NO_PIECE else (well.deal, *well.previews)
    queue = [well.grid.shapes[piece_of(deal)].name for deal in deals]
    held = [well.grid.shapes[piece_of(well.held)].name] if well.held else []
    if not queue or not _PIECES.issuperset(queue + held):
        return ""
    return f"#Q=[{''.join(held)}]({queue[0]}){''.join(queue[1:])}"
