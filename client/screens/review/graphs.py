"""The graphs: stacks and attacks through a match, and progress from game to game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from client.draw import mesh, theme
from client.draw.canvas import Canvas
from client.draw.geometry import Point, Rect
from client.draw.mesh import Bounds, Mesh, Run
from client.draw.shaders import Shader
from client.draw.theme import Color
from client.review.statistics import Statistics
from client.storage.records_entry import merit_text
from shared.text import duration_text

STEP = 3
"""What is closer together than this is drawn as one point or bar."""
LABEL_SIZE = 14

_FULL_ATTACK = 4  # The fewest lines that fill a strip.
_LEAST_BAR = 4
_DOT_SPACING = 6
_ATTACK_SHARE = 0.3


def draw_attacks(
    canvas: Canvas, strip: Rect, attacks: Sequence[Iterable[tuple[float, int]]]
) -> None:
    """Draw each (share of the way along, lines): the left player's up, and the other's down."""
    columns: list[Counter[int]] = [Counter() for _ in attacks]
    for column, side in zip(columns, attacks, strict=True):
        for share, lines in side:
            column[int(share * (strip.width - STEP) / STEP)] += lines
    sizes = sorted(lines for column in columns for lines in column.values())
    # The few largest are cut short, so that one spike does not flatten all the rest.
    full = max(_FULL_ATTACK, sizes[len(sizes) * 9 // 10] if sizes else 0)
    reach = strip.height / len(columns)
    for side_number, column in enumerate(columns):
        bars = []
        for place, lines in column.items():
            height = max(_LEAST_BAR, reach * min(1, lines / full))
            top = strip.y + reach - (0 if side_number else height)
            bars.append(Rect(strip.x + place * STEP, top, STEP, height))
        _draw_boxes(canvas, bars, theme.SEATS[side_number])


def draw_course(
    canvas: Canvas, rect: Rect, statistics: Statistics, numbers: range, seats: Sequence[int]
) -> None:
    """Draw some rounds end to end: the height of each stack, and the attacks under that."""
    canvas.panel(rect)
    inner = Rect(rect.x + 76, rect.y + 28, rect.width - 92, rect.height - 38)
    plot = inner._replace(height=inner.height * (1 - _ATTACK_SHARE) - 6)
    strip = Rect(inner.x, plot.bottom + 6, inner.width, inner.height * _ATTACK_SHARE)
    rounds = [statistics.rounds[number] for number in numbers]
    lengths = [max(1, samples[0][-1].played_ms) for samples in rounds]
    *starts, total = accumulate(lengths, initial=0)
    tallest = max(s.height for samples in rounds for seat in seats for s in samples[seat])
    rows = max(tallest, statistics.replay.setup.rules.well.visible)

    _draw_level(canvas, plot, plot.y, str(rows))
    _draw_level(canvas, plot, plot.center_y, "Height")
    _draw_level(canvas, plot, plot.bottom, "0")
    _draw_level(canvas, strip, strip.center_y if len(seats) == 2 else strip.bottom, "Attack")
    for number, samples, start, length in zip(numbers, rounds, starts, lengths, strict=True):
        x, width = plot.x + plot.width * start / total, plot.width * length / total
        canvas.rect(Rect(x, rect.y + 8, 1, inner.bottom - rect.y - 8), theme.BORDER)
        time = duration_text(length)
        titles = (f"Round {number + 1}  ·  {time}", f"{number + 1}") if seats[1:] else (time,)
        title = next((t for t in titles if canvas.measure(t, LABEL_SIZE) + 8 < width), "")
        canvas.text(title, x + 5, rect.y + 15, LABEL_SIZE, theme.MUTED)
        for seat, color in zip(seats, theme.SEATS, strict=False):
            points = [
                (x + width * s.played_ms / length, plot.bottom - plot.height * s.height / rows)
                for s in samples[seat]
            ]
            canvas.line(_peaks(points), color)
    attacks = [
        [
            ((start + sample.played_ms) / total, sample.attack)
            for samples, start in zip(rounds, starts, strict=True)
            for sample in samples[seat]
            if sample.attack
        ]
        for seat in seats
    ]
    draw_attacks(canvas, strip, attacks)


def draw_progress(canvas: Canvas, rect: Rect, mode: str, merits: Sequence[float]) -> None:
    """Draw a dot for each game, better ones higher, and a line along the best so far."""
    canvas.panel(rect)
    plot = Rect(rect.x + 150, rect.y + 22, rect.width - 174, rect.height - 62)
    best, worst = max(merits), min(merits)

    def height(merit: float) -> float:
        return plot.y + plot.height * (best - merit) / (best - worst or 1)

    for merit in {best, worst}:
        _draw_level(canvas, plot, height(merit), merit_text(mode, merit))
    xs = [plot.x + plot.width * (index + 0.5) / len(merits) for index in range(len(merits))]
    points = list(zip(xs, map(height, merits), strict=True))
    steps: list[Point] = []
    for x, y in points:
        if not steps or y < steps[-1][1]:
            steps += [(x, steps[-1][1] if steps else y), (x, y)]
    canvas.line([*steps, (plot.right, plot.y)], theme.ACCENT)
    radius = 3 if len(points) < 200 else 1.5
    apart = {(x // _DOT_SPACING, y // _DOT_SPACING): (x, y) for x, y in points}.values()
    dots = [Rect(x - radius, y - radius, 2 * radius, 2 * radius) for x, y in apart]
    _draw_boxes(canvas, dots, theme.MUTED, radius)
    games = f"{len(merits):,} games, oldest first" if merits[1:] else "1 game"
    caption = f"{games}. The line is your best so far."
    canvas.text(caption, plot.center_x, rect.bottom - 18, LABEL_SIZE, theme.MUTED, align="center")


def _draw_level(canvas: Canvas, plot: Rect, y: float, label: str) -> None:
    canvas.rect(Rect(plot.x, y, plot.width, 1), theme.RAISED)
    canvas.text(label, plot.x - 10, y, LABEL_SIZE, theme.MUTED, align="right", max_width=130)


def _peaks(points: Sequence[Point]) -> list[Point]:
    """Thin a line to the highest point of each step across."""
    peaks: dict[float, Point] = {}
    for x, y in points:
        if y < peaks.setdefault(x // STEP, (x, y))[1]:
            peaks[x // STEP] = (x, y)
    return list(peaks.values())


def _draw_boxes(canvas: Canvas, boxes: Sequence[Rect], color: Color, radius: float = 0) -> None:
    """Draw many boxes as one element."""
    if boxes:
        canvas.add(_boxes_mesh, tuple(map(canvas.pixels, boxes)), color, radius * canvas.scale)


def _boxes_mesh(boxes: tuple[Bounds, ...], color: Color, radius: float) -> Mesh:
    vertices = b"".join(mesh.box(bounds, color, radius) for bounds in boxes)
    return Mesh(mesh.enclosing(boxes), [Run(Shader.BOX, 0, vertices)])
