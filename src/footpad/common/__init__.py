"""What every layer uses: errors, users' text, lengths and caching."""
