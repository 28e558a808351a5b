"""Text for the player and from the player: messages, translation, the rules in words, and typed arguments."""
