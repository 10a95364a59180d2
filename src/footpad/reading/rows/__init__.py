"""A table of creatures: its columns, its records and their cells."""
