"""The game's own sounds: how they are made, what they are, and playing them by name."""
