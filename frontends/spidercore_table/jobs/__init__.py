"""Work in the background. A `slot` holds one job at a time, `processes` runs it, and tables can share a `pool`."""
