"""The parts of the database: its schema, its file, and what is done when that file is damaged or out of reach."""
