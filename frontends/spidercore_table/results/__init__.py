"""What a game counts as, and the statistics and medals that follow from that. Nothing here reads or writes."""
