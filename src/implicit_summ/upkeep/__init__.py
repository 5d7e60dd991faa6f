"""Looking after an installation: its models, its health, and the room that its runs take."""
