"""The table in a terminal: `start` makes a controller, and a `conversation` draws and asks."""
