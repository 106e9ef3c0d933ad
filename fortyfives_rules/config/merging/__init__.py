"""Each file as a layer of settings, and the layers as one game."""
