"""My well as I see it: the server's last word, with my unconfirmed keys played on top."""

from bisect import bisect_left
from collections.abc import Iterable
from copy import copy

from shared.engine.events import Event
from shared.engine.keys import Key, first_key_after, pack_key
from shared.engine.lane import Lane
from shared.engine.well import Well


class Prediction:
    def __init__(self, confirmed: Well, keys: Iterable[Key], tick: int) -> None:
        self.lane = Lane(copy(confirmed), keys)
        self.lane.run(tick)

    @property
    def well(self) -> Well:
        return self.lane.well

    def run(self, tick: int) -> list[Event]:
        """Play ticks for the first time. Only these make sounds and effects."""
        return self.lane.run(tick)

    def press(self, action: int, pressed: bool) -> list[Event]:
        self.lane.add(pack_key(self.well.tick, action, pressed))
        return self.run(self.well.tick)

    def keys_after(self, tick: int) -> list[Key]:
        # Keys of one tick are in the order of play, not sorted, but ticks never go back.
        keys = self.lane.keys
        return list(keys[bisect_left(keys, first_key_after(tick)) :])

    def rebased(self, confirmed: Well) -> "Prediction":
        """Play my later keys again, silently, on a newer word from the server."""
        return Prediction(confirmed, self.keys_after(confirmed.tick), self.well.tick)

    def corrects(self, earlier: "Prediction") -> bool:
        """Tell whether a placed cell or the falling piece differs. The garbage meter may."""
        new, old = self.well, earlier.well
        return (new.paint, new.piece, new.at) != (old.paint, old.piece, old.at)
