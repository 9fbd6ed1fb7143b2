"""Whole games in real windows, played with real keys and judged by their pixels."""

import json
import signal
import subprocess
from pathlib import Path

from client.draw import theme
from tests.e2e.desk import LEFT, RIGHT, command, wait_until

# Four columns and only I pieces: a flat drop clears a line and attacks, and an upright one cannot.
NARROW_RULES = """
well = { width = 4, spawn_x = 0 }
attack = { perfect_clear = 4 }
look = { cells = "flat", falling = "#01fe02", garbage = "#fe02fd" }

[pieces]
""" + "".join(f"{name}.weight = 0\n" for name in "LJOZST")
FALLING, GARBAGE = (1, 254, 2), (254, 2, 253)


def narrow_rules(desk):
    path = desk.data_dir / "rules" / "narrow.toml"
    path.parent.mkdir()
    path.write_text(NARROW_RULES)
    return path


def wait_for_pieces(*desks):
    for desk in desks:
        wait_until(lambda desk=desk: desk.shows(FALLING, LEFT), "a piece falls")


def get_ready(*desks):
    for desk in desks:
        wait_until(
            lambda desk=desk: desk.shows(theme.mixed(theme.PANEL, theme.SEATS[1], 0.1)),
            "the opponent is seated",
        )
    for desk in desks:
        desk.press("Return")


def top_out(desk, *keys):
    """Stack upright pieces until one more match has been saved."""
    saved = len(desk.replays)
    wait_until(lambda: len(desk.replays) > saved, "the match ends", lambda: desk.press(*keys))


def verified_checksum(path):
    run = command("client", "--replay", path, "--verify")
    return json.loads(subprocess.run(run, capture_output=True, check=True).stdout)["checksum"]


def test_in_hot_seat_garbage_rises_in_the_other_well_and_the_match_ends(new_desk):
    desk = new_desk()
    desk.launch("--hot-seat", "--rules", narrow_rules(desk), "--first-to", 1)
    desk.focus()
    wait_for_pieces(desk)
    desk.press("w")
    wait_until(lambda: desk.shows(theme.DANGER, RIGHT), "the garbage is ready")
    desk.press("period", "Up")
    wait_until(lambda: desk.shows(GARBAGE, RIGHT), "garbage rises")
    assert not desk.shows(GARBAGE, LEFT)
    top_out(desk, "period", "Up")
    desk.client.send_signal(signal.SIGINT)
    assert (desk.client.wait(20), desk.errors) == (0, "")


def test_online_garbage_rises_in_the_other_well_and_both_see_the_same_match(new_desk, serve):
    ada, bob = new_desk(), new_desk()
    address = serve("--rules", narrow_rules(ada), "--first-to", 1)
    ada.launch(address, "--name", "Ada")
    bob.launch(address, "--name", "鲍勃 😀")
    ada.focus()
    bob.focus()
    get_ready(ada, bob)
    wait_for_pieces(ada, bob)
    ada.press("space")
    wait_until(lambda: bob.shows(theme.DANGER, LEFT), "the garbage is ready")
    bob.press("x", "space")
    wait_until(lambda: bob.shows(GARBAGE, LEFT) and ada.shows(GARBAGE, RIGHT), "garbage rises")
    top_out(bob, "x", "space")
    wait_until(lambda: ada.replays, "the winner saves the match too")
    assert verified_checksum(ada.replays[0]) == verified_checksum(bob.replays[0])


def test_host_and_join_from_the_menus_play_rematch_and_quit_leaving_no_process(new_desk):
    host, guest = new_desk(), new_desk()
    narrow_rules(host)
    for desk in (host, guest):
        desk.launch()
    for desk in (host, guest):
        desk.focus()
        wait_until(lambda desk=desk: desk.shows(theme.ACCENT), "the menu is drawn")
    host.press("1", "Down", "Left", "Down", "Left", "Up", "Up", "Return")
    wait_until(lambda: host.shows(theme.GOOD), "the host is in the lobby")
    (server,) = host.descendants()
    guest.press("2")
    guest.xdotool("type", f"127.0.0.1:{listening_port(server)}")
    guest.press("Return")
    get_ready(host, guest)
    wait_for_pieces(host, guest)
    top_out(guest, "x", "space")
    for desk in (host, guest):
        wait_until(lambda desk=desk: not desk.shows(FALLING), "the result is shown")
        desk.press("Return")
    wait_for_pieces(host, guest)
    guest.press("Escape", "Up", "Return", "Right", "Return")  # Leave, and confirm.
    wait_until(lambda: len(host.replays) == 2, "the host wins by forfeit")
    host.press("Escape", "Up", "Return")
    for desk in (guest, host):
        desk.press("Escape", "Escape", "Right", "Return")  # Back to the main menu, and quit.
        assert (desk.client.wait(20), desk.errors) == (0, "")
    assert not Path(f"/proc/{server}").exists()


def listening_port(process_id):
    process = Path(f"/proc/{process_id}")
    sockets = {str(link.readlink()) for link in (process / "fd").iterdir()}
    rows = (line.split() for line in (process / "net/tcp").read_text().splitlines()[1:])
    return next(int(row[1].split(":")[1], 16) for row in rows if f"socket:[{row[9]}]" in sockets)


def test_with_too_old_an_opengl_there_is_one_plain_message(new_desk, monkeypatch):
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    desk = new_desk()
    desk.launch()
    assert desk.client.wait(20) == 1
    (message,) = desk.errors.splitlines()
    assert "OpenGL 3.3" in message
