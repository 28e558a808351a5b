"""Looking back: past games, replays and statistics."""
