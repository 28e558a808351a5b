"""The model of a game: its rules as one plain value, which the fast engines play by.

`model.py` is the value, and `reading.py` makes it from a game's plugins. `settings.py` lists what a plugin can
declare. `guesses.py` has the only guesses, and no proof rests on them.
"""
