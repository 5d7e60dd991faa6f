"""The Implicit Quote Extractor (Kano 2022, chapter 3)."""
