"""The CPU opponent (`bot`), and the driver that turns any bot's moves into keys (`driver`)."""
