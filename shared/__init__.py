"""What both ends need: the engine, the rule sets, the wire protocol and replays."""
