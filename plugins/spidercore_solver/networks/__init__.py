"""What has been learnt: the features that a network sees, its weights, and its sums in plain Python."""
