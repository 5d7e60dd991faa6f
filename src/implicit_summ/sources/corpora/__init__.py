"""The research corpora."""
