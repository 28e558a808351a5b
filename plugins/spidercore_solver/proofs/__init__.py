"""What it takes to say that a game cannot be won, where a search of tables alone would not show it."""
