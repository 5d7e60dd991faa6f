"""Title generators."""
