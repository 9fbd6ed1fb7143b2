"""The Settings page: name, sound, display and access, and the way to controls and handling."""

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.base import Shell
from client.screens.menus.editing import EditingPage
from client.screens.menus.handling import HandlingPage
from client.screens.menus.rebinding import ControlsPage
from client.screens.menus.showcase import ASIDE_PAGE_WIDTH, draw_sample, split_aside
from client.screens.widgets.controls import Button, Note, Slider, Toggle
from client.screens.widgets.groups import Form
from client.screens.widgets.text_field import TextField
from client.screens.widgets.widget import Widget
from shared.rulesets import DEFAULT_RULES, load_rules
from shared.text import MAX_NAME_CHARACTERS


class SettingsPage(EditingPage):
    width = ASIDE_PAGE_WIDTH

    def __init__(self, shell: Shell) -> None:
        form = Form([])
        super().__init__(shell, "Settings", form)
        name = TextField(
            "Your name",
            hint=f"What opponents see. Settings are kept in {shell.store.path}",
            placeholder="Player",
            max_length=MAX_NAME_CHARACTERS,
        )
        form.children = [
            *self._problem(),
            Button(
                "Controls",
                lambda: shell.push(ControlsPage(shell)),
                "Bind any key or gamepad button to any action.",
                detail="keys and gamepads",
            ),
            Button(
                "Handling",
                lambda: shell.push(HandlingPage(shell)),
                "Set how held keys repeat, beside a well to try them in.",
                detail="DAS, ARR, soft drop",
            ),
            self.tied("name", name),
            self._percent("volume", "Volume", "How loud the sounds are."),
            self._toggle("fullscreen", "Full screen", "F11 switches this at any time."),
            self._toggle(
                "vsync", "Vsync", "Stops tearing, but a key can take a frame longer to show."
            ),
            self._toggle(
                "colour_blind",
                "Colour-blind palette",
                "Colours that are easier to tell apart, and a pattern on each kind of piece.",
            ),
            self._percent("ghost_strength", "Ghost", "How strongly the landing spot is drawn."),
            self._toggle(
                "reduced_motion", "Reduced motion", "No flashes, trails or flying attacks."
            ),
        ]

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        form, aside = split_aside(rect)
        self.root.draw(canvas, form, True)
        draw_sample(canvas, aside, load_rules(DEFAULT_RULES), self.shell.store.settings)

    def _problem(self) -> list[Widget]:
        problem = self.shell.store.problem
        text = f"{problem}\nUntil that is mended, changes last only for this run."
        return [Note(text, 6, theme.WARNING)] if problem else []

    def _toggle(self, key: str, label: str, hint: str) -> Toggle:
        return self.tied(key, Toggle(label, False, hint=hint))

    def _percent(self, key: str, label: str, hint: str) -> Slider:
        return self.tied(key, Slider(label, range(0, 101, 5), 0, hint=hint, show="{}%".format))
