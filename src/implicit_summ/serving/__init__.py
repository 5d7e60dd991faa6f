"""Saved models as MLflow models, and their server."""
