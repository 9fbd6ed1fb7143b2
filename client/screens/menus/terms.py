"""The fields that set a game's terms, and starting the game."""

from pathlib import Path

from client.plan import GamePlan
from client.screens.base import Shell
from client.screens.widgets.controls import Choice, Slider
from shared.datafile import DataError
from shared.engine.rules import Rules
from shared.engine.setup import DEFAULT_FIRST_TO, MAX_FIRST_TO, MIN_HANDICAP_PERCENT
from shared.rulesets import BUILT_IN, DEFAULT_RULES, load_rules

RULES_FOLDER = "rules"
FIRST_TO = range(1, MAX_FIRST_TO + 1)

_SUMMARIES = {
    "modern": "The usual rules of today: hold, five previews, spins, combos and back-to-back.",
    "league": "Close to TETR.IO's ranked play: any piece can spin, and combos multiply attack.",
    "plain": "A classic at one speed: one preview, no hold, and a point for each line.",
    "arcade": "A classic in a wider well, with random colours and eleven levels.",
    "stages": "A classic in the widest well. Every 50 points starts a faster stage.",
}


class RulesChoice(Choice[str]):
    """The built-in sets and the player's own files. Its value is a name or a path."""

    def __init__(self, data_dir: Path) -> None:
        files = sorted((data_dir / RULES_FOLDER).glob("*.toml"))
        options = {name: name.title() for name in BUILT_IN} | {str(f): f.name for f in files}
        super().__init__("Rule set", options, DEFAULT_RULES, self._load)
        self.rules: Rules | None = None
        """None if the chosen file is broken; `hint` then says why."""
        self._load(self.value)

    def _load(self, name_or_file: str) -> None:
        try:
            self.rules = load_rules(name_or_file)
            self.hint = _SUMMARIES.get(name_or_file, f"Your own rules, from {name_or_file}")
        except DataError as error:
            self.rules, self.hint = None, str(error)


def rounds(count: int) -> str:
    return f"{count} round" if count == 1 else f"{count} rounds"


def first_to_choice() -> Choice[int]:
    options = {count: rounds(count) for count in FIRST_TO}
    return Choice("First to", options, DEFAULT_FIRST_TO, hint="The rounds that win the match.")


def handicap_slider(label: str = "Your attack") -> Slider:
    hint = "A handicap: the stronger player sends only this share of their garbage."
    return Slider(label, range(MIN_HANDICAP_PERCENT, 101, 5), 100, hint=hint, show="{}%".format)


def start(shell: Shell, plan: GamePlan) -> None:
    from client.screens.game import GameScreen  # Its lobby uses the fields above.

    shell.push(GameScreen(shell, plan))
