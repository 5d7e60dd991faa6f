"""Summaries that a model writes, each sentence checked against its thread."""
