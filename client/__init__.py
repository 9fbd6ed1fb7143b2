"""`tetris-client` and `tetris-bot`: everything on a player's machine."""
