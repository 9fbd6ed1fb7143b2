from array import array
from itertools import pairwise
from types import SimpleNamespace

import pyglet.clock
import pytest

from client.audio.sounds import SOUNDS, combo
from client.audio.speaker import Speaker
from client.audio.synth import SAMPLE_RATE, render


def samples(name):
    return array("h", render(SOUNDS[name]))


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_heard_and_neither_clips_nor_clicks(name):
    wave = samples(name)
    peak = max(map(abs, wave))
    assert 0.05 < peak / 2**15 < 0.4
    assert max(map(abs, (*wave[:2], *wave[-2:]))) < 0.02 * peak
    assert abs(sum(wave) / len(wave)) < 0.02 * peak
    # A click is a corner sharper than any of the tones in the sound can turn.
    slopes = [b - a for a, b in pairwise(wave)]
    assert max(abs(b - a) for a, b in pairwise(slopes)) < 0.45 * peak


def test_a_combo_rises_with_each_step_and_then_stays():
    def crossings(step):
        wave = samples(combo(step))[: SAMPLE_RATE // 10]
        return sum(a < 0 <= b for a, b in pairwise(wave))

    pitches = [crossings(step) for step in range(1, 13)]
    assert pitches == sorted(set(pitches))
    assert combo(99) == combo(12)


@pytest.fixture
def after_the_frame(monkeypatch):
    """Run what the speaker put off, and return what reached the device."""
    heard, put_off = [], []
    device = SimpleNamespace(play=lambda *sound: heard.append(sound))
    monkeypatch.setattr(Speaker, "_output", device)
    monkeypatch.setattr(pyglet.clock, "schedule_once", lambda call, _delay: put_off.append(call))

    def run():
        assert heard == []
        for call in put_off:
            call(0)
        return heard

    return run


def test_a_sound_waits_for_the_frame_and_plays_once_at_the_set_volume(after_the_frame):
    speaker = Speaker()
    speaker.volume = 50
    for _ in range(9):
        speaker.play("move")
    assert after_the_frame() == [(render(SOUNDS["move"]), 0.25)]


def test_no_audio_and_volume_zero_are_silent(after_the_frame):
    muted = Speaker()
    muted.volume = 0
    for speaker in (muted, Speaker(enabled=False)):
        speaker.play("win")
    assert after_the_frame() == []
