"""How a duel or an encounter will go."""
