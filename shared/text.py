"""Text for windows, logs and terminals, where other people's must stay harmless."""

import unicodedata

MAX_NAME_CHARACTERS = 24

# Controls, direction overrides, surrogates and line breaks.
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """Return `text` as one line with nothing in it that a terminal would obey."""
    one_line = " ".join(text.split())
    return "".join(c for c in one_line if unicodedata.category(c) not in _UNSAFE_CATEGORIES)


def clean_name(name: str) -> str:
    return printable(name)[:MAX_NAME_CHARACTERS].strip()


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def duration_text(ms: int, *, exact: bool = False) -> str:
    """Spell a time as 1:05, or exactly, as 1:05.250."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}" + (f".{ms % 1000:03}" if exact else "")
