"""A match in the browser: a client of `room`."""
