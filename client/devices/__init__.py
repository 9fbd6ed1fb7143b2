"""The keyboard and gamepads as named inputs, and what those mean in a game."""
