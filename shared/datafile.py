"""Reads hand-edited TOML and checks it against a type, naming the key and what it allows."""

import difflib
import json
import tomllib
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args, get_origin

import msgspec
import msgspec.inspect as kinds

from shared.text import printable

MAX_FILE_BYTES = 256_000
_MAX_SHOWN_CHARACTERS = 60

T = TypeVar("T")


class DataError(Exception):
    """A file or value that cannot be used. The text names the cause."""


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise DataError(f"{path}: the file is over the limit of {MAX_FILE_BYTES} bytes")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise DataError(f"{path}: this is not UTF-8 text; save it again as UTF-8") from error


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise DataError(f"{path}: not valid TOML: {error}") from error


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Return `base` with `changes` laid over it, table by table."""
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result


def checked(data: object, kind: type[T], source: object) -> T:
    """Return `data` as a `kind`, or raise a DataError that starts with `source`."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise DataError(printable(f"{source}: {_fault(data, kind, '') or error}")) from error


def allowed(kind: kinds.Type) -> str:
    """Say in words which values a type takes."""
    match kind:
        case kinds.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case kinds.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low} to {high}"
        case kinds.BoolType():
            return "true or false"
        case kinds.LiteralType(values=values):
            return "one of " + ", ".join(f'"{value}"' for value in values)
        case kinds.StrType(max_length=most):
            return "text in quotes" + (f", at most {most} characters" if most else "")
        case kinds.VarTupleType() | kinds.ListType():
            return f"a list of {_how_many(kind)}items, each {allowed(kind.item_type)}"
        case kinds.DictType(max_length=int()):
            return f"a table of {_how_many(kind)}keys"
        case kinds.StructType() | kinds.DictType():
            return "a table"
    return f"of the type {type(kind).__name__.removesuffix('Type').lower()}"


def shown(value: object) -> str:
    """Spell a value much as the file did, cut short."""
    try:
        text = printable(json.dumps(value, ensure_ascii=False, default=str))
    except (ValueError, RecursionError):
        return "too big to show"
    return text if len(text) <= _MAX_SHOWN_CHARACTERS else text[:_MAX_SHOWN_CHARACTERS] + "..."


def _how_many(kind: kinds.CollectionType | kinds.DictType) -> str:
    least, most = kind.min_length or 0, kind.max_length
    if most is None:
        return ""
    return f"{most} " if least == most else f"{least} to {most} "


def _fault(value: object, kind: Any, key: str) -> str | None:
    """Find the innermost value that msgspec refuses; its own message omits table keys."""
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        refusal = error
    else:
        return None
    info, prefix = kinds.type_info(kind), f"{key}." if key else ""
    if isinstance(value, dict) and isinstance(info, kinds.StructType):
        fields = {field.name: field.type for field in msgspec.structs.fields(kind)}
        for name in value:
            if name not in fields:
                known = difflib.get_close_matches(name, fields, 1) or fields
                return f"{prefix}{name} is not a key; try {', '.join(known)}"
            if fault := _fault(value[name], fields[name], prefix + name):
                return fault
        return f"{key}: {refusal}" if key else str(refusal)
    parts = get_args(get_args(kind)[0] if get_origin(kind) is Annotated else kind)
    if isinstance(value, dict) and isinstance(info, kinds.DictType):
        for name, item in value.items():
            bad_name = _fault(name, parts[0], f"a key of {key}")
            if fault := bad_name or _fault(item, parts[1], prefix + name):
                return fault
    if isinstance(value, list) and isinstance(info, kinds.VarTupleType | kinds.ListType):
        for number, item in enumerate(value, 1):
            if fault := _fault(item, parts[0], f"{key}, item {number}"):
                return fault
    return f"{key} is {shown(value)}, but must be {allowed(info)}"
