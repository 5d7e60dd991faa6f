"""Extractive summaries: methods that score sentences, and the one selector."""
