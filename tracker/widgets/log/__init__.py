"""The right panel: what has happened."""
