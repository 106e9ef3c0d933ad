"""The expert's inner loops, compiled by numba. They read no setting: they are handed tables.

A set of cards is an integer, a bit for each card, with the more useful cards in the higher bits.
Nothing here recurses, because numba cannot safely cache a recursive function.
"""
