"""The user's own language model, at an OpenAI-compatible address."""
