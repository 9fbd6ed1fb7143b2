"""A small synthesiser that turns a few notes into 16-bit mono samples."""

import math
from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, repeat
from operator import add, mul
from typing import NamedTuple

SAMPLE_RATE = 24_000
_FULL_SCALE = 32_767
_ATTACK_SAMPLES = SAMPLE_RATE * 3 // 1000
_RELEASE_SAMPLES = SAMPLE_RATE * 8 // 1000
_LEVEL_AT_END = 0.01


class Partial(NamedTuple):
    """One sine wave of a timbre. Each field is a multiple of the note's own value."""

    frequency: float
    level: float
    length: float


class Note(NamedTuple):
    """A struck tone that dies away."""

    pitch: float
    """A MIDI note number: 69 is 440 Hz and 12 more is an octave."""
    length_ms: int
    timbre: Sequence[Partial]
    start_ms: int = 0
    level: float = 1.0
    glide: float = 0.0
    """Semitones by which the pitch moves over the note."""


class Sound(NamedTuple):
    """Notes mixed together and scaled so that the loudest sample is `peak` of full scale."""

    peak: float
    notes: Sequence[Note]


def render(sound: Sound) -> bytes:
    """The sound's samples, which start and end in silence."""
    mix = [0.0] * max(_samples(note.start_ms) + _samples(note.length_ms) for note in sound.notes)
    for note in sound.notes:
        for partial in note.timbre:
            wave = _wave(note, partial)
            start = _samples(note.start_ms)
            span = slice(start, start + len(wave))
            mix[span] = map(add, mix[span], wave)
    gain = sound.peak * _FULL_SCALE / max(map(abs, mix))
    return array("h", map(int, map(mul, mix, repeat(gain)))).tobytes()


def _samples(ms: float) -> int:
    return int(ms * SAMPLE_RATE / 1000)


def _sweep(first: float, factor: float, count: int) -> Iterable[float]:
    """`count` values that go evenly in ratio from `first` to `first * factor`."""
    return accumulate(repeat(factor ** (1 / count), count - 1), mul, initial=first)


def _wave(note: Note, partial: Partial) -> list[float]:
    # Chained iterators keep the work for each sample out of the interpreter.
    count = max(_samples(note.length_ms * partial.length), _ATTACK_SAMPLES + _RELEASE_SAMPLES)
    hertz = 440 * 2 ** ((note.pitch - 69) / 12) * partial.frequency
    phases = accumulate(_sweep(math.tau * hertz / SAMPLE_RATE, 2 ** (note.glide / 12), count))
    levels = _sweep(note.level * partial.level, _LEVEL_AT_END, count)
    wave = list(map(mul, map(math.sin, phases), levels))
    for index in range(_ATTACK_SAMPLES):
        wave[index] *= index / _ATTACK_SAMPLES
    for index in range(_RELEASE_SAMPLES):
        wave[-1 - index] *= index / _RELEASE_SAMPLES
    return wave
