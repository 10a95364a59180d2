"""Dice, trees of steps, and how to play a tree or find its odds. Nothing here is about AD&D."""
