"""The creature: what was stated, what is derived, and its stat line."""
