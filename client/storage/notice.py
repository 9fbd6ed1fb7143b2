"""Something that happened out of the player's sight, to be told to them."""

from typing import NamedTuple


class Notice(NamedTuple):
    text: str
    is_fault: bool = True  # The only good news is a personal best.
