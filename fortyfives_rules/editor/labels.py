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
from ..findings import Finding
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
_NOUNS = {"house_rules": "house rule", "customs": "custom", "contracts": "special bid"}
_NO_WORDS = SettingWords((), (), "", {}, "", {})
_KEY = re.compile(r"\b[a-z]+(?:[._][a-z]+)+\b")  # With a dot or an underscore, as no word has.


def noun(entry: Entry) -> str:
    """What one of a table of named rules is called."""
    return _NOUNS.get(entry.path[-2], "rule")


def words_for(entry: Entry) -> SettingWords:
    return setting_words().get(entry.key, _NO_WORDS)


def label(entry: Entry) -> str:
    """The name of a setting, or of a table of them."""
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
    """The name of a well-known off-suit order. Any other value stays as it is."""
    return next((name for name, order in OFF_SUITS.items() if order == value), value)


def problem_of(finding: Finding) -> str:
    """What is wrong, as a sentence with a label for each setting that it names."""
    return f"{capital(printable(finding.problem(_labelled)))}."


def problem_and_fix(finding: Finding) -> str:
    fix = printable(finding.fix(_labelled))
    if not fix:
        return problem_of(finding)
    return f"{problem_of(finding)[:-1]}; {fix}{'' if fix.endswith('?') else '.'}"


def fault_in_answer(finding: Finding) -> str:
    """What is wrong with a value, said beside its question: "That cannot be 9; write…"."""
    return problem_and_fix(finding.but(key="that"))


def with_labels(text: str) -> str:
    """A passage of the reference, with a label in place of each key."""
    return capital(_KEY.sub(lambda key: _labelled(key[0]), printable(text).replace("`", "")))


def _labelled(toml: str) -> str:
    """A key, or `key = "value"`, in a form's words. Anything else stays as it is."""
    key, _, value = toml.partition(" = ")
    entry = SETTINGS.get(key) or SETTINGS.get(key.rpartition(".")[0]) or _parts().get(key)
    if entry is None:
        return toml
    said = answer(entry, value.strip('"')) if value else ""
    return f"“{label(entry)}: {said}”" if said else f"“{label(entry)}”"


@cache
def _parts() -> dict[str, Entry]:
    return {entry.path[-1]: entry for entry in reversed(SETTINGS.values())}


def _spaced(word: str) -> str:
    return capital(re.sub("[-_]", " ", word))
