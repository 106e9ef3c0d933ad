"""What is learned from matches: reviews, simulations and people's records."""
