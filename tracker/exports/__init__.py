"""Logs and libraries out: one report structure, and one module for each format."""
