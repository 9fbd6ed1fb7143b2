"""Keeps other people's text harmless in windows, logs and terminals."""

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
