"""Facts that can be worked out from a `Game` alone: the moves that led to it, its stock, and its level."""
