"""The player's settings, past games and results."""
