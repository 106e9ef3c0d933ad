"""The index of settings and recipes, and which of them a player's words are about."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ...words import fold
from ..lookup.clues import clues, signs
from ..lookup.phrases import data_file, small_words
from ..lookup.ranking import Credit, Document, Index, document, merged
from ..lookup.recipes import Recipe, recipes
from ..lookup.sentence import Match, Sentence, is_small, listed_terms, terms_in_pattern
from ..lookup.setting_words import setting_words
from .outline import ANY_NAME, SETTINGS

_MOST = 4
_CLOSE_BEHIND, _OF_A_PART, _FOR_A_STRANGE_WORD = 0.55, 0.7, 4
_ENOUGH = 0.5  # Of all that the sentence says.


class Hit(NamedTuple):
    """A setting's key, or a recipe's name along with the recipe."""

    key: str
    recipe: Recipe | None = None


def search(text: str) -> list[Hit]:
    """The few settings and recipes that most of the words are about, best first, if any."""
    sentence, scores = read(text), {}
    telling = [at for at, term in enumerate(sentence.terms) if not is_small(term)]
    telling = [at for at in telling if at not in sentence.numbers and at not in sentence.denials]
    strange = sum(sentence.terms[at] not in known_terms() for at in telling)
    whole = sum(index().weight(sentence, at) for at in telling) + _FOR_A_STRANGE_WORD * strange
    for key in index().documents:
        matches = [it for pattern in _names(key) for it in sentence.matches(pattern)]
        matches += [it.match for it in signs(sentence, "values", key) if it.doubt <= 1]
        credit = merged(
            credit_for(sentence, key), *(index().of_match(sentence, it) for it in matches)
        )
        # One word alone must be a name of the rule, and not merely occur in its description.
        is_firm = matches or len(credit) > 1
        covered = sum(
            it for at, it in credit.items() if at in telling or not (strange or telling[3:])
        )
        share = _OF_A_PART if ANY_NAME in key else 1
        if is_firm and share * covered >= _ENOUGH * whole:
            scores[key] = share * sum(credit.values())
    best = sorted(scores, key=lambda key: -scores[key])[:_MOST]
    close = [key for key in best if scores[key] >= _CLOSE_BEHIND * scores[best[0]]]
    return [Hit(key, recipes().get(key)) for key in close]


def _names(key: str) -> tuple[str, ...]:
    return (recipes().get(key) or setting_words()[key]).words


def look_up(text: str) -> list[Hit]:
    """As `search`, but a recipe's own name comes first."""
    own = [Hit(fold(text), recipe)] if (recipe := recipes().get(fold(text))) else []
    return own + [hit for hit in search(text) if hit not in own]


def read(text: str) -> Sentence:
    return Sentence(text, known_terms())


def credit_for(sentence: Sentence, key: str) -> Credit:
    """What the words earn for a setting or a recipe: more if they stand as in one of its names."""
    loose = index().of_words(sentence, index().documents[key])
    return merged(loose, named_by(sentence, _names(key)))


def named_by(sentence: Sentence, patterns: Iterable[str]) -> Credit:
    """What the words that fit these patterns earn. Numbers earn nothing here."""
    matches = [match for pattern in patterns for match in sentence.matches(pattern)]
    places = [at for match in matches for at in match.places if at not in match.numbers]
    return index().of_match(sentence, Match((*places,)))


def prose(text: str) -> str:
    """Text with nothing in it that a pattern gives a meaning to."""
    return re.sub(r"[\W_]+", " ", text)


@cache
def index() -> Index:
    of_recipes = {
        name: document((1, recipe.words), (0.5, [prose(recipe.heading())]))
        for name, recipe in recipes().items()
    }
    return Index(of_recipes | {key: _of_setting(key) for key in setting_words()})


def _of_setting(key: str) -> Document:
    words, setting = setting_words()[key], SETTINGS[key].setting if key in SETTINGS else None
    meaning = setting.meaning if setting else ""
    described = [meaning, words.ask, *words.choices, *words.says.values()]
    # A clue's words count once each, or a long list of clues would answer to "must" and "hand".
    patterns = [pattern for clue in clues("values", key) for pattern in clue.patterns]
    return document(
        (1, [*words.words, prose(words.label)]),
        (0.4, map(prose, described)),
        (0.15, [*dict.fromkeys(term for it in patterns for term in terms_in_pattern(it))]),
    )


@cache
def known_terms() -> frozenset[str]:
    parts = (clue for key in data_file("clues")["parts"] for clue in clues("parts", key))
    of_parts = (terms_in_pattern(pattern) for clue in parts for pattern in clue.patterns)
    lists = map(listed_terms, ("plain", "denying", "contrasting"))
    return small_words().union(*index().documents.values(), *of_parts, *lists)
