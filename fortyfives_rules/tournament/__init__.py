"""A card party: who plays whom, the results and the standings."""
