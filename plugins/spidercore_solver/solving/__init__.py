"""Looking for a win with every card in sight: which search runs when, and how its lines are checked."""
