"""The campaign file: one SQLite database, its lock, its migrations and its backups."""
