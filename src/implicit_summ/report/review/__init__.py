"""The page on which a reader accepts, edits or rejects new titles."""
