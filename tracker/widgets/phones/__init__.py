"""Sharing the fight with the players' phones."""
