"""Parameters, presets, and the one check of both."""
