"""Readings of a rule by its name: a recipe, one of the game's own rules, or a custom."""

import re
from collections.abc import Iterator
from typing import Any

from ...config.lookup.clues import signs
from ...config.lookup.phrases import small_words, stem
from ...config.lookup.ranking import Credit, document, merged
from ...config.lookup.recipes import (
    Recipe,
    changes_for,
    free_name,
    recipes,
    removal_of,
)
from ...config.lookup.sentence import Sentence, is_small
from ...config.reading.source import KeyPath
from ...config.schema.search import index, known_terms, named_by, prose
from ...english.rulebook import sections, topics_of
from ...terms import EFFECTS, NAMED_TABLES, Stage
from ..answers import typed_for
from ..draft import Changes, Draft, leaves
from ..edits import BIDS, names_taken
from .bids import without
from .readings import Reading, clued_by, earned, put_together

_OF_A_RECIPE, _FOR_EACH_BLANK = 2.0, 0.5
_FOR_A_STRANGE_WORD, _SHARE_OF_A_CUSTOM = 0.2, 0.33
_A_SENTENCE = 3  # Fewer words than this name a custom, and do not state it.


def recipe_readings(sentence: Sentence, draft: Draft, said: str) -> Iterator[Reading]:
    game = draft.rules.settings
    taken = names_taken(draft, *NAMED_TABLES)
    for recipe in recipes().values():
        if not (credit := named_by(sentence, recipe.words)):
            continue
        removal = removal_of(recipe, game)
        if unwanted := _unwanted(sentence, credit):
            if removal or "house_rules" in recipe.rules or "contracts" in str(recipe.rules):
                lacks = "" if removal else recipe.heading()
                yield Reading(dict(leaves(removal)), merged(credit, unwanted), -0.5, lacks=lacks)
            continue
        answers: dict[str, Any] = typed_for(recipe, said)
        used = [at for at, n in sentence.numbers.items() if abs(n) in answers.values()]
        credit = merged({at: index().weight(sentence, at) for at in used}, credit)
        doubt = _OF_A_RECIPE + _FOR_EACH_BLANK * len(recipe.blanks.keys() - answers.keys())
        if "text" in recipe.blanks and len(said.split()) >= _A_SENTENCE:
            continue  # The player's own words make the better custom.
        if recipe.blanks and not answers and sentence.matches("#/once/twice"):
            continue  # The usual number must not pass for the player's own.
        if draft.rules.bidding or "auction" not in recipe.rules:
            changes = changes_for(recipe, game, opening_of(recipe, draft) | answers, taken)
            if not (removal and "house_rules" in changes):
                says = f"{recipe.heading()}." if "ranking" in changes else ""
                doubt -= 0 if recipe.blanks else 1.5
                yield Reading(_by_rule(changes), credit, doubt, says=says)


def opening_of(recipe: Recipe, draft: Draft) -> dict[str, Any]:
    """The game's own lowest bid, for a recipe that asks for one."""
    bids = draft.rules.model.auction.bids
    is_asked = recipe.opens_at and bids and isinstance(bids[0], int)
    return {recipe.opens_at.removeprefix("$"): bids[0]} if is_asked else {}


def _by_rule(changes: Changes) -> dict[KeyPath, Any]:
    """The changes by their paths, with a house rule kept whole, as in other readings."""
    rules = {("house_rules", name): it for name, it in changes.get("house_rules", {}).items()}
    return dict(leaves({key: it for key, it in changes.items() if key != "house_rules"})) | rules


def _unwanted(sentence: Sentence, name: Credit) -> Credit:
    """The words that ask to do without what is named, which are no part of its name."""
    first, last = min(name), max(name)
    found = [
        index().of_match(sentence, match)
        for gives, match, _ in signs(sentence, "parts", "unwanted")
        if name.keys().isdisjoint(set(match.places) & set(sentence.denials))
        if gives == "anywhere"
        or (gives == "before" and _is_next(sentence, match.places[-1], first))
        or (
            gives == "after"
            and _is_next(sentence, last, match.places[0])
            and _is_next(sentence, match.places[-1], sentence.clause_of(last).stop)
        )
    ]
    return merged(*found)


def _is_next(sentence: Sentence, at: int, later: int) -> bool:
    between = (it for it in range(at + 1, later) if it not in sentence.numbers)
    return at <= later and all(is_small(sentence.terms[it]) for it in between)


def own_rule_readings(sentence: Sentence, draft: Draft) -> Iterator[Reading]:
    """Taking out one of the game's own rules, customs or bids."""
    game, sheet = draft.rules.settings, topics_of(sections(draft.rules))
    for table in NAMED_TABLES:
        for name, rule in game.get(table, {}).items():
            kinds = [it for it in recipes().values() if name in removal_of(it, game).get(table, ())]
            names = [prose(name), *(word for recipe in kinds for word in recipe.words)]
            topic = sheet.get(f"{table}.{name}")
            described = document((1, names), (1, [prose(topic.text)] if topic else []))
            sizes = {abs(it) for _, it in leaves(rule) if type(it) is int}
            same = [at for at, n in sentence.numbers.items() if abs(n) in sizes]
            about = merged(index().of_words(sentence, described), named_by(sentence, names[:1]))
            if not about:
                continue
            unwanted = _unwanted(sentence, about)
            about = merged(about, earned(sentence, same))
            denied = {at: index().weight(sentence, at) for at in sentence.denials}
            is_contrary = denied or sentence.matches("still/may/anyway/only/just/whatever")
            off: dict[KeyPath, Any] = {(table, name, "enabled"): False}
            doubt = -1.5 if unwanted else 0 if is_contrary else 3
            yield Reading(off, merged(about, denied, unwanted), doubt)
    for bid in draft.rules.model.auction.bids if draft.rules.bidding else ():
        is_named = isinstance(bid, str) and prose(bid).strip()
        about = named_by(sentence, [prose(str(bid))]) if is_named else {}
        if about and (unwanted := _unwanted(sentence, about)):
            bids = without(bid, game["auction"]["bids"], game)
            credit = merged(about, unwanted, index().of_words(sentence, {stem("bid"): 2}))
            yield Reading({BIDS: bids}, credit, -2, ".".join(BIDS))


def custom_reading(sentence: Sentence, draft: Draft, said: str) -> Reading:
    """The sentence as a custom. It comes first unless another reading accounts for about half."""
    words = [at for at, term in enumerate(sentence.terms) if not is_small(term)]
    every = {at: _SHARE_OF_A_CUSTOM * index().weight(sentence, at) for at in words}
    every |= {at: _FOR_A_STRANGE_WORD for at in words if sentence.terms[at] not in known_terms()}
    texts = (it for it in recipes().values() if "text" in it.blanks)
    kinds = {it.name: credit for it in texts if (credit := named_by(sentence, it.words))}
    clued = merged(clued_by(sentence, "custom"), *kinds.values())
    is_a_fault = any(it.gives.get("fault") for it in signs(sentence, "parts", "custom"))
    credit = merged(every, clued)
    custom: dict[str, Any] = {"text": said}
    for parts in put_together(sentence, "house_rule") if is_a_fault else ():
        stages = [EFFECTS.get(name, Stage.BIDDING) for name in parts.given]
        if len(stages) == 1 and stages[0] >= Stage.POINTS:
            custom = {"text": said + ("." if said[-1].isalnum() else ""), "penalty": parts.given}
            credit = merged(credit, parts.credit)
            break
    name = free_name(next(iter(kinds), custom_name(said)), names_taken(draft, "customs"))
    return Reading({("customs", name): custom}, credit, -6 if clued else -0.5)


def custom_name(said: str) -> str:
    telling = [word for word in re.findall(r"\w+", said.lower()) if stem(word) not in small_words()]
    return "-".join(word[:20] for word in telling[:2]) if len(telling) > 1 else "ours"
