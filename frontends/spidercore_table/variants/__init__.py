"""Choosing a game: searching the variants, switching house rules on, and the deals that a solver has graded."""
