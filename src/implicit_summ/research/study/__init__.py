"""A grid of training runs, and its tables."""
