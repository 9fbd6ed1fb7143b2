"""Turns a failed connection into words that say what to try."""

import socket
import ssl

from client.plan import Join

_NAME_MISMATCHES = (62, 64)  # OpenSSL's codes, for a host name and for an IP address.


class LinkError(Exception):
    """The text is fit to show."""


def explain(error: OSError, plan: Join) -> str:
    address = plan.address
    if isinstance(error, socket.gaierror):
        return f"The name {address.host} was not found. Check its spelling, and your network."
    if isinstance(error, ssl.SSLCertVerificationError):
        if error.verify_code in _NAME_MISMATCHES:
            return (
                f"The server's certificate is not for {address.host}. "
                "Join by a name or an address that it lists."
            )
        return (
            f"The certificate of {address} is not trusted: {error.verify_message.rstrip('.')}. "
            "If it is the host's own, get a copy from them and pass it with --tls-trust."
        )
    if isinstance(error, ssl.SSLError):
        return f"{address} does not speak TLS. Try without it."
    if isinstance(error, TimeoutError):
        return (
            f"{address} did not answer. Check the address, "
            "and that the host's firewall and router let the port through."
        )
    if isinstance(error, ConnectionResetError | ConnectionAbortedError | BrokenPipeError):
        tls = "does not use TLS, try without it" if plan.tls else "uses TLS, add --tls"
        return f"{address} hung up without a word. Check the port; if the host {tls}."
    return (
        f"Nothing answers at {address}. Check that tetris-server is running there, "
        "and that the address and the port are right."
    )
