"""The terminal as a client of a room: start -> turn_loop -> a screen or a transcript."""
