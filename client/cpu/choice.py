"""Picks, from a bot's suggestions, those that can really be played."""

from collections.abc import Iterator

from client.cpu.messages import BotError, Move
from client.cpu.notation import Notation
from client.cpu.paths import is_heavy
from client.cpu.placements import Placement, finder_for
from shared.engine.randomizer import piece_of
from shared.engine.rules import MAX_BOX
from shared.engine.well import Well

_MOST_MOVES_READ = 200


def playable(well: Well, moves: list[Move], notation: Notation) -> Iterator[Placement]:
    """Yield the moves that are in reach from where the piece is now, in the bot's order."""
    return _in_reach(well, moves, notation, as_dealt=False)


def check_possible(well: Well, moves: list[Move], notation: Notation) -> None:
    """Raise a BotError unless some move could have been made before the piece began to fall."""
    # Games differ in where a piece appears, so near the top a bot may be honestly mistaken.
    crowded = well.grid.height_of(well.solid) > well.rules.well.spawn_y - MAX_BOX
    if not crowded and not any(_in_reach(well, moves, notation, as_dealt=True)):
        place = moves[0].location
        raise BotError(
            f"suggested an impossible move: {place.type[:32]} facing {place.orientation} "
            f"at x={place.x}, y={place.y}"
        )


def _in_reach(
    well: Well, moves: list[Move], notation: Notation, as_dealt: bool
) -> Iterator[Placement]:
    finder, masks = finder_for(well.rules), well.grid.masks
    pieces = {}
    if well.rules.dealing.hold and (as_dealt or not well.hold_used):
        swaps = (well.held,) if well.held else well.previews[:1]
        pieces = {piece_of(deal) // 4: piece_of(deal) for deal in swaps}
    pieces[well.piece // 4] = piece_of(well.deal)
    heavy = is_heavy(well) and not as_dealt
    reach: dict[int, list[Placement]] = {}
    for wanted in map(notation.placement, moves[:_MOST_MOVES_READ]):
        if wanted is None or (kind := wanted[0] // 4) not in pieces:
            continue
        if kind not in reach:
            if kind == well.piece // 4 and not as_dealt:
                reach[kind] = finder.placements_from(well.solid, well.piece, well.at, heavy)
            else:
                reach[kind] = finder.placements(well.solid, pieces[kind], heavy)
        piece, at, spin = wanted
        spins = [s for p, a, s in reach[kind] if a == at and masks[p] == masks[piece]]
        if spins:  # Bots differ in what they call a spin.
            yield piece, at, spin if spin in spins else max(spins)
