"""The formats that programs read. They keep every entry, and have no use for the outline."""
