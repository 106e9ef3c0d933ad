from collections.abc import Mapping

from ..config.lookup.fitting import bids_like, named_like
from ..config.lookup.phrases import SMALL
from ..config.lookup.recipes import Recipe
from ..config.lookup.search import best_fits, search
from ..config.lookup.setting_words import setting_words
from ..config.lookup.spoken import words_of
from ..config.schema.keys import find
from ..rules.ruleset import Rules
from ..words import printable
from .rulebook import sections, topics_of

_NAMED = ("House rule ", "Custom ", "Bid of ")


def rule_at_this_table(rules: Rules, words: str) -> list[str] | None:
    """What this table plays, of the rule that the words name: a line a topic, not wrapped."""
    topics = topics_of(sections(rules))
    labels, lacking = _named(words, topics), ""
    for key, recipe in [] if labels else _meant(words):
        own = _of_recipe(recipe, rules) if recipe else setting_words()[key].topics
        if labels := [label for label in own if label in topics]:
            break
        if recipe:
            lacking = f"This table has no rule like this one: {recipe.heading()}."
            break
        lacking = lacking or ("This table does not play that rule." if own else "")
    if not labels:
        labels = _mentioning(words, topics)
    if not labels:
        return [lacking] if lacking else None
    return [printable(_line(label, topics[label])) for label in labels]


def _line(label: str, text: str) -> str:
    return f"{label}{' (not enforced)' * label.startswith('Custom ')}: {text}"


def _meant(words: str) -> list[tuple[str, Recipe | None]]:
    keys = [(entry.key, None) for entry in find(words) if entry.key in setting_words()]
    return [*search(words), *keys]


def _named(words: str, topics: Mapping[str, str]) -> list[str]:
    """The topics, house rules, customs and bids whose very name was typed."""
    said = words_of(words)
    return [
        label for label in topics if said and said in (words_of(label), words_of(_own_name(label)))
    ]


def _own_name(label: str) -> str:
    return next((label.removeprefix(kind) for kind in _NAMED if label.startswith(kind)), "")


def _mentioning(words: str, topics: Mapping[str, str]) -> list[str]:
    """A table's own rules have names, and its customs words, that no list could foresee."""
    names = {label: [_own_name(label)] for label in topics if _own_name(label)}
    telling = set(words_of(words)) - SMALL
    return best_fits(words, names) or [
        label
        for label in names
        if telling and telling <= set(words_of(_own_name(label) + _wording(label, topics)))
    ]


def _wording(label: str, topics: Mapping[str, str]) -> str:
    return f" {topics[label]}" if label.startswith("Custom ") else ""


def _of_recipe(recipe: Recipe, rules: Rules) -> tuple[str, ...]:
    game = rules.settings
    bids = bids_like(recipe, game)
    is_blind = any(game["auction"]["contracts"][bid].get("blind") for bid in bids)
    return (
        *recipe.topics,
        *(f'House rule "{name}"' for name in named_like(recipe, game, "house_rules")),
        *(f'Custom "{name}"' for name in named_like(recipe, game, "customs")),
        *["Bidding blind"] * is_blind,
        *(f"Bid of {bid}" for bid in bids),
    )
