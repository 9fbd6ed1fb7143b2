"""The other end's faults, kept apart from our own bugs."""


class PeerError(Exception):
    """The other end broke the protocol or a limit. The text is fit to show and to send."""
