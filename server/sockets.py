"""Opens the listening sockets, and works out which addresses other people can use."""

import errno
import ipaddress
import socket
import sys

import ifaddr

from shared.protocol.limits import MAX_HANDSHAKES

_OWN_DESCRIPTORS = 32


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
        sockets.append(sock)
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


def connections_that_fit(clients: int) -> tuple[int, int]:
    """Raise the limit on open files as far as needed or allowed.

    Return how many clients fit in it, and how many handshakes. As many goodbyes may linger.
    """
    if sys.platform == "win32":
        return clients, MAX_HANDSHAKES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = needed = clients + 2 * MAX_HANDSHAKES + _OWN_DESCRIPTORS
    if soft != resource.RLIM_INFINITY and soft < needed:
        allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    if allowed == needed:
        return clients, MAX_HANDSHAKES
    handshakes = min(MAX_HANDSHAKES, allowed // 8)
    return min(clients, allowed - 2 * handshakes - _OWN_DESCRIPTORS), handshakes
