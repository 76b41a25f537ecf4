"""The middle panel: what is being rolled."""
