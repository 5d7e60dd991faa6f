"""Summaries of messages, and digests of threads."""
