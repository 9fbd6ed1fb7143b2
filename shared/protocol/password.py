"""Proves that a client knows the password, without sending it."""

import hashlib
import hmac
import unicodedata


def key_for(password: str, salt: bytes) -> bytes:
    """Stretch the password, so that guessing it from a recorded handshake is slow."""
    text = unicodedata.normalize("NFC", password).encode(errors="surrogatepass")
    return hashlib.scrypt(text, salt=salt, n=2**14, r=8, p=1)


def proof_of(key: bytes, nonce: bytes) -> bytes:
    return hmac.digest(key, nonce, "sha256")
