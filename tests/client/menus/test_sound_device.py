import threading
from queue import SimpleQueue

import pytest

from tests.needs import missing

try:
    from pyglet.media.drivers.silent.adaptation import SilentDriver

    from client.audio import output
except ImportError as error:
    missing(f"pyglet's media libraries are not installed: {error}")


@pytest.fixture(autouse=True)
def no_sound_device(monkeypatch):
    monkeypatch.setattr(output.media, "get_audio_driver", SilentDriver)


def test_with_no_sound_device_there_is_no_output():
    assert output.open_output() is None


def test_the_driver_gets_the_samples_on_another_thread(monkeypatch):
    played = SimpleQueue()

    def note(voice):
        played.put((threading.current_thread().name, voice.source.get_audio_data(4), voice.volume))

    monkeypatch.setattr(output, "_TOO_LATE_S", 60)
    monkeypatch.setattr(output._Voice, "play", note)
    device = output.Output()
    device.play(b"\1\2", 0.5)
    device.close()
    thread, audio, volume = played.get(timeout=10)
    assert (thread, bytes(audio.data), volume) == ("sound", b"\1\2\0\0", 0.5)


def test_a_device_that_fails_ends_the_sound_and_nothing_else(monkeypatch, caplog):
    def unplugged(_voice):
        raise OSError("unplugged")

    monkeypatch.setattr(output, "_TOO_LATE_S", 60)
    monkeypatch.setattr(output._Voice, "play", unplugged)
    device = output.Output()
    device.play(b"\0\0", 1)
    device._thread.join(timeout=10)
    device.play(b"\0\0", 1)
    assert caplog.messages == ["Sound is off: unplugged"]
