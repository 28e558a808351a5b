"""What the two paths share, in plain Python: the game as they see it, the features, the weights and the tuning."""
