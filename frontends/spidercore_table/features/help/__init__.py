"""Help from the solver: hints, solutions and the review."""
