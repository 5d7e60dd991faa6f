"""Finding the earlier mail that a body quotes or passes on."""
