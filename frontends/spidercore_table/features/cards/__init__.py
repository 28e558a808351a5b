"""Playing the cards: moves, actions, keys, bookmarks, and the dialogs for a win or a loss."""
