"""A page that asks the network for a list while the window stays alive."""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import NamedTuple

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.links.errors import LinkError
from client.screens.base import Shell
from client.screens.widgets.list_view import ListView
from client.screens.widgets.navigation import Nav
from client.screens.widgets.page import Page
from client.screens.widgets.widget import NOTE_SIZE, ROW_HEIGHT


class Found(NamedTuple):
    title: str
    detail: str
    choose: Callable[[], None]


class SearchPage(Page):
    """`search` blocks, so it runs on a thread. `nothing` is what to say if it finds nothing."""

    width = 896

    def __init__(
        self, shell: Shell, title: str, search: Callable[[], list[Found]], nothing: str
    ) -> None:
        self._list = ListView(0, self._draw_row, self._choose, row_height=ROW_HEIGHT)
        super().__init__(shell, title, self._list)
        self._search = search
        self._nothing = nothing
        self._found: list[Found] = []
        self._answers: SimpleQueue[list[Found] | str] = SimpleQueue()
        self._searching = False
        self._begin()

    def update(self, now_ms: float) -> float | None:
        if not self._answers.empty():
            answer, self._searching = self._answers.get(), False
            if isinstance(answer, str):
                self._show([], f"{answer}\nPress Enter or click to try again.")
            else:
                self._show(answer, f"{self._nothing}\nPress Enter or click to search again.")
        return super().update(now_ms)

    def navigate(self, nav: Nav) -> bool:
        if nav is Nav.ACCEPT and not self._found:
            return self._begin()
        return super().navigate(nav)

    def on_mouse_press(self, x: float, y: float) -> None:
        if not self._found and self._list.rect.contains(x, y):
            self._begin()
        else:
            super().on_mouse_press(x, y)

    def _begin(self) -> bool:
        if self._searching:
            return False
        self._searching = True
        self._show([], "Searching…")
        threading.Thread(target=self._run, name="search", daemon=True).start()
        return True

    def _run(self) -> None:
        try:
            self._answers.put(self._search())
        except LinkError as error:
            self._answers.put(str(error))
        self.shell.wake()

    def _show(self, found: list[Found], if_empty: str) -> None:
        self._found, self._list.count, self._list.label = found, len(found), if_empty

    def _choose(self, index: int) -> None:
        self.shell.pop()
        self._found[index].choose()

    def _draw_row(self, canvas: Canvas, rect: Rect, index: int) -> None:
        title, detail, _ = self._found[index]
        y, room = rect.center_y, rect.width * 0.4
        canvas.text(detail, rect.right, y, NOTE_SIZE, theme.MUTED, align="right", max_width=room)
        taken = min(room, canvas.measure(detail, NOTE_SIZE))
        canvas.text(title, rect.x, y, max_width=rect.width - taken - 24)
