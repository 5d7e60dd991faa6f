"""A digest as people read it: in the terminal, as Markdown, as a table and as a page."""
