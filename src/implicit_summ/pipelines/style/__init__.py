"""From raw messages to their authors' styles, and to titles written in them."""
