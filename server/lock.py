"""The password: challenges, checking their answers, and slowing those who guess."""

import hmac
import secrets

from shared.protocol.errors import PeerError
from shared.protocol.limits import WRONG_PASSWORD_WAIT_MS
from shared.protocol.messages import Challenge
from shared.protocol.password import key_for, proof_of


class Lock:
    def __init__(self, password: str) -> None:
        self._salt = secrets.token_bytes(16)
        self._key = key_for(password, self._salt) if password else None
        self._jammed_until_ms: dict[str, int] = {}

    def challenge(self) -> Challenge:
        return Challenge(self._salt, secrets.token_bytes(16)) if self._key else Challenge()

    def is_jammed(self, origin: str) -> bool:
        """Tell whether answers from there must wait, right or wrong, so that none gives a hint."""
        return origin in self._jammed_until_ms

    def check(self, origin: str, challenge: Challenge, proof: bytes, now_ms: int) -> None:
        if self._key is None:
            return
        if not proof:
            raise PeerError("this server needs a password")
        if not hmac.compare_digest(proof, proof_of(self._key, challenge.nonce)):
            self._jammed_until_ms[origin] = now_ms + WRONG_PASSWORD_WAIT_MS
            raise PeerError("wrong password")

    def tick(self, now_ms: int) -> None:
        jammed = self._jammed_until_ms.items()
        self._jammed_until_ms = {origin: until for origin, until in jammed if until > now_ms}
