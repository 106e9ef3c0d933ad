"""Matching written keys to the schema's, and guessing what an unknown one was meant to be."""

import json
from typing import NamedTuple

from pydantic import ValidationError

from ...words import closest, fold
from .kinds import Text
from .outline import ANY_NAME, BY_PLAYERS, OUTLINE, SETTINGS, Entry
from .settings import Settings


class Guess(NamedTuple):
    """What an unknown key was meant to be. `hint` is one of those of `unknown-setting`."""

    hint: str
    meant: tuple[str, ...] = ()
    example: str = ""  # A value for the setting, or the name of a recipe.


_NEAR_ENOUGH = {"if": "when", "do": "then", "bidding": "auction", "rules": "house_rules"}
_NEAR_ENOUGH |= {"min": "at_least", "max": "at_most", "over": "above", "under": "below"}


def standard(key: str) -> str:
    """A written key as the schema spells it."""
    return fold(key).replace("-", "_").replace("kitty", "kiddie")


def names_under(entry: Entry) -> list[str]:
    return list(entry.setting.kind.parts if entry.setting else entry.children)


def guess(parent: Entry, written: str, value: object = None) -> Guess:
    """What to tell someone who wrote a key that `parent` does not have."""
    key, here = standard(written), names_under(parent)
    if key == "score" and parent.path[2:] == ("then",):
        return Guess("score")
    in_a_rule = parent.path[:1] == ("house_rules",)
    elsewhere = [entry for entry in OUTLINE.walk() if entry.path[-1:] == (key,)]
    if parent.path and not in_a_rule:
        elsewhere = [entry for entry in elsewhere if _could_hold(entry, value)]
    elsewhere.sort(key=lambda entry: (entry.path[0] == "house_rules") != in_a_rule)
    if parent.path[2:3] in (("when",), ("then",)):
        # Someone who names a game's setting here wants the rule to use it, not to move it.
        elsewhere = [e for e in elsewhere if e.path[0] == "house_rules" or len(e.path) == 1]
    likely = None if in_a_rule else _in_players_words(key, value)
    far_off = elsewhere and ANY_NAME in elsewhere[0].path and elsewhere[0].path[:1] != parent.path
    if elsewhere and not (likely and far_off):
        return Guess("place", elsewhere[0].path)
    near = _NEAR_ENOUGH[key] if _NEAR_ENOUGH.get(key) in here else closest(key, here)
    near = near or next((name for name in here if sorted(name) == sorted(key)), None)
    if likely and not (near in parent.children and _could_hold(parent.children[near], value)):
        return likely
    if not parent.path and not near and closest(key, [BY_PLAYERS]):
        near = BY_PLAYERS
    if near:
        return Guess("spelling", (*parent.path, near))
    fixed = {e.path[-1]: e for e in OUTLINE.walk() if e.setting and ANY_NAME not in e.path}
    fixed = {name: entry for name, entry in fixed.items() if _could_hold(entry, value)}
    if not in_a_rule and (far := closest(key, fixed, cutoff=0.8)):
        return Guess("spelling-and-place", fixed[far].path)
    return Guess("none")


def _in_players_words(key: str, value: object) -> Guess | None:
    from .search import search  # Only mistakes need it, and it slows start-up.

    for found, recipe in search(key):
        if recipe:
            return Guess("recipe", example=found)
        if found == BY_PLAYERS:
            return Guess("by-players")
        entry = SETTINGS[found]
        if entry.setting and ANY_NAME not in entry.path:
            fits = type(value) is int and _could_hold(entry, value)
            return Guess(
                "setting", entry.path, json.dumps(value if fits else entry.setting.example)
            )
    return None


def _could_hold(entry: Entry, value: object) -> bool:
    """Whether the value suits the entry. A like name alone is too little to suggest it on."""
    if value is None or entry.setting is None:
        return value in (None, {})
    if value == {}:
        return bool(entry.setting.kind.parts)
    try:
        Settings.model_validate(entry.holding(value))
    except ValidationError:
        return False
    return True


def find(key: str) -> list[Entry]:
    """The entries that a key names, in full or by its last words. Any name fits NAME."""
    words = [standard(word.strip("\"'[]")) for word in key.split(".")]

    def fits(entry: Entry) -> bool:
        tail = entry.path[-len(words) :]
        if len(tail) < len(words) or tail[0] == ANY_NAME:
            return False
        return all(name in (word, ANY_NAME) for name, word in zip(tail, words, strict=True))

    found = [entry for entry in OUTLINE.walk() if fits(entry)]
    return [entry for entry in found if len(entry.path) == len(words)] or found


def takes_text(key: str) -> bool:
    """Whether a dotted key is of a setting that holds a person's own words."""
    parts = [standard(part) for part in key.split(".")]
    parts = parts[2:] if parts[0] == BY_PLAYERS else parts
    return any(
        len(parts) >= len(entry.path) and (parts[0], parts[-1]) == (entry.path[0], entry.path[-1])
        for entry in SETTINGS.values()
        if entry.setting and isinstance(entry.setting.kind, Text)
    )
