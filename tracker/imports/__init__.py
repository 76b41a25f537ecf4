"""Rosters in: from a file or pasted cells to character sheets."""
