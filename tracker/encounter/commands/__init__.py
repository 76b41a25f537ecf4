"""What the GM can ask of an encounter. A command is checked and becomes events, or a refusal."""
