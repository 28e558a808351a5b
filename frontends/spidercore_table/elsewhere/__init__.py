"""A game that is played in another program or with real cards: entering it, and naming the cards that turn up."""
