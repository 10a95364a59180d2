"""A result as text, Markdown or JSON. Knows nothing of the game."""
