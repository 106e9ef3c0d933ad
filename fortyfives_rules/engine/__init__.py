"""One state machine for every ruleset. It does no I/O and asks `rules` for every decision."""
