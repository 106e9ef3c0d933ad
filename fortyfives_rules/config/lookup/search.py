"""Searching the settings and recipes for those that a player's words fit."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from ...words import closest, fold
from .phrases import SMALL, fit, is_number, vocabulary, words_of
from .recipes import Recipe, recipes
from .setting_words import setting_words

_Found = TypeVar("_Found")
_MOST = 3
_CLOSE_BEHIND = 2
_SHORTEST_TO_RESPELL = 6  # Shorter words are too often one letter from another.
_ALSO_OF_CARDS = (
    "point score card hand player play side game trick each every both all only after before "
    "again up down off out more less than once time instead whole even another next last own "
    "table round reach exactly automatically straight away single already anyone someone"
)


class Hit(NamedTuple):
    """A setting's key, or a recipe's name along with the recipe."""

    key: str
    recipe: Recipe | None = None


def search(text: str) -> list[Hit]:
    """The few settings and recipes that a player's words fit, best first. Often there is none."""
    return [
        Hit(key, recipes()[key] if is_recipe else None)
        for key, is_recipe in best_fits(text, _phrases())
    ]


def look_up(text: str) -> list[Hit]:
    """As `search`, but a recipe's own name comes first."""
    own = [Hit(fold(text), recipe)] if (recipe := recipes().get(fold(text))) else []
    return own + [hit for hit in search(text) if hit not in own]


def best_fits(text: str, phrases: Mapping[_Found, Collection[str]]) -> list[_Found]:
    known = _card_words().union(*map(vocabulary, phrases.values()))
    said = [_respelt(word, known) for word in words_of(text)]
    fits = {found: fit(said, own, known) for found, own in phrases.items()}
    enough = max(1, max(fits.values(), default=0) - _CLOSE_BEHIND)
    good = [found for found in fits if fits[found] >= enough]
    return sorted(good, key=lambda found: -fits[found])[:_MOST]


def _respelt(word: str, known: Collection[str]) -> str:
    if word in known or len(word) < _SHORTEST_TO_RESPELL or is_number(word):
        return word
    return closest(word, [each for each in known if each[0] == word[0]], cutoff=0.86) or word


@cache
def _phrases() -> dict[tuple[str, bool], tuple[str, ...]]:
    of_recipes = {(name, True): recipe.words for name, recipe in recipes().items()}
    return of_recipes | {(key, False): each.words for key, each in setting_words().items()}


@cache
def _card_words() -> frozenset[str]:
    return SMALL.union(words_of(_ALSO_OF_CARDS), *map(vocabulary, _phrases().values()))
