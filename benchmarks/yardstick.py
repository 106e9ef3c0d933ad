"""The opponent that `standard`'s card play is measured against."""

import fortyfives_rules as ff


class RandomCards:
    """Bids, names trump and discards as `standard` does, but plays any legal card."""

    def __init__(self, seed: int = 0) -> None:
        self._standard, self._random = ff.bot("standard", seed), ff.bot("random", seed)

    def choose(self, view: ff.View) -> ff.Action | str:
        return (self._random if view.phase == "play" else self._standard).choose(view)
