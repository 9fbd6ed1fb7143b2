"""The parts that menus are made of. Each works by keyboard, mouse and gamepad."""
