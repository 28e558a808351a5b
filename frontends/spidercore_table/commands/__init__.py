"""How a command is declared and run, and the parts of the table that it is given."""
