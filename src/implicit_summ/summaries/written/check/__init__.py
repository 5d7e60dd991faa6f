"""The check of each written sentence against its thread."""
