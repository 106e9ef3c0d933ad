"""Building a rules file from a player's answers. Nothing here asks or prints."""
