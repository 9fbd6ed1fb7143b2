"""What the client keeps on disk: settings, records and replays."""
