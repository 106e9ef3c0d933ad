"""The commands' arguments and help. Their work is done elsewhere."""
