"""Rule sets: their settings, their files, and the ones that ship."""
