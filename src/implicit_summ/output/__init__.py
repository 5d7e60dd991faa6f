"""Results as JSON Lines, CSV or XLSX files."""
