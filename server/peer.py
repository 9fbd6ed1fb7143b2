"""One connection as the server's logic sees it, and the mail that goes out to connections."""

from collections.abc import Iterable

from shared.protocol.framing import TO_CLIENT
from shared.protocol.messages import Bye, ServerMessage


class Peer:
    __slots__ = ("address", "dismissed", "seat")

    def __init__(self, address: str) -> None:
        self.address = address
        self.seat: int | None = None
        self.dismissed = False


# Bytes to send, in order. None hangs up.
Mail = list[tuple[Peer, bytes | None]]


def mail_to(peers: Iterable[Peer], messages: Iterable[ServerMessage]) -> Mail:
    """Encode once, however many are listening."""
    data = b""
    mail: Mail = []
    for message in messages:
        data += TO_CLIENT.frame(message)
    if data:
        for peer in peers:  # A comprehension costs a call, and this runs for every delta.
            mail.append((peer, data))
    return mail


def dismiss(peer: Peer, reason: str = "", passing: bool = False) -> Mail:
    """Hang up. Without a reason, the client takes it for a broken link and comes back."""
    peer.dismissed = True
    return [*mail_to([peer], [Bye(reason, passing)] if reason else []), (peer, None)]


def bundled(mail: Mail) -> Mail:
    """Make one write of all that goes to each peer, so that a burst costs little to pass on."""
    parts: dict[Peer, list[bytes]] = {}
    for peer, data in mail:
        if data:
            parts.setdefault(peer, []).append(data)
    hang_ups = [letter for letter in mail if letter[1] is None]
    return [*((peer, b"".join(data)) for peer, data in parts.items()), *hang_ups]
