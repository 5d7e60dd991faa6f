"""From raw messages to a digest of their threads."""
