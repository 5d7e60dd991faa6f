"""The papers' grids of experiments. Nothing for daily use imports them."""
