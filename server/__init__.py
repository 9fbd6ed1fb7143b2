"""`tetris-server`: pairs players and referees their matches."""
