"""The engine for games in which runs leave the table or end in the columns, or in which the stock is dealt to the columns.

`engine.py` is the way in. It finds wins with a beam (`beam.py`), and proves losses by trying every position
(`exhaustive.py`). Its hints come from `lookahead.py`.
"""
