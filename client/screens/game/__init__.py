"""The screen on which every kind of game is played or watched."""

from client.screens.game.screen import GameScreen

__all__ = ["GameScreen"]
