"""The engine for games in which cards go to foundations, to a waste or away in pairs, and any stock is dealt to a waste.

`engine.py` is the way in. Wins, proofs and hints all come from the one search in `search.py`.
"""
