"""The page that joins or watches a game on someone's server."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from client.draw import theme
from client.links import browse
from client.plan import Join
from client.screens.base import Shell
from client.screens.menus import terms
from client.screens.menus.search import Found, SearchPage
from client.screens.widgets.controls import Button, Choice, Heading, Note, Toggle
from client.screens.widgets.dialog import Dialog
from client.screens.widgets.groups import Form, Row
from client.screens.widgets.page import Page
from client.screens.widgets.text_field import TextField
from client.screens.widgets.widget import Widget
from shared.protocol.address import Address, parse_address, private_room_code, room_code
from shared.protocol.limits import MAX_ROOM_CODE_CHARACTERS
from shared.rulesets import BUILT_IN

_SERVERS_OWN = "The server's"
_RECENT_PER_ROW = 2


class _MoreOptions(Dialog):
    width = 680

    def __init__(self, shell: Shell) -> None:
        names: dict[str | None, str] = {name: name.title() for name in BUILT_IN}
        counts: dict[int | None, str] = {count: terms.rounds(count) for count in terms.FIRST_TO}
        self.rules = Choice("Rule set", {None: _SERVERS_OWN, **names}, None)
        self.first_to = Choice("First to", {None: _SERVERS_OWN, **counts}, None)
        self.handicap = terms.handicap_slider()
        self.tls = Toggle("Encrypt with TLS", False)
        self.certificate = TextField(
            "Trust this file",
            on_change=lambda path: self.tls.change(self.tls.value or bool(path)),
            placeholder="the host's own certificate",
            max_length=1024,
            paste=shell.paste,
        )
        rows: list[Widget] = [self.rules, self.first_to, self.handicap, self.tls, self.certificate]
        done = Button("Done", shell.pop, color=theme.ACCENT)
        message = "The first to arrive in a room picks its rule set and first-to."
        super().__init__(shell, "More options", [*rows, done], message)


class JoinPage(Page):
    def __init__(self, shell: Shell) -> None:
        join = partial(self._with_plan, self._join)
        self._more = _MoreOptions(shell)
        self._address = TextField(
            "Address",
            next(iter(shell.store.settings.recent_servers), ""),
            hint="Type or paste what the host sent you, then press Enter.",
            placeholder="host or host:port",
            paste=shell.paste,
            on_submit=join,
        )
        self._room = TextField(
            "Room code",
            hint="Give the same code as your friend, or none to play whoever comes next.",
            placeholder="any opponent",
            max_length=MAX_ROOM_CODE_CHARACTERS,
            paste=shell.paste,
            on_submit=join,
        )
        self._password = TextField(
            "Password",
            hint="Only if the host set one.",
            placeholder="none",
            secret=True,
            paste=shell.paste,
            on_submit=join,
        )
        self._address.selected = True
        self._form = Form([])
        super().__init__(shell, "Join a game", self._form)
        self._fixed_rows = [self._address, self._room, self._password, *self._actions()]
        self.on_reveal()

    def on_reveal(self) -> None:
        self._password.selected = True  # If it was wrong, typing replaces it.
        self._form.children = [*self._fixed_rows, *self._recent_rows()]

    def _actions(self) -> list[Widget]:
        shell = self.shell
        join = Button(
            "Join",
            partial(self._with_plan, self._join),
            "Take a seat on this server.",
            color=theme.ACCENT,
        )
        watch = Button(
            "Watch",
            partial(self._with_plan, self._watch),
            "Watch the room with this code, or pick one of the server's public matches.",
        )
        private = Button(
            "Private room",
            self._make_private_room,
            "Make a room code that nobody can guess, to send to a friend.",
        )
        search = Button(
            "Search this network",
            self._search_lan,
            "Ask the local network for games that announce themselves.",
        )
        more = Button(
            "More options", partial(shell.push, self._more), "Rule set, first-to, handicap and TLS."
        )
        return [Row([join, watch]), Row([search, private, more])]

    def _recent_rows(self) -> list[Widget]:
        buttons: list[Widget] = [
            Button(address, partial(self._join_at, address), f"Join {address} again.", detail="")
            for address in self.shell.store.settings.recent_servers
        ]
        buttons += [Note("")] * (-len(buttons) % _RECENT_PER_ROW)  # Keeps the columns even.
        starts = range(0, len(buttons), _RECENT_PER_ROW)
        rows = [Row(buttons[start : start + _RECENT_PER_ROW]) for start in starts]
        return [Heading("Recent servers"), *rows] if rows else []

    def _unpack_invitation(self) -> None:
        """Move the flags of a pasted command into the fields that they stand for."""
        address, *flags = self._address.value.split(" --")
        self._address.change(address)
        for name, _, value in (flag.strip().partition(" ") for flag in flags):
            if name == "room":
                self._room.change(value.strip('"'))
            elif name == "password" and value != "PASSWORD":  # That only marks its place.
                self._password.change(value.strip('"'))
            elif name == "tls":
                self._more.tls.change(True)

    def _with_plan(self, use: Callable[[Join], None]) -> None:
        self._unpack_invitation()
        try:
            if not self._address.value.strip():
                raise ValueError("Type the server's address first, or search this network.")
            address, room = parse_address(self._address.value), room_code(self._room.value)
        except ValueError as error:
            self.shell.toast(str(error), error=True)
            self._form.focus(self._address)
            return
        more = self._more
        certificate = more.certificate.value.strip(' "') if more.tls.value else ""
        use(
            Join(
                address,
                room,
                password=self._password.value,
                tls=more.tls.value,
                tls_trust=Path(certificate) if certificate else None,
                rules_name=more.rules.value,
                first_to=more.first_to.value,
                handicap_percent=more.handicap.value,
            )
        )

    def _join(self, plan: Join) -> None:
        terms.start(self.shell, plan)

    def _join_at(self, address: Address | str) -> None:
        self._address.change(str(address))
        self._with_plan(self._join)

    def _watch(self, plan: Join) -> None:
        if plan.room:
            self._join(replace(plan, watch=True))
            return

        def matches() -> list[Found]:
            return [
                Found(
                    " vs ".join(match.names),
                    "{} : {}  ·  {}  ·  {} watching".format(
                        *match.wins, match.rules, match.spectators
                    ),
                    partial(self._join, replace(plan, room=match.code, watch=True)),
                )
                for match in browse.list_matches(plan)
            ]

        nothing = f"No public match is being played on {plan.address}."
        self.shell.push(SearchPage(self.shell, "Matches to watch", matches, nothing))

    def _search_lan(self) -> None:
        def servers() -> list[Found]:
            return [
                Found(name, str(at), partial(self._join_at, at)) for name, at in browse.search_lan()
            ]

        nothing = 'No game answered. Its host must turn on "Announce on this network".'
        self.shell.push(SearchPage(self.shell, "Games on this network", servers, nothing))

    def _make_private_room(self) -> None:
        self._room.change(private_room_code())
        self.shell.copy(self._room.value)
        self.shell.toast("The room code is on your clipboard. Send it to your friend, then join.")
