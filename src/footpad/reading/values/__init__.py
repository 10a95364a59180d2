"""Parsers for values, shared by phrases, blocks and tables."""
