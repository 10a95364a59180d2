"""The rule books' tables, and look-ups in them."""
