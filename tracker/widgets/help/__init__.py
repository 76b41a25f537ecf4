"""The manual and the key sheet."""
