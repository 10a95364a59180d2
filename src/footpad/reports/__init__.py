"""A result as text, JSON, CSV, Markdown or a chart. No rules arithmetic happens here."""
