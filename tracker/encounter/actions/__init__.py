"""One module a subject: its commands, the events that they make, and the effect of those on the fight."""
