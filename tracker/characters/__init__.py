"""Character sheets, what their weapons are used with, and the library."""
