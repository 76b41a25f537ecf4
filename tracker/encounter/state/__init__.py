"""An encounter as it stands, and the rules that read it."""
