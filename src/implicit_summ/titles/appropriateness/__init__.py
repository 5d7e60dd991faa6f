"""Scores that say how well a title fits its body."""
