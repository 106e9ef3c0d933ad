"""The organiser's desk at a card party."""
