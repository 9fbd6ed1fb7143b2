"""The sound device, driven from a thread of its own because its driver's calls can block."""

import atexit
import logging
import threading
import time
from queue import Empty, SimpleQueue

from pyglet import media
from pyglet.media.codecs.base import AudioFormat, StaticMemorySource
from pyglet.media.drivers.silent.adaptation import SilentDriver

from client.audio.synth import SAMPLE_RATE

_log = logging.getLogger(__name__)

_FORMAT = AudioFormat(channels=1, sample_size=16, sample_rate=SAMPLE_RATE)
# PulseAudio starts a stream only once its buffer is full, so short sounds are padded to this.
_SHORTEST_BYTES = _FORMAT.bytes_per_second // 2
_DRIVER_DELAY_S = 0.4
_TOO_LATE_S = 0.2
_MAX_VOICES = 24


def open_output() -> "Output | None":
    """The sound device, or None if this machine has none."""
    driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
    return None if isinstance(driver, SilentDriver) else Output()


class _Samples(StaticMemorySource):
    def get_queue_source(self) -> "_Samples":
        return self  # Each is played once, so it needs no copy.


class _Voice(media.Player):
    def on_eos(self) -> None:
        """pyglet would tidy up here, on the drawing thread; `Output` does it on its own."""


class Output:
    """Plays samples as they come, over one another."""

    def __init__(self) -> None:
        self._requests: SimpleQueue[tuple[bytes, float, float] | None] = SimpleQueue()
        self._ends_s: dict[_Voice, float] = {}
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        self._thread.start()
        atexit.register(self.close)  # Runs before pyglet's own exit handler drops the driver.

    def play(self, samples: bytes, gain: float) -> None:
        if self._thread.is_alive():
            self._requests.put((samples, gain, time.perf_counter()))

    def close(self) -> None:
        self._requests.put(None)
        self._thread.join(timeout=1)

    def _run(self) -> None:
        try:
            while self._serve_one():
                self._free_voices(time.perf_counter())
            self._free_voices(float("inf"))
        except Exception as error:  # Each driver fails in its own way when its device goes.
            _log.warning("Sound is off: %s", error)

    def _serve_one(self) -> bool:
        try:
            request = self._requests.get(timeout=_DRIVER_DELAY_S if self._ends_s else None)
        except Empty:
            return True
        if request is None:
            return False
        samples, gain, asked_s = request
        if time.perf_counter() - asked_s < _TOO_LATE_S and len(self._ends_s) < _MAX_VOICES:
            voice = _Voice()
            voice.volume = gain
            voice.queue(_Samples(samples.ljust(_SHORTEST_BYTES, b"\0"), _FORMAT))
            voice.play()
            length_s = len(samples) / _FORMAT.bytes_per_second
            self._ends_s[voice] = time.perf_counter() + length_s + _DRIVER_DELAY_S
        return True

    def _free_voices(self, now_s: float) -> None:
        for voice in [voice for voice, end_s in self._ends_s.items() if end_s <= now_s]:
            del self._ends_s[voice]
            voice.delete()
