"""The engine for any game. It knows only `legal_moves`, `play` and `is_won`, so it follows every hook."""
