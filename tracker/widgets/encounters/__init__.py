"""Encounters as wholes, and their histories."""
