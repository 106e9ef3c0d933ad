"""A rule in a player's own words: what it may mean for a draft, and the changes that make it so."""

import re
from typing import NamedTuple

from ..config.lookup.phrases import SMALL, stem, words_of
from ..config.lookup.recipes import Answers, Recipe, changes_for, free_name, removal_of
from ..config.lookup.search import search
from ..config.lookup.setting_words import setting_words
from ..config.schema.outline import BY_PLAYERS, SETTINGS, Entry
from ..config.schema.setting import AUCTION, Scope
from ..errors import RulesetError
from ..words import listed
from .draft import Changes, Draft, value_at
from .head_counts import at_count
from .questions import companions
from .typed_numbers import typed_for

SEATING = ("table.players", "table.teams", BY_PLAYERS)
_UNWANTED = frozenset(words_of("no remove drop delete out rid"))
_A_SENTENCE = 3  # Fewer words than this name a custom, and do not state it.


class Meaning(NamedTuple):
    """A setting to ask about, a recipe to add, or a recipe's rule to take out."""

    label: str
    key: str
    recipe: Recipe | None = None
    removal: Changes | None = None
    obstacle: str = ""  # Why this game cannot play it.


def meanings(draft: Draft, said: str) -> list[Meaning]:
    """The likeliest first."""
    found: list[Meaning] = []
    hits = search(said)
    covered = [hit.recipe.rules for hit in hits if hit.recipe]
    for key, recipe in hits:
        if recipe:
            found += _of_recipe(draft, recipe, said)
        elif key in SEATING:
            if not any(each.key in SEATING for each in found):
                found.append(Meaning("How many play, and who partners whom", key))
        elif (ask := setting_words()[key].ask) and not any(
            value_at(rules, SETTINGS[key].path) for rules in covered
        ):
            found.append(Meaning(ask, key, obstacle=out_of_scope(draft, key)))
    return [each for each in found if not each.obstacle] or found[:1]


def offered_for(draft: Draft, recipe: Recipe, said: str) -> Answers:
    """The answers that the player's own words have already given."""
    offered: dict[str, int | str] = {}
    if recipe.opens_at and (bids := draft.rules.model.auction.bids) and isinstance(bids[0], int):
        offered[recipe.opens_at.removeprefix("$")] = bids[0]
    if "text" in recipe.blanks and len(said.split()) >= _A_SENTENCE:
        offered["text"] = said
    return offered | typed_for(recipe, said)


def adding(draft: Draft, recipe: Recipe, answers: Answers | None = None) -> Changes:
    """The changes that add this recipe, with these numbers, to this game."""
    changes = changes_for(recipe, draft.rules.settings, answers)
    for custom in changes.get("customs", {}).values():
        if "penalty" in custom and custom["text"][-1:].isalnum():
            custom["text"] += "."  # The penalty's sentence follows it on the sheet.
    if count := changes.get("table", {}).pop("players", None):
        return at_count(draft, count, changes)
    if [*changes] == [BY_PLAYERS]:
        [(count, table)] = changes[BY_PLAYERS].items()
        return at_count(draft, int(count), table)
    return changes


def as_custom(draft: Draft, said: str) -> Changes:
    telling = [word for word in re.findall(r"\w+", said.lower()) if stem(word) not in SMALL]
    name = "-".join(word[:20] for word in telling[:2]) if len(telling) > 1 else "ours"
    return {"customs": {free_name(name, set(draft.rules.model.customs)): {"text": said}}}


def _of_recipe(draft: Draft, recipe: Recipe, said: str) -> list[Meaning]:
    label = recipe.heading(offered_for(draft, recipe, said))
    found = [Meaning(label, recipe.name, recipe, obstacle=obstacle_to(draft, recipe))]
    if removal := removal_of(recipe, draft.rules.settings):
        out = Meaning("Take that rule out of the game", recipe.name, recipe, removal)
        if _UNWANTED.intersection(words_of(said)[:3]) and not typed_for(recipe, said):
            return [out._replace(label=f"Take out this kind of rule: {label}"), *found]
        found.append(out)
    return found


def obstacle_to(draft: Draft, recipe: Recipe) -> str:
    if not draft.rules.bidding and (BY_PLAYERS in recipe.rules or "auction" in recipe.rules):
        return f"it applies only {AUCTION.words}"
    try:
        tried = draft.changed(adding(draft, recipe))
    except RulesetError:
        return ""  # Other numbers may do, or some other change.
    known = {each.problem for each in draft.resolved.diagnostics}
    problems = [each.problem for each in tried.resolved.diagnostics if each.problem not in known]
    reasons = [found[0] for each in problems if (found := re.search("it applies only .*", each))]
    return reasons[0] if reasons and tried.games == draft.games else ""


def out_of_scope(draft: Draft, key: str) -> str:
    entry, implied = SETTINGS[key], companions(key)
    assert entry.setting is not None
    if len(entry.path) == 1 or draft.has(entry.path):
        return ""
    if implied and not draft.rules.pool and all(draft.has(SETTINGS[k].path) for k in implied):
        return ""
    return f"it applies only {listed(scope.words for scope in entry.setting.scopes)}"


def can_apply(draft: Draft, part: Entry) -> bool:
    """Whether a house rule, custom or bid of this game could have this part."""

    def holds(scope: Scope) -> bool:
        cause = SETTINGS[scope.key]
        values = (value_at(game, cause.path) for game in draft.tables.values())
        return any(
            ((cause.lapsed if it is None else it) == scope.value) == scope.wanted for it in values
        )

    return all(map(holds, part.setting.scopes if part.setting else ()))
