"""The main window, and what surrounds its three panels."""
