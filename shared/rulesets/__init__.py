"""The built-in rule sets, and the loader for them and for players' own files."""

import re
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec.structs import replace

from shared.datafile import DataError, checked, merged, read_toml, shown
from shared.engine.rules import Rules

BUILT_IN = ("modern", "league", "plain", "arcade", "stages")
DEFAULT_RULES = BUILT_IN[0]


def load_rules(name_or_file: str) -> Rules:
    """Return a built-in set by name, or else read a file. Raises DataError."""
    if name_or_file.lower() in BUILT_IN:
        return _built_in(name_or_file.lower())
    path = Path(name_or_file)
    if not path.suffix and not path.exists():
        raise DataError(f"no rule set {name_or_file!r}: use {', '.join(BUILT_IN)} or a .toml file")
    rules = _read(path)
    # Records and rooms go by name, so other rules may not pass for a built-in set.
    namesake = rules.name.lower() in BUILT_IN and rules != _built_in(rules.name.lower())
    return replace(rules, name=f"custom {rules.name}") if namesake else rules


@cache
def _built_in(name: str) -> Rules:
    return _read(_built_in_path(name))


def _built_in_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")


def _read(path: Path) -> Rules:
    return checked(_values(path), Rules, path)


def _values(path: Path) -> dict[str, Any]:
    values = _tidied(read_toml(path), path.stem)
    if path == _built_in_path(DEFAULT_RULES):
        return values
    base = values.pop("base", DEFAULT_RULES)
    if not isinstance(base, str) or base.lower() not in BUILT_IN:
        raise DataError(f"{path}: base is {shown(base)}, but must be one of {', '.join(BUILT_IN)}")
    return merged(_values(_built_in_path(base.lower())), values)


def _tidied(values: dict[str, Any], file_name: str) -> dict[str, Any]:
    """Name the rules, and accept accents in any form and words in any case."""
    values.setdefault("name", re.sub(r"[^\w .+-]", "-", normalize("NFKC", file_name))[:32])
    if isinstance(values["name"], str):
        values["name"] = normalize("NFKC", values["name"])
    for table in (values.get("dealing"), values.get("look")):
        if isinstance(table, dict):
            table.update({key: v.lower() for key, v in table.items() if isinstance(v, str)})
    return values
