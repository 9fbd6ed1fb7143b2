"""Looking back at play: statistics, finesse and diagrams to share. No I/O and no drawing."""
