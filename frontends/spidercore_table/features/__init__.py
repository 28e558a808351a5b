"""Everything that the player can ask for. Each module holds one feature, with its commands and its dialogs."""
