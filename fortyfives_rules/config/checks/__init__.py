"""Checks on a merged game: what cannot be played, and what would surprise."""
