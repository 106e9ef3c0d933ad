"""Keeping score for a table that plays with real cards."""
