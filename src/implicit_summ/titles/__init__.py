"""Titles: scored, learnt by curriculum, written in a style, and audited."""
