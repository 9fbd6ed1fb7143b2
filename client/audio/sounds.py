"""Every sound, as notes. Those of play share one pentatonic scale, so any two agree."""

from collections.abc import Sequence

from client.audio.synth import Note, Partial, Sound

_PURE = (Partial(1, 1, 1),)
_WOOD = (Partial(1, 1, 1), Partial(3.9, 0.22, 0.3))
_BELL = (Partial(1, 1, 1), Partial(2, 0.3, 0.5), Partial(3, 0.1, 0.25))
# Small speakers lose a low fundamental; the upper partials carry the knock.
_DRUM = (Partial(1, 1, 1), Partial(2.3, 0.5, 0.5), Partial(5.4, 0.25, 0.2))

# Pitches of the C major pentatonic scale, one for each step of a combo.
_COMBO_PITCHES = (62, 64, 67, 69, 72, 74, 76, 79, 81, 84, 86, 88)


def combo(step: int) -> str:
    """The name of the sound for a combo's `step`, counted from 1. It rises with each step."""
    return f"combo_{min(max(step, 1), len(_COMBO_PITCHES))}"


def _run(
    pitches: Sequence[int], gap_ms: int, length_ms: int, timbre: Sequence[Partial] = _BELL
) -> list[Note]:
    return [Note(pitch, length_ms, timbre, index * gap_ms) for index, pitch in enumerate(pitches)]


SOUNDS = {
    "move": Sound(0.08, [Note(79, 30, _WOOD)]),
    "turn": Sound(0.11, [Note(81, 55, _WOOD, glide=3)]),
    "hold": Sound(0.15, _run((74, 69), 40, 90, _WOOD)),
    "lock": Sound(0.20, [Note(57, 70, _DRUM, glide=-4)]),
    "hard_drop": Sound(0.32, [Note(52, 130, _DRUM, glide=-10), Note(84, 20, _WOOD, level=0.3)]),
    "clear_1": Sound(0.24, _run((72,), 0, 260)),
    "clear_2": Sound(0.26, _run((72, 76), 40, 280)),
    "clear_3": Sound(0.28, _run((72, 76, 79), 40, 300)),
    "clear_4": Sound(0.34, [*_run((72, 76, 79, 84), 40, 400), Note(48, 300, _DRUM)]),
    "spin": Sound(0.22, [Note(76, 110, _PURE, glide=12), Note(88, 220, _BELL, 60, 0.7)]),
    "perfect_clear": Sound(0.36, _run((72, 76, 79, 84, 88, 91, 96), 60, 420)),
    "attack": Sound(0.18, [Note(64, 200, _BELL, glide=19)]),
    "garbage": Sound(0.32, [Note(45, 170, _DRUM, glide=-3), Note(43, 200, _DRUM, 70, glide=-3)]),
    "danger": Sound(0.22, _run((69, 68, 69, 68), 110, 150, _WOOD)),
    "countdown": Sound(0.26, _run((69,), 0, 220)),
    "go": Sound(0.32, _run((81, 88), 0, 500)),
    "level_up": Sound(0.26, _run((79, 84, 91), 70, 260, _WOOD)),
    "win": Sound(0.38, [*_run((67, 72, 76, 79), 100, 300), Note(84, 900, _BELL, 400, 1.3)]),
    "lose": Sound(0.30, [*_run((69, 64, 60), 160, 380), Note(57, 800, _BELL, 480)]),
    "draw": Sound(0.28, _run((74, 69, 74), 160, 400)),
    "menu_move": Sound(0.08, [Note(81, 45, _WOOD)]),
    "menu_select": Sound(0.16, _run((79, 86), 45, 130, _WOOD)),
    "menu_back": Sound(0.14, _run((79, 72), 45, 110, _WOOD)),
    "menu_refuse": Sound(0.18, _run((55, 55), 90, 90, _WOOD)),
    **{
        combo(step): Sound(0.22, [Note(pitch, 240, _WOOD), Note(pitch + 12, 160, _PURE, 30, 0.3)])
        for step, pitch in enumerate(_COMBO_PITCHES, 1)
    },
}
