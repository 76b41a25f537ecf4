"""Qt objects over a campaign: what the widgets show, and how they ask for a change."""
