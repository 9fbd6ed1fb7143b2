"""The menus: choosing a game, settings and help."""
