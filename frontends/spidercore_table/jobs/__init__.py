"""Work in the background: a `slot` holds one job at a time, and `processes` is the usual way to run it."""
