"""The browser's side of the rules editor."""
