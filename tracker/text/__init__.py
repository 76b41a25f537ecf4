"""French and English: the one place where a code or an event becomes words."""
