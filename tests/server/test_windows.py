"""What the server meets only on Windows, played by stand-ins."""

import logging
import socket

import pytest

from server import cli, logs


def test_a_refused_port_is_explained_in_the_systems_own_words(monkeypatch):
    def reserved(_socket, _address):
        raise OSError(10013, "Access is forbidden")

    monkeypatch.setattr(socket.socket, "bind", reserved)
    with pytest.raises(cli.StartError, match=r": Access is forbidden$"):
        cli._listen("127.0.0.1", 0)


@pytest.mark.parametrize(("error", "kept"), [(ConnectionResetError(), False), (KeyError(), True)])
def test_a_reset_puts_no_traceback_in_the_log_but_a_bug_does(error, kept):
    assert logs.is_news(logging.makeLogRecord({"exc_info": (type(error), error, None)})) == kept
