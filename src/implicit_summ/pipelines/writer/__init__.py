"""From threads with summaries to a writer, by the steps that train a titler."""
