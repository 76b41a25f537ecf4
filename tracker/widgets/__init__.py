"""The window and its dialogs. They show the models and pass on the GM's wishes; no rule lives here."""
