"""Passwords and TLS, with the real client's connection."""

import asyncio
import logging
import ssl

import pytest
import trustme

from client.links.connection import Connection
from client.plan import Join
from shared.clock import now_ms
from shared.engine.rules import Handling
from shared.protocol import messages as say
from shared.protocol.address import Address
from shared.protocol.framing import PREAMBLE
from shared.protocol.limits import WRONG_PASSWORD_WAIT_MS
from shared.protocol.password import key_for, proof_of
from tests.server.wire import PATIENCE_S

PASSWORD = "opén sesame"


async def visit(port, host="127.0.0.1", **plan):
    """Connect as the real client does, and return how that went."""
    connection = Connection(
        Join(Address(host, port), **plan), say.Hello("play"), Handling(), now_ms
    )
    try:
        async with asyncio.timeout(PATIENCE_S):
            for _ in range(10_000):
                if connection.room().link != "connecting":
                    break
                await asyncio.sleep(0.005)
        return connection.room().problem or "connected"
    finally:
        await asyncio.to_thread(connection.close)


async def test_the_password_opens_the_door_and_never_crosses_the_wire(venue, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    await venue.open(password=PASSWORD)
    received, receive = bytearray(), venue.server.door.receive

    def overhear(caller, data, now):
        received.extend(data)
        return receive(caller, data, now)

    monkeypatch.setattr(venue.server.door, "receive", overhear)
    assert await visit(venue.port, password=PASSWORD) == "connected"
    assert "needs a password" in await visit(venue.port)
    assert "wrong password" in await visit(venue.port, password="sesame")
    assert received.startswith(PREAMBLE)
    assert b"sesame" not in received
    assert "sesame" not in caplog.text


async def test_a_recorded_proof_is_of_no_use_again(venue):
    await venue.open(password=PASSWORD)
    challenge = await (await venue.dial()).expect(say.Challenge)
    wire = await venue.dial()
    wire.writer.write(PREAMBLE)
    wire.send(say.Hello("play", proof=proof_of(key_for(PASSWORD, challenge.salt), challenge.nonce)))
    assert await wire.last_word() == "wrong password"


async def test_after_a_wrong_guess_even_the_right_one_must_wait(venue):
    await venue.open(password=PASSWORD)
    await (await venue.knock(password="guess")).last_word()
    wire = await venue.knock(password=PASSWORD)
    await (await venue.dial()).expect(say.Challenge)
    venue.skip(WRONG_PASSWORD_WAIT_MS - 1)
    venue.skip(1)
    assert (await wire.expect(say.Welcome)).server_ms == venue.now


@pytest.fixture
async def certificate(venue, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "host.pem")
    await venue.open(tls=context)
    return tmp_path / "host.pem"


async def test_tls_verifies_the_certificate_and_can_trust_the_hosts_own(venue, certificate):
    assert await visit(venue.port, tls=True, tls_trust=certificate) == "connected"
    assert "is not trusted" in await visit(venue.port, tls=True)
    assert "is not for localhost" in await visit(
        venue.port, "localhost", tls=True, tls_trust=certificate
    )
    assert "add --tls" in await visit(venue.port)
    assert "Cannot read" in await visit(venue.port, tls=True, tls_trust=certificate.with_name("no"))
    for _ in range(400):
        if venue.server.links:
            await asyncio.sleep(0.01)
    assert not venue.server.links


async def test_tls_records_that_arrive_together_are_all_read(venue, certificate):
    wire = await venue.dial(ssl=ssl.create_default_context(cafile=certificate))
    await wire.expect(say.Challenge)
    wire.writer.write(PREAMBLE)
    for message in (say.Hello("play"), say.Ping(1), say.Ping(2)):
        wire.send(message)
    assert [(await wire.expect(say.Pong)).number for _ in range(2)] == [1, 2]


async def test_a_refusal_reaches_a_tls_client(venue, certificate):
    wire = await venue.dial(ssl=ssl.create_default_context(cafile=certificate))
    wire.writer.write(b"junk")
    assert "not a Tetris client" in await wire.last_word()


async def test_a_tls_handshake_that_never_starts_is_dropped(venue, certificate):
    wire = await venue.dial()
    await visit(venue.port, tls=True, tls_trust=certificate)
    venue.skip(60_000)
    assert await wire.next() is None


async def test_tls_to_a_plain_server_says_so(venue):
    await venue.open()
    assert "without it" in await visit(venue.port, tls=True)


@pytest.mark.parametrize(
    ("greeting", "advice"),
    [
        (b"SSH-2.0-OpenSSH\r\n", "not a Tetris server"),
        (b"TETRIS\x00\x02", "protocol version 2, not 1"),
        (PREAMBLE + b"\xff\xff\xff\xff", "the limit is"),
        (b"", "hung up without a word"),
    ],
)
async def test_something_that_is_not_our_server_gets_a_plain_message(greeting, advice):
    async def impostor(reader, writer):
        await reader.readexactly(len(PREAMBLE))
        writer.write(greeting)
        writer.close()

    async with await asyncio.start_server(impostor, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        assert advice in await visit(port)
    assert "Check that tetris-server is running" in await visit(port)
