"""The order of training. Knows no particular model."""
