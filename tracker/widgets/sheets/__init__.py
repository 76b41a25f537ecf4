"""Writing a character sheet."""
