"""Dice, steps, and the two ways to read steps. Knows nothing of the game."""
