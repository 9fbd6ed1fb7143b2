"""Every size, rate and wait that the network code depends on."""

from shared.engine.garbage import READY_AFTER_MS

# The rhythm of a match.
REPORT_EVERY_MS = 33
SERVER_WAITS_MS = 2000  # How far its clock runs past the last confirmed tick.
CLIENT_LEAD_MS = READY_AFTER_MS + 10  # How much further a client runs before it stops.
CLIENT_WAITS_MS = SERVER_WAITS_MS + CLIENT_LEAD_MS
MAX_CLOCK_LEAD_MS = 3000  # How far past the clock's highest value a report may reach.
RESUME_COUNTDOWN_MS = 3000

# Stalling and pausing.
STALL_ALLOWANCE_MS = 60_000  # For each seat, in each round.
BEHIND_AFTER_MS = 500
PAUSE_COST_MS = 5000
MAX_AGREED_PAUSE_MS = 600_000
GRACE_MS = 30_000
MISSED_RESULT_KEPT_MS = 120_000

# One connection.
MAX_CLIENT_MESSAGE_BYTES = 2048
MAX_SERVER_MESSAGE_BYTES = 4_000_000
MAX_BACKLOG_BYTES = 1_000_000
HANDSHAKE_MS = 10_000
PING_EVERY_MS = 1000
SILENCE_MS = 5000
IDLE_MS = 3_600_000  # In a room with no match.
DAWDLE_MS = 60_000  # Unready in public, while the opponent is ready and a third player waits.
MESSAGES_PER_SECOND = 100
KEYS_PER_SECOND = 120
BURST_SECONDS = 5  # A rate may be passed for as long as this much of it is saved up.
WRONG_PASSWORD_WAIT_MS = 2000
MAX_ROOM_CODE_CHARACTERS = 32
MAX_TOKENS = 8

# The whole server.
DEFAULT_MAX_CLIENTS = 2000
MAX_HANDSHAKES = 256
MAX_CONNECTIONS_PER_ADDRESS = 64  # Loopback has no such limit.
MAX_ROOMS = 1000
MAX_SPECTATORS = 200  # In one room.
MAX_LISTED_MATCHES = 100
LOG_LINES_PER_SECOND = 50


class Allowance:
    """A rate limit that can be saved up for a burst."""

    __slots__ = ("_per_second", "_spent_until_ms")

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._spent_until_ms = 0.0

    def spend(self, count: int, now_ms: int) -> bool:
        """Take `count` from the allowance, or return False if it is not there."""
        start = self._spent_until_ms if self._spent_until_ms > now_ms else now_ms
        until = start + count * 1000 / self._per_second
        if until > now_ms + BURST_SECONDS * 1000:
            return False
        self._spent_until_ms = until
        return True
