"""The game: frozen values and pure functions. Each module says whether it is the book's or a house rule."""
