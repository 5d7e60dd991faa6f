"""Files, archives and compression, within limits."""
