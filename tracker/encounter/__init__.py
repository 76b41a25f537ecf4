"""Characters, what happens to them, and what players may see of it. No I/O: dice, clock and ids are passed in."""
