"""A match with people at it, for any client. Nothing here waits for input, prints or exits."""
