"""The page between online matches: who is in the room, the terms, and how to invite a friend."""

from collections.abc import Callable, Sequence

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.theme import Color
from client.screens.menus import terms
from client.screens.widgets.controls import Button, Choice
from client.screens.widgets.groups import Form, Row
from client.screens.widgets.widget import Widget
from shared.protocol.address import PUBLIC_MARK
from shared.protocol.messages import ChangeTerms, Occupant, Room

WIDTH = 820
HEIGHT = 664
MAX_INVITATION_LINES = 3


def code_of(room: Room) -> str:
    """Return what a friend must give to get in: nothing, where the server pairs arrivals."""
    return "" if room.code.startswith(PUBLIC_MARK) else room.code


def terms_of(room: Room) -> str:
    return f"{room.rules.title()} rules, first to {room.first_to}"


class LobbyPage:
    """Built for one seat, owner and set of buttons. The server's word fills in the values."""

    def __init__(
        self,
        room: Room,
        seat: int | None,
        buttons: Sequence[Button],
        ask: Callable[[ChangeTerms], None],
    ) -> None:
        self._seat = seat
        self._terms = -1
        self._rules = Choice(
            "Rule set", {name: name.title() for name in room.rule_sets}, room.rules
        )
        self._rules.on_change = lambda name: ask(ChangeTerms(rules=name))
        self._first_to = terms.first_to_choice()
        self._first_to.on_change = lambda rounds: ask(ChangeTerms(first_to=rounds))
        self._handicap = terms.handicap_slider()
        self._handicap.on_change = lambda percent: ask(ChangeTerms(handicap_percent=percent))
        fields: list[Widget] = [self._rules, self._first_to] if seat == room.owner else []
        if seat is not None:
            fields.append(self._handicap)
        row = Row(buttons)
        self.form = Form([*fields, row])
        self.form.focus(row)

    def update(self, room: Room) -> None:
        if room.terms != self._terms:
            self._terms = room.terms
            self._rules.value, self._first_to.value = room.rules, room.first_to
            if self._seat is not None and (me := room.seats[self._seat]):
                self._handicap.value = me.handicap_percent

    def draw(
        self, canvas: Canvas, room: Room, status: str, invitation: Sequence[str], footnote: str
    ) -> None:
        invitation = invitation[:MAX_INVITATION_LINES]
        invitation_height = 56 + 26 * len(invitation) if invitation else 0
        form_height = self.form.full_height
        page = canvas.bounds.centered(WIDTH, 316 + invitation_height + form_height)
        x, y = page.center_x, page.y
        title = f"Room {room.code}" if code_of(room) else "Online match"
        canvas.text(title, x, y + 22, theme.TITLE, align="center", bold=True, max_width=WIDTH)
        watching = f"  ·  {room.spectators} watching" if room.spectators else ""
        canvas.text(terms_of(room) + watching, x, y + 66, color=theme.MUTED, align="center")
        first = self._seat or 0
        cards = Rect(page.x, y + 98, WIDTH, 116).columns(2, 72)
        for seat, card, color in zip((first, 1 - first), cards, theme.SEATS, strict=True):
            _draw_seat(canvas, card, room.seats[seat], color, seat == self._seat)
        canvas.text(
            "VS", x, cards[0].center_y, theme.HEADING, theme.FAINT, align="center", bold=True
        )
        canvas.text(status, x, y + 246, align="center", max_width=WIDTH)
        if invitation:
            _draw_invitation(
                canvas, Rect(page.x, y + 278, WIDTH, invitation_height - 12), invitation
            )
        top = y + 278 + invitation_height
        self.form.draw(canvas, Rect(page.x, top, WIDTH, form_height), True)
        hint = self.form.focused.hint or footnote
        canvas.text(
            hint, x, page.bottom - 10, theme.SMALL, theme.MUTED, align="center", max_width=WIDTH
        )


def _draw_seat(
    canvas: Canvas, card: Rect, sitter: Occupant | None, color: Color, mine: bool
) -> None:
    x, width = card.center_x, card.width - 32
    if sitter is None:
        canvas.outline(card, theme.BORDER, theme.RADIUS, 2)
        canvas.text("Empty seat", x, card.center_y, color=theme.FAINT, align="center")
        return
    canvas.rect(card, theme.mixed(theme.PANEL, color, 0.1), theme.RADIUS)
    canvas.outline(card, theme.GOOD if sitter.ready else theme.BORDER, theme.RADIUS, 2)
    canvas.text(
        sitter.name,
        x,
        card.y + 34,
        theme.HEADING,
        color,
        align="center",
        bold=True,
        max_width=width,
    )
    state, ink = ("READY", theme.GOOD) if sitter.ready else ("NOT READY", theme.MUTED)
    if not sitter.connected:
        state, ink = "RECONNECTING", theme.WARNING
    canvas.text(state, x, card.y + 70, theme.SMALL, ink, align="center", bold=True)
    notes = ["you"] * mine + [f"{sitter.handicap_percent}% attack"] * (
        sitter.handicap_percent != 100
    )
    canvas.text("  ·  ".join(notes), x, card.y + 94, theme.SMALL, theme.MUTED, align="center")


def _draw_invitation(canvas: Canvas, card: Rect, lines: Sequence[str]) -> None:
    canvas.panel(card, theme.WELL)
    x, width = card.center_x, card.width - 32
    canvas.text(
        "A FRIEND JOINS WITH", x, card.y + 20, theme.SMALL, theme.MUTED, align="center", bold=True
    )
    for row, line in enumerate(lines):
        canvas.text(
            line, x, card.y + 48 + 26 * row, color=theme.ACCENT, align="center", max_width=width
        )
