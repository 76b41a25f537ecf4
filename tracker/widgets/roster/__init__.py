"""The left panel: who is in the fight."""
