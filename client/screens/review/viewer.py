"""Watching a replay: what each key, button and click does to it."""

from collections.abc import Callable

from client.devices.mapper import Command, Mapper
from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.painter import Painter
from client.play.replay import ReplayPlay, Timeline
from client.review.fumen import FumenError, to_fumen
from client.screens.base import FRAME_MS, Screen, Shell
from client.screens.game import sounds
from client.screens.review import transport
from client.screens.review.hint import Hint
from client.screens.review.loading import Loading
from client.screens.review.summary import SummaryScreen
from client.screens.review.take_over import TakeOver
from client.screens.review.transport import Control, Transport
from client.screens.widgets.navigation import Repeater
from client.storage.bindings import State
from client.storage.input_names import is_pad
from shared import clock
from shared.engine.well import Well
from shared.replay.format import Replay

SKIP_MS = 5000
FASTEST_WITH_SOUND = 2

_REPEATING = (
    *(Command.STEP_BACK, Command.STEP_ON, Command.SKIP_BACK, Command.SKIP_ON),
    *(Command.SLOWER, Command.FASTER),
)


class ViewerScreen(Screen):
    def __init__(self, shell: Shell, replay: Replay, left_seat: int = 0) -> None:
        super().__init__(shell)
        timeline = Timeline(replay)
        self.play = ReplayPlay(timeline, left_seat)
        self.seat = left_seat  # The well that stepping, the CPU and fumen apply to.
        self._replay = replay
        self._seats = (left_seat, 1 - left_seat)[: len(replay.setup.players)]
        self._loading = Loading(replay, timeline.add)
        self._painter = Painter(shell.store)
        self._transport = Transport(self.play, self._seats)
        self._hint = Hint(shell)
        self._mapper = Mapper(shell.store.settings, State.REPLAY)
        self._repeater = Repeater[Command]()
        self._wells: dict[int, Rect] = {}
        self._scrubbing = self._resume = self._by_pad = False

    def update(self, now_ms: float) -> float | None:
        if not self._loading.done:
            wait_ms = self._loading.update()
            if not self._loading.done:
                return wait_ms
            self.play.toggle_pause(int(now_ms))
        if command := self._repeater.due(now_ms):
            self._do(command)
        events = self.play.advance(int(now_ms))
        if self.play.speed <= FASTEST_WITH_SOUND:
            for sound in set(sounds.of_events(events, (self.seat,))):
                self.shell.speaker.play(sound)
        effects_ms = self._painter.update(self.play.view(), events, now_ms)
        moving = not self.play.paused or (effects_ms is not None and effects_ms <= FRAME_MS)
        return FRAME_MS if moving else self._repeater.wait_ms(now_ms)

    def draw(self, canvas: Canvas) -> None:
        if not self._loading.done:
            self._loading.draw(canvas, canvas.bounds)
            return
        foot = Rect(0, canvas.height - transport.HEIGHT, canvas.width, transport.HEIGHT)
        stage = canvas.bounds._replace(height=foot.y - transport.KEYS_HEIGHT)
        view, well = self.play.view(), self._well
        hints = {self.seat: self._hint.cells(well)}
        caption = self._hint.caption(well) or ("chosen well" if len(self._seats) == 2 else "")
        boards = self._painter.draw(canvas, stage, view, hints=hints, captions={self.seat: caption})
        for (seat, board), color in zip(boards.items(), theme.SEATS, strict=False):
            transport.draw_keys(canvas, board, self.play.keys_shown(seat), color)
            self._wells[seat] = board.well
        self._transport.draw(canvas, foot, self._controls())

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed:
            self._by_pad = is_pad(name)
        for _, command, is_down in self._mapper.feed(name, pressed):
            assert isinstance(command, Command)
            if is_down:
                self._repeater.hold(command if command in _REPEATING else None)
                self._do(command)
            elif command is self._repeater.held:
                self._repeater.hold(None)

    def on_mouse_motion(self, x: float, y: float) -> None:
        self._transport.pointer = (x, y)

    def on_mouse_press(self, x: float, y: float) -> None:
        if control := self._transport.control_at(x, y):
            self._do(control.command)
        elif self._transport.on_timeline(x, y):
            self._scrubbing, self._resume = True, not self.play.paused
            self.play.paused = True
            self.on_mouse_drag(x, y)
        self.seat = next((s for s, well in self._wells.items() if well.contains(x, y)), self.seat)

    def on_mouse_drag(self, x: float, y: float) -> None:
        if self._scrubbing:
            self._seek(self._transport.moment_at(x))

    def on_mouse_release(self, x: float, y: float) -> None:
        if self._scrubbing and self._resume and self.play.moment < self.play.timeline.end:
            self._toggle_pause()
        self._scrubbing = False

    def on_cover(self) -> None:
        self.play.paused, self._scrubbing = True, False
        self._mapper.release_all()
        self._repeater.hold(None)

    def close(self) -> None:
        self._hint.close()

    @property
    def _well(self) -> Well:
        return self.play.view().wells[self.seat]

    def _controls(self) -> list[list[Control]]:
        moving = {
            Command.PAUSE: "Play" if self.play.paused else "Pause",
            Command.STEP_BACK: "Step back",
            Command.STEP_ON: "Step on",
            Command.SLOWER: "Slower",
            Command.FASTER: "Faster",
            Command.SKIP_BACK: "-5 s",
            Command.SKIP_ON: "+5 s",
        }
        studying = {
            Command.TAKE_OVER: "Play from here",
            Command.HINT: "Ask CPU",
            Command.COPY: "Copy fumen",
            Command.STATISTICS: "Statistics",
            **({Command.OTHER_WELL: "Other well"} if self._seats[1:] else {}),
            Command.LEAVE: "Leave",
        }
        return [
            [Control(command, label, self._inputs_for(command)) for command, label in line.items()]
            for line in (moving, studying)
        ]

    def _inputs_for(self, command: Command) -> str:
        inputs = self._mapper.label(command, pad=self._by_pad)
        return inputs.removeprefix("Pad ") if self._by_pad else inputs

    def _do(self, command: Command) -> None:
        play = self.play
        deeds: dict[Command, Callable[[], None]] = {
            Command.PAUSE: self._toggle_pause,
            Command.STEP_BACK: lambda: self._step(False),
            Command.STEP_ON: lambda: self._step(True),
            Command.SLOWER: lambda: play.change_speed(-1),
            Command.FASTER: lambda: play.change_speed(1),
            Command.SKIP_BACK: lambda: self._seek(play.moment - SKIP_MS),
            Command.SKIP_ON: lambda: self._seek(play.moment + SKIP_MS),
            Command.TO_START: lambda: self._seek(0),
            Command.TO_END: lambda: self._seek(play.timeline.end),
            Command.OTHER_WELL: self._choose_other_well,
            Command.TAKE_OVER: self._take_over,
            Command.HINT: self._ask_cpu,
            Command.COPY: self._copy_fumen,
            Command.STATISTICS: self._show_statistics,
            Command.LEAVE: self.shell.pop,
        }
        if self._loading.done or command is Command.LEAVE:
            deeds[command]()

    def _toggle_pause(self) -> None:
        self.play.toggle_pause(clock.now_ms())

    def _seek(self, moment: int) -> None:
        self.play.seek(moment)
        self._painter.reset()

    def _step(self, forward: bool) -> None:
        self.play.step(self.seat, forward)
        self._painter.reset()

    def _choose_other_well(self) -> None:
        self.seat = (self.seat + 1) % len(self._seats)

    def _ask_cpu(self) -> None:
        self.play.paused = True
        self._hint.ask(self._well)

    def _copy_fumen(self) -> None:
        try:
            self.shell.copy(to_fumen(self._well))
        except FumenError as error:
            self.shell.toast(str(error), error=True)
        else:
            self.shell.toast("Copied this position as a fumen")

    def _take_over(self) -> None:
        self.shell.push(TakeOver(self.shell, self.play.view().wells, self._replay.names, self.seat))

    def _show_statistics(self) -> None:
        self.shell.push(SummaryScreen(self.shell, self._replay, self._seats[0]))
