"""What `serve` has and the phone app has not: a socket, and visitors to tell apart."""
