"""A titler that picks a phrase of the message and leaves words out, so it cannot invent."""
