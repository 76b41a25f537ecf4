"""Many fights of one crowd at once, played on arrays as "Play the round" plays them.

Scores, margins, damage and penalties are looked up in tables that the engine fills. What an exchange does to turns,
pairings, weapons, conditions and hosts is written again here, and a test plays the two side by side.
"""
