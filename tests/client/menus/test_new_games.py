import threading
from pathlib import Path

import pytest

from client.links import browse
from client.links.errors import LinkError
from client.plan import Host, HotSeat, Join, Solo, VersusCpu
from shared.protocol.address import Address
from shared.protocol.messages import Listed
from shared.rulesets import load_rules

MODERN = load_rules("modern")


@pytest.mark.parametrize(
    ("keys", "plan"),
    [
        ("ENTER ENTER", Host("modern")),
        ("_3 ENTER", HotSeat(MODERN)),
        ("_4 ENTER", VersusCpu(MODERN)),
        ("_5 ENTER", Solo(MODERN, "marathon")),
        ("_5 DOWN ENTER", Solo(MODERN, "sprint")),
    ],
)
def test_a_game_is_at_most_three_presses_away(user, keys, plan):
    user.tap(keys)
    assert user.started == [plan]


def test_the_terms_of_a_game_are_set_by_keyboard(user):
    user.tap("ENTER DOWN RIGHT DOWN RIGHT DOWN LEFT LEFT DOWN")
    user.type("open sesame")
    user.tap("SPACE ENTER ENTER DOWN ENTER")
    assert user.started == [Host("league", 3, 90, "open sesame", lan=True)]
    assert not user.says("sesame")


def test_the_terms_of_a_game_are_set_by_mouse(user):
    user.click("Versus CPU")
    track = user.find("CPU level").track
    user.point("on_mouse_press", track.x, track.center_y, 1, 0)
    user.point("on_mouse_drag", track.right + 300, 5, 0, 0, 1, 0)
    user.click("Rule set", across=0.45)
    user.click("First to", across=0.95)
    user.click("Play")
    assert user.started == [VersusCpu(load_rules("stages"), level=10, first_to=3)]


def test_the_terms_of_a_game_are_set_by_gamepad(user):
    user.pad("down down a down down left down down left down a")
    assert user.started == [HotSeat(MODERN, 1, (100, 95))]
    user.pad("b")
    assert user.focus == "Hot-seat"


def test_your_own_rule_files_are_offered_and_a_broken_one_says_why(user):
    folder = user.shell.data_dir / "rules"
    folder.mkdir()
    (folder / "tiny.toml").write_text("[well]\nwidth = 4\nspawn_x = 0\nvisible = 4")
    (folder / "wrong.toml").write_text("[well]\nwidth = 99")
    user.tap("_5 UP LEFT UP ENTER")
    assert user.says("well.width")
    assert user.started == []
    user.tap("DOWN LEFT UP ENTER")
    assert user.started[0].rules.well.width == 4


def test_the_key_that_opens_join_is_not_typed_into_the_address(user):
    user.stage.hold("_2")
    user.type("2")
    user.stage.release("_2")
    user.type("host")
    assert user.find("Address").value == "host"


def test_a_pasted_command_joins_its_server(user):
    user.clipboard = " tetris-client 10.0.0.2:9000\n"
    user.tap("_2")
    user.edit("PASTE")
    user.tap("ENTER")
    assert user.started == [Join(Address("10.0.0.2", 9000))]


def test_a_pasted_invitation_brings_its_room_and_tls(user):
    user.clipboard = 'tetris-client "[::1]:9000" --room OUR DEN --tls --password PASSWORD'
    user.click("Join a game")
    user.click("Address", across=0.95)
    user.click("Join")
    assert user.started == [Join(Address("::1", 9000), "OUR DEN", tls=True)]


def test_the_last_server_is_ready_to_join_and_typing_replaces_it(user):
    user.shell.store.remember_server("old:1")
    user.tap("_2 ENTER")
    user.type("new")
    user.tap("ENTER")
    user.click("old:1")
    assert [plan.address.host for plan in user.started] == ["old", "new", "old"]


@pytest.mark.parametrize(("written", "password"), [('"s3 cret"', "s3 cret"), ("PASSWORD", "")])
def test_a_password_in_an_invitation_is_used(user, written, password):
    user.clipboard = f"tetris-client host --password {written}"
    user.tap("_2")
    user.edit("PASTE")
    user.tap("ENTER")
    assert user.started == [Join(Address("host"), password=password)]


def test_control_a_selects_a_whole_field(user):
    user.tap("_2")
    user.type("wrong")
    user.stage.hold("LCTRL")
    user.tap("A")
    user.stage.release("LCTRL")
    user.type("host")
    user.tap("ENTER")
    assert user.started == [Join(Address("host"))]


def test_a_bad_address_says_what_to_write(user):
    user.tap("_2")
    user.type("host:port")
    user.tap("ENTER")
    assert user.says("is not an address")
    assert user.started == []


def test_a_private_room_with_a_password_tls_and_a_handicap(user):
    user.click("Join a game")
    user.type("host")
    user.click("Private room", "Password")
    user.type("pw")
    user.click("More options", "Trust this file")
    user.type('"host.pem"')
    user.tap("UP UP LEFT UP RIGHT UP LEFT")
    user.click("Done", "Join")
    code = user.clipboard
    assert len(code) == 14
    assert user.started == [
        Join(
            Address("host"),
            code,
            password="pw",
            tls=True,
            tls_trust=Path("host.pem"),
            rules_name="stages",
            first_to=1,
            handicap_percent=95,
        )
    ]


def test_an_address_can_be_typed_with_a_gamepad(user):
    user.pad("down a a a right a x down a b down down down a")
    assert user.started == [Join(Address("1w"))]


def finish_search(user):
    for thread in threading.enumerate():
        if thread.name == "search":
            thread.join()
    user.stage.wait(2)


def test_the_network_is_searched_only_when_asked_and_the_window_does_not_wait(user, monkeypatch):
    answered, asked = threading.Event(), []

    def search():
        asked.append(True)
        answered.wait(10)
        return [("Ada's game", Address("10.0.0.7"))]

    monkeypatch.setattr(browse, "search_lan", search)
    user.click("Join a game")
    assert asked == []
    user.click("Search this network")
    assert user.says("Searching")
    answered.set()
    finish_search(user)
    assert user.says("Ada's game")
    user.tap("ENTER")
    assert user.started == [Join(Address("10.0.0.7"))]


def test_a_failed_list_of_matches_says_why_and_can_be_tried_again(user, monkeypatch):
    def refuse(_plan):
        raise LinkError("Nothing answers.")

    monkeypatch.setattr(browse, "list_matches", refuse)
    user.tap("_2")
    user.type("host")
    user.click("Watch")
    finish_search(user)
    assert user.says("Nothing answers.")
    match = Listed("+1", ("Ada", "Bo"), "modern", (1, 0), 2)
    monkeypatch.setattr(browse, "list_matches", lambda _plan: [match])
    user.tap("ENTER")
    finish_search(user)
    assert user.says("Ada vs Bo")
    user.tap("ENTER")
    assert user.started == [Join(Address("host"), "+1", watch=True)]
