"""The tree of steps behind undo and redo. It knows nothing of fights."""
