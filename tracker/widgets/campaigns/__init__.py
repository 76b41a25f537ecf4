"""Campaign files: opening, copying and restoring them."""
