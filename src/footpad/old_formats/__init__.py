"""Everything that opens a format that an earlier release stored.

Each module converts one kind of stored thing on the way in, so that the rest of Footpad knows only
today's formats. `tests/formats/` has a sample of each.
"""
