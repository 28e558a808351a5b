"""The nearest game that tables can express, which is found by putting questions to the rules."""
