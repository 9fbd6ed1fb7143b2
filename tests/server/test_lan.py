"""mDNS, between two network namespaces that this test makes, so that no real network hears it."""

import os
import subprocess
import sys

import pytest

from tests import processes


def ip(words):
    subprocess.run(["ip", *words.split()], check=True, capture_output=True)


@pytest.fixture
def lan():
    host, guest = f"tetris-host-{os.getpid()}", f"tetris-guest-{os.getpid()}"
    try:
        ip(f"netns add {host}")
    except (OSError, subprocess.CalledProcessError):
        if os.environ.get("CI") == "true":
            raise
        pytest.skip("making a network namespace takes Linux, iproute2 and root")
    try:
        ip(f"netns add {guest}")
        ip(f"-n {host} link add lan type veth peer name lan netns {guest}")
        for number, space in enumerate((host, guest), 1):
            ip(f"-n {space} address add 192.0.2.{number}/24 dev lan")
            ip(f"-n {space} link set lan up")
            ip(f"-n {space} link set lo up")
        yield [("ip", "netns", "exec", space, sys.executable, "-m") for space in (host, guest)]
    finally:
        for space in (host, guest):
            subprocess.run(["ip", "netns", "delete", space], check=False)


def test_only_a_server_that_was_asked_to_announces_itself(lan):
    on_host, on_guest = lan
    with (
        processes.running(*on_host, "server", "--port", 7001, "--lan") as announced,
        processes.running(*on_host, "server", "--port", 7002) as quiet,
    ):
        processes.wait_for_line(quiet.stdout, "tetris-client 192.0.2.1:7002")
        processes.wait_for_line(announced.stderr, "announced")
        with processes.running(*on_guest, "client", "--lan") as search:
            _, found, _ = processes.finished(search)
        assert [line.split()[0] for line in found.splitlines()] == ["192.0.2.1:7001"]
        with processes.running(*on_guest, "client", "192.0.2.1:7001", "--list") as listing:
            assert processes.finished(listing)[:2] == (0, "No public match is in play.\n")
        announced.terminate()
        assert processes.finished(announced)[0] == 0
