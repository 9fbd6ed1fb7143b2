"""A game as the client holds it: local, online or replayed. No I/O, and no clock of its own."""
