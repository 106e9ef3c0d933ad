"""Bytes to keys and values that know where they stand."""
