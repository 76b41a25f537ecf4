"""Logs and libraries out: one report, one outline of it, and a module for each format."""
