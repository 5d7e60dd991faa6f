"""From raw messages to an auditor, the scores of their titles and a report."""
