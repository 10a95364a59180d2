"""The tables and blocks in a file."""
