"""What has happened in an encounter, and what players may see of it."""
