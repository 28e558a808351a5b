"""The dialogs for a game that is played in another program or with real cards."""
