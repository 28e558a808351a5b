"""Help from the solver: hints, the questions that see hidden cards, par, and the review."""
