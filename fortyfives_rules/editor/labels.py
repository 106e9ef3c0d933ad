"""Settings, their values and their faults as a form gives them: in players' words, with no key."""

import json
import re
from functools import cache
from typing import Any

from ..cards import RANKS, Card, in_symbols
from ..config.lookup.setting_words import SettingWords, setting_words
from ..config.schema.card_kinds import OFF_SUITS, Cards
from ..config.schema.kinds import ListOf, Switch
from ..config.schema.outline import SETTINGS, Entry
from ..words import capital, printable

_HEADINGS = {
    "table": "Players and partners",
    "partner": "The called partner",
    "ranking": "How the cards rank",
    "deal": "The deal",
    "auction": "Bidding",
    "draw": "The draw",
    "play": "The play",
    "pool": "The pool",
    "match": "Winning",
    "series": "A series of matches",
    "contracts": "Special bids",
}
_NO_WORDS = SettingWords((), (), "", {}, "", {})
_KEY = re.compile(
    r"(?i)\b[a-z_]+\.[a-z_.]*[a-z]|\b[a-z]+_[a-z_]+\b"
    # A key of one word is told from plain English by its place.
    r"|(?<=cannot depend on )\w+|(?<=given for )\w+|\b\w+(?= is known| is never| cannot depend)"
)


def words_for(entry: Entry) -> SettingWords:
    return setting_words().get(entry.key, _NO_WORDS)


def label(entry: Entry) -> str:
    """Of a setting, or of a table of them."""
    if entry.setting:
        return words_for(entry).label or _spaced(entry.path[-1])
    return _HEADINGS.get(entry.path[-1]) or _spaced(entry.path[-1])


def answer(entry: Entry, value: Any) -> str:
    assert entry.setting is not None
    words, kind, value = words_for(entry), entry.setting.kind, abbreviation(value)
    for said, each in words.choices.items():
        if json.dumps(each) == json.dumps(value):
            return said
    if isinstance(value, bool):
        usual = "Yes" if value else "No" if isinstance(kind, Switch) else "None"
        return words.says.get(json.dumps(value), usual)
    if isinstance(value, dict):
        return "; ".join(f"{_spaced(part)}: {each}" for part, each in value.items())
    if isinstance(value, list):
        return ", ".join(answer(entry, each) for each in value) or "None"
    if value in (kind.item if isinstance(kind, ListOf) else kind).words:
        return words.says.get(value) or _spaced(value)
    if isinstance(kind, Cards) and value:
        return " ".join(it if it in RANKS else in_symbols(Card(it)) for it in value.split())
    return "None" if value in (None, "") else printable(str(value))


def abbreviation(value: Any) -> Any:
    return next((name for name, order in OFF_SUITS.items() if order == value), value)


def in_plain_words(text: str) -> str:
    """A sentence written for someone with the file in front of them, with labels for its keys."""

    def relabelled(found: re.Match[str]) -> str:
        key = found[0].lower()
        entry = SETTINGS.get(key) or SETTINGS.get(key.rpartition(".")[0]) or _parts().get(key)
        return f"“{label(entry)}”" if entry else found[0]

    def with_its_value(found: re.Match[str]) -> str:
        entry = SETTINGS.get(found[1].lower())
        return f"“{label(entry)}: {answer(entry, found[2])}”" if entry else found[0]

    text = re.sub(r'([A-Za-z_.]+) = "([a-z-]+)"', with_its_value, printable(text))
    return capital(_KEY.sub(relabelled, text))


@cache
def _parts() -> dict[str, Entry]:
    return {entry.path[-1]: entry for entry in reversed(SETTINGS.values())}


def _spaced(word: str) -> str:
    return capital(re.sub("[-_]", " ", word))
