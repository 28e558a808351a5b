"""The programs that make the solver's weights and catalogues. `docs/solver.md` gives the commands."""

# Training deals start here; every reported figure comes from deals far below.
FIRST_DEAL = 10**9
