"""The creature: what was stated, what is derived, and how it is read and written."""
