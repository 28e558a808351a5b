"""Code that is written once, and runs either as plain Python or compiled by numba.

Such a function carries one of the marks in `marks.py`, and keeps its data in the records and arrays of `data.py`.
An engine asks `choice.py` for a `Speed`, and then gets its arrays and its functions from that.
"""
