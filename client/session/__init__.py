"""A plan made real: the game, with its CPUs, its connection and its saving."""

from client.session.session import Session

__all__ = ["Session"]
