"""Cutting of what programs and habits add to a message: signatures, footers and notices."""
