"""The screens for looking back: the replay viewer, the list of replays and the records."""
