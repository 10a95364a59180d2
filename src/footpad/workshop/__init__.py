"""Comparing rule sets, checking their aims, and searching for settings that meet them."""
