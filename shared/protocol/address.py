"""How people write where a server is, and which room to meet in."""

import ipaddress
import secrets
import unicodedata
from typing import NamedTuple
from urllib.parse import urlsplit

from shared.protocol.limits import MAX_ROOM_CODE_CHARACTERS
from shared.text import printable

DEFAULT_PORT = 7467
LAN_SERVICE = "_tetris._tcp.local."
PUBLIC_MARK = "+"  # Starts the code of a room that the server made by pairing arrivals.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # None that is easily misread.


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read HOST or HOST:PORT, even if pasted with the command before it. Raises ValueError."""
    text = printable(text).removeprefix("tetris-client ").partition(" --")[0].strip("\"'")
    try:
        if text.count(":") > 1 and not text.startswith("["):
            return Address(str(ipaddress.IPv6Address(text)))
        parts = urlsplit(f"//{text}")
        if parts.hostname and parts.netloc == text and parts.port != 0 and not {*" @"} & {*text}:
            parts.hostname.encode("idna")  # Refuses what the resolver would.
            return Address(parts.hostname, parts.port or DEFAULT_PORT)
    except ValueError:
        pass
    raise ValueError(
        f"{text!r} is not an address: write HOST, HOST:PORT or [IPv6]:PORT, "
        "with a port from 1 to 65535"
    )


def room_code(text: str) -> str:
    """Return a code in the one spelling that the server knows it by. Raises ValueError."""
    code = printable(unicodedata.normalize("NFKC", text)).casefold().upper()
    if len(code) > MAX_ROOM_CODE_CHARACTERS:
        raise ValueError(f"a room code has at most {MAX_ROOM_CODE_CHARACTERS} characters")
    return code


def private_room_code() -> str:
    """Return a code with 58 random bits."""
    groups = ("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(3))
    return "-".join(groups)
