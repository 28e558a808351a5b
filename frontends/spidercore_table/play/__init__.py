"""The game on the table: starting it, playing and undoing, its clock, and what the player's hand does."""
