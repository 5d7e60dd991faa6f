"""Tables and JSON exports."""

TABLES = ("csv", "xlsx", "parquet", "json", "jsonl")
