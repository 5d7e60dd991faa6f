"""From a grid of training runs to its tables."""
