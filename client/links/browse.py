"""Finds somewhere to play: a server's public matches, and servers on the local network."""

import threading
import time

from msgspec.structs import replace

from client.links.connection import Connection
from client.links.errors import LinkError
from client.plan import Join
from shared.engine.rules import Handling
from shared.protocol.address import LAN_SERVICE, Address
from shared.protocol.messages import Hello, Listed
from shared.text import clean_name, printable

MAX_LAN_SERVERS = 50


def list_matches(plan: Join) -> list[Listed]:
    """Blocks. Raises LinkError."""
    news = threading.Event()
    connection = Connection(plan, Hello("list"), Handling(), news.set)
    while connection.room().link == "connecting":
        news.wait()
        news.clear()
    connection.close()
    with connection.state() as play:
        if play.listing is None:
            raise LinkError(play.problem or "The server sent no list of matches.")
        return [
            replace(m, code=printable(m.code), names=tuple(map(clean_name, m.names)))
            for m in play.listing.matches
        ]


def search_lan(seconds: float = 2.0) -> list[tuple[str, Address]]:
    """Ask by mDNS, and return the name and address of each server that answers. Blocks."""
    from zeroconf import ServiceBrowser, ServiceInfo, Zeroconf  # Slow to import.

    names: set[str] = set()
    found = []
    try:
        with Zeroconf() as zeroconf:
            ServiceBrowser(zeroconf, LAN_SERVICE, [lambda name, **_: names.add(name)])
            time.sleep(seconds)
            for name in sorted(names.copy())[:MAX_LAN_SERVERS]:
                service = ServiceInfo(LAN_SERVICE, name)
                if service.request(zeroconf, timeout=300) and service.port:
                    title = printable(name.removesuffix(f".{LAN_SERVICE}"))
                    found.append((title, Address(service.parsed_addresses()[0], service.port)))
    except (OSError, RuntimeError) as error:
        raise LinkError(f"Cannot search the local network: {error}") from error
    return found
