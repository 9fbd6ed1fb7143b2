"""Opens the listening sockets, and works out which addresses other people can use."""

import errno
import ipaddress
import socket
import sys

import ifaddr

from server.tcp import ACCEPT_BACKLOG
from shared.protocol.limits import MAX_HANDSHAKES

# Handshakes, lingering goodbyes, a round of accepts for each family, and our own files.
_SPARE_DESCRIPTORS = 2 * MAX_HANDSHAKES + 2 * ACCEPT_BACKLOG + 32


def listening_sockets(host: str | None, port: int) -> list[socket.socket]:
    """Listen on each of `host`'s addresses, or on all of IPv4 and IPv6, always on one port."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    for family, _, _, _, address in sorted(set(found)):
        try:
            sock = socket.create_server((address[0], port, *address[2:]), family=family)
        except OSError as error:
            if sockets and error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL):
                continue  # This machine has no IPv6.
            for sock in sockets:
                sock.close()
            raise
        port = sock.getsockname()[1]
        # asyncio sets TCP_NODELAY only on sockets that name their protocol.
        sockets.append(socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, sock.detach()))
    return sockets


def reachable_addresses(sockets: list[socket.socket]) -> list[str]:
    """Return where the sockets can be reached, best first.

    This asks the interfaces, because the host's name often resolves to 127.0.1.1.
    """
    interfaces = [
        ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    usable = []
    for sock in sockets:
        bound = ipaddress.ip_address(sock.getsockname()[0])
        same_family = [ip for ip in interfaces if ip.version == bound.version]
        usable += [ip for ip in same_family if not ip.is_link_local] if not int(bound) else [bound]
    return [str(ip) for ip in [ip for ip in usable if not ip.is_loopback] or usable]


def clients_that_fit(wanted: int) -> int:
    """Raise the limit on open files as far as needed or allowed, and return what fits in it."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _SPARE_DESCRIPTORS
    if soft != resource.RLIM_INFINITY and soft < needed:
        allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        return min(wanted, max(allowed - _SPARE_DESCRIPTORS, allowed // 4))
    return wanted
