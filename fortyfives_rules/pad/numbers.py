"""Numbers as a scorekeeper types them, in figures or in words."""

import re

from ..config.lookup.phrases import NUMBER_WORDS, in_figures

ORDINALS = {word: n for n, word in enumerate(("first", "second", "third", "fourth", "fifth"), 1)}
ORDINALS |= {"last": 5, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "5th": 5}


def _words(lowest: int, highest: int) -> str:
    words = [word for word, n in NUMBER_WORDS.items() if lowest <= n <= highest]
    return f"(?:{'|'.join(sorted(set(words) - set(ORDINALS), key=len, reverse=True))})"


_UNIT, _TENS = _words(1, 9), _words(20, 90)
# In "bid twenty three tricks" the three belongs to the tricks.
_BELOW_100 = rf"(?:{_TENS}(?:[ -]?{_UNIT}\b(?! tricks?\b))?|{_words(0, 19)})"
_HUNDREDS = rf"(?:(?:a|{_UNIT})[ -])?hundred(?:(?: and)?[ -]{_BELOW_100})?"
_IN_WORDS = rf"(?:{_HUNDREDS}|one[ -](?={_TENS}|ten\b){_BELOW_100}|{_BELOW_100})"
NUMBER = rf"(?:[0-9]{{1,9}}|{_IN_WORDS})"


def with_figures(text: str) -> str:
    """`thirty for sixty` as `30 for 60`."""
    return re.sub(
        rf"\b{_IN_WORDS}\b",
        lambda found: in_figures(re.findall(_words(0, 100), found[0]))[0],
        text,
    )
