"""Hints. `pipeline.py` takes plans from an engine, checks them by the rules, and has the best put in words."""
