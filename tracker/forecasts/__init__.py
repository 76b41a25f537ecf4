"""How a duel or a whole fight will go."""
