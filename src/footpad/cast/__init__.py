"""The saved cast: its file, and what goes into and out of it."""
