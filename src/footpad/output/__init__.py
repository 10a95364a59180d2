"""Laying out a result as text, Markdown or JSON. Nothing here is about AD&D."""
