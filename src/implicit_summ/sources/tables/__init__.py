"""Tables and JSON exports."""
