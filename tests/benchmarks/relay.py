"""The floor for the server: pairs connections as they arrive, and forwards what each one sends."""

import asyncio
import socket

BUFFER = memoryview(bytearray(16_384))
waiting = []


class End(asyncio.BufferedProtocol):
    __slots__ = ("other", "transport")

    def connection_made(self, transport):
        self.transport = transport
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if waiting:
            self.other = waiting.pop()
            self.other.other = self
        else:
            waiting.append(self)
        transport.write(b"\0")

    def get_buffer(self, sizehint):
        return BUFFER

    def buffer_updated(self, nbytes):
        self.other.transport.write(bytes(BUFFER[:nbytes]))


async def serve():
    server = await asyncio.get_running_loop().create_server(End, "127.0.0.1", 0)
    print(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve())
