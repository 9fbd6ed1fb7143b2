"""Everything that puts pixels in the window."""
