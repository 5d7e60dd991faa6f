"""Which titles of a data set are bad, and why."""
