"""The cookbook's recipes: their blanks filled in, and what each changes in a given game."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from ...terms import NAMED_TABLES, TRICKS
from ...words import fold
from .phrases import data_file, phrases_in

Answers: TypeAlias = Mapping[str, int | str]
Table = Mapping[str, Any]

_BLANK = re.compile(r"\$([a-z]+)")
_SUMS: dict[str, Callable[[Any], int]] = {
    "-": lambda n: -n,
    "twice ": lambda n: 2 * n,
    "most of ": lambda n: n // 2 + 1,
}


class Blank(NamedTuple):
    """A number to ask for; or, if it is called `text`, a custom's wording."""

    ask: str
    usual: int | str
    near: str = ""  # The words that its number follows or precedes in a sentence.
    least: int = 1
    taken_away: bool = False  # So a minus sign in the answer says nothing more.


class Recipe(NamedTuple):
    """A ready-made rule. recipes.toml says what each field is for."""

    name: str
    title: str
    about: str
    words: tuple[str, ...]
    extends: str
    rules: Mapping[str, Any]
    blanks: Mapping[str, Blank]
    topics: tuple[str, ...]
    opens_at: str
    turn_up_rules: Mapping[str, Any]

    def answers(self, given: Answers | None = None) -> Answers:
        """The answers given, and the usual ones for its other blanks."""
        found = dict(given or {})
        for name, blank in self.blanks.items():
            found.setdefault(name, filled(blank.usual, found))
        return found

    def heading(self, given: Answers | None = None) -> str:
        return str(filled(self.title, self.answers(given)))


@cache
def recipes() -> dict[str, Recipe]:
    return {
        name: Recipe(
            name,
            each["title"],
            " ".join(each["about"].split()),
            phrases_in(each["words"]),
            each["extends"],
            each["rules"],
            {key: Blank(**blank) for key, blank in each.get("blanks", {}).items()},
            phrases_in(each.get("topics", "")),
            each.get("opens_at", ""),
            each.get("turn_up_rules", {}),
        )
        for name, each in data_file("recipes").items()
    }


def filled(template: Any, answers: Answers) -> Any:
    """The template with its blanks filled in. A `$` in an answer stays as it is."""
    if isinstance(template, Mapping):
        return {str(filled(key, answers)): filled(it, answers) for key, it in template.items()}
    if not isinstance(template, str):
        return template
    before, _, name = template.partition("$")
    if name in answers and before in ("", *_SUMS):
        return _SUMS[before](answers[name]) if before else answers[name]
    return _BLANK.sub(lambda found: str(answers[found[1]]), template)


def has_blank(template: object) -> bool:
    return bool(_BLANK.search(str(template)))


def changes_for(
    recipe: Recipe, game: Table, given: Answers | None = None, taken: set[str] | None = None
) -> dict[str, Any]:
    """The settings that add the recipe to this game, under names that are not yet `taken`."""
    answers = recipe.answers(given)
    changes: dict[str, Any] = filled(_rules_for(recipe, game), answers)
    for table in filter(changes.__contains__, NAMED_TABLES):
        others = {*game.get(table, ())} if taken is None else taken
        changes[table] = {free_name(name, others): each for name, each in changes[table].items()}
    if "auction" in game and "auction" in changes:
        bids = had = game["auction"]["bids"]
        if recipe.opens_at:
            bids = opening_at(filled(recipe.opens_at, answers), game)
        for name, terms in changes["auction"].get("contracts", {}).items():
            bids = with_bid(int(name) if name.isdecimal() else name, terms, bids, game)
        if bids != had:
            changes["auction"] = {"bids": bids} | changes["auction"]
    return changes


def removal_of(recipe: Recipe, game: Table) -> dict[str, Any]:
    """The settings that take out the game's rules, customs and bids of this kind, if it has any."""
    changes: dict[str, Any] = {}
    for table in NAMED_TABLES:
        if names := named_like(recipe, game, table):
            changes[table] = {name: {"enabled": False} for name in names}
    if named := [bid for bid in bids_like(recipe, game) if not bid.isdecimal()]:
        changes["auction"] = {"bids": [b for b in game["auction"]["bids"] if b not in named]}
    return changes


def named_like(recipe: Recipe, game: Table, table: str) -> list[str]:
    """The game's house rules that are the recipe's but for their numbers; or its customs."""
    wanted = _rules_for(recipe, game).get(table, {})
    if table == "customs":
        return [name for name in game.get(table, ()) if re.sub(r"-\d+$", "", name) in wanted]
    return [
        name
        for name, rule in game.get(table, {}).items()
        for each in wanted.values()
        if all(_alike(each[half], rule.get(half, {})) for half in ("when", "then"))
    ]


def bids_like(recipe: Recipe, game: Table) -> list[str]:
    wanted = recipe.rules.get("auction", {}).get("contracts", {})
    return [
        bid
        for bid, terms in game.get("auction", {}).get("contracts", {}).items()
        for name, ours in wanted.items()
        if fold(bid) == fold(name) or (ours.get("blind") and terms.get("blind"))
    ]


def free_name(wanted: str, taken: set[str]) -> str:
    numbered = (f"{wanted}-{number}" for number in range(2, len(taken) + 2))
    return next(name for name in (wanted, *numbered) if fold(name) not in taken)


def _rules_for(recipe: Recipe, game: Table) -> Table:
    return recipe.rules if "auction" in game else recipe.turn_up_rules or recipe.rules


def _alike(template: Table, written: Table) -> bool:
    return template.keys() == written.keys() and all(
        _same_way(each, written[key]) if has_blank(each) else each == written[key]
        for key, each in template.items()
    )


def _same_way(template: object, written: object) -> bool:
    """Whether both are below zero, or neither is."""
    return ("-$" in str(template)) == ("-" in str(written))


def opening_at(lowest: int, game: Table) -> list[int | str]:
    bids = [bid for bid in game["auction"]["bids"] if isinstance(bid, str) or bid >= lowest]
    first = next((bid for bid in bids if isinstance(bid, int)), lowest + 1)
    return [*range(lowest, first, game["scoring"]["trick"]), *bids]


def most_points(game: Table) -> int:
    return int(TRICKS * game["scoring"]["trick"] + game["scoring"]["best_trump_bonus"])


def with_bid(bid: int | str, terms: Table, bids: list[int | str], game: Table) -> list[int | str]:
    """The bids with one more, above each that needs less, or the same and is worth no more."""

    def rank(name: int | str, its: Table) -> tuple[int, int]:
        needs = its.get("needs", name)
        needs = needs if isinstance(needs, int) else most_points(game)
        return needs, worth if isinstance(worth := its.get("if_made"), int) else needs

    if fold(str(bid)) in (fold(str(each)) for each in bids):
        return bids
    known = game["auction"].get("contracts", {})
    below = [rank(each, known.get(str(each), {})) <= rank(bid, terms) for each in bids]
    place = max((at for at, is_below in enumerate(below, start=1) if is_below), default=0)
    return [*bids[:place], bid, *bids[place:]]
