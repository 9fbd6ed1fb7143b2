"""Announces the server on the local network by mDNS."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from zeroconf import ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from shared.protocol.address import LAN_SERVICE


@asynccontextmanager
async def announced(addresses: list[str], port: int) -> AsyncIterator[None]:
    machine = socket.gethostname().split(".")[0][:40]
    name = f"{machine} {port}.{LAN_SERVICE}"
    service = ServiceInfo(LAN_SERVICE, name, port=port, parsed_addresses=addresses)
    async with AsyncZeroconf() as zeroconf:
        await zeroconf.async_register_service(service, allow_name_change=True)
        yield
