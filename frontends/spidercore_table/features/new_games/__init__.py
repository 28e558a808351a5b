"""The ways to start a game: a new deal, the chooser, the daily challenge, a level, or a file."""
