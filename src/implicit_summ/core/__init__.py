"""The record, the errors and the protocols that every other package shares."""
