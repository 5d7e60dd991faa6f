"""Which of a titler's proposals may replace a title, and why the others may not."""
