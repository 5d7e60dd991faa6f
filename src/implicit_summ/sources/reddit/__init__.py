"""Reddit's API and its dumps."""
