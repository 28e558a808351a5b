"""Games in which no run leaves the table: cards go to foundations, to a waste, or away in pairs.

Such a game is searched best first, with every position remembered. `learning.py` makes its tables by asking the rules.
`board.py` and `search.py` are written once, and run either as they are or compiled.
"""
