"""Small widgets that the panels and dialogs share."""
