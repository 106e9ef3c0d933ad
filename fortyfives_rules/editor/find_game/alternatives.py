"""The games that are one change away from a given game, and how likely each is."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ...config.layer import Layer
from ...config.lookup.recipes import Recipe, changes_for, named_like, opening_at, recipes, with_bid
from ...config.lookup.setting_words import setting_words
from ...config.merging import FIXED
from ...config.pipeline import layers_of, resolve_layers
from ...config.schema.kinds import BidName, Number, Switch
from ...config.schema.outline import Entry
from ...config.schema.written_values import ANY
from ...english.rulebook import bundled_games
from ...rules.ruleset import Rules
from ...terms import FAR, HAND_SIZE, spans
from ..draft import Changes, value_at
from ..edits import implied_by, seatings

# The odds that a table differs from its nearest bundled game in each of these. They are estimates,
# and decide only the order of the questions. Any other setting is taken to differ seldom.
_ODDS = {
    **dict.fromkeys(("match.target", "deal.kiddie", "table.players", "auction.dealer_hold"), 0.3),
    **dict.fromkeys(("auction.bids", "match.must_bid_to_win", "play.renege", "table.teams"), 0.25),
    **dict.fromkeys(("ranking.top_trumps", "ranking.off_suit", "play.trump_in"), 0.2),
    **dict.fromkeys(("auction.all_pass", "auction.rounds", "draw.keep_at_least"), 0.15),
    **dict.fromkeys(("play.first_lead", "scoring.best_trump_bonus", "robbing.holder"), 0.15),
    **dict.fromkeys(("scoring.back_to_zero", "auction.name_trump", "deal.packets"), 0.1),
    **dict.fromkeys(("auction.stuck_bid", "draw.who", "robbing.penalty", "pool.jink"), 0.1),
}
_SELDOM, _A_NEW_RULE, _A_RULE_LESS = 0.04, 0.05, 0.15
_UNUSUAL = 0.25  # A value's weight, beside one that a bundled game or the manual has.
_MORE_VALUES: dict[str, list[object]] = {
    "match.target": [100, 150, 200],
    "match.hands": [5, 8, 10],
    "ranking.top_trumps": ["5 J Joker AH", "Joker 5 J AH", "5 J"],
    "play.renege": ["5 J"],
    "scoring.back_to_zero": [50, 100],
    "series.first_to": [3],
}
_OPENING_BIDS = (5, 10, 15, 20, 25)
# For a recipe's blank, the numbers that tables put there besides its usual one.
_NUMBERS = {
    "score": range(80, 120, 5),
    "bid": (15, 20, 25, 30),
    "depth": (0, 30, 50, 60, 80, 100),
    "points": (5, 10, 15, 20, 25, 30),
    "sets": (2, 3, 4, 5),
}
MOST_TO_LIST = 10  # A setting with no greater number than this has each on offer.
_POINTLESS = ("never-fires", "changes-nothing", "unwinnable")


class Change(NamedTuple):
    about: str  # A setting's key, or the name of a rule or a bid with its table.
    odds: float
    settings: Changes
    is_a_variant: bool = False  # Of a rule that the game lacks, with other numbers than usual.

    @property
    def text(self) -> str:
        return json.dumps(self.settings)


@lru_cache(maxsize=64)
def changes_to(rules: Rules) -> list[Change]:
    """Each change to try, the likeliest first. Some may not be playable, or may do nothing."""
    return sorted(_changes(rules), key=lambda change: -change.odds)


def changed(rules: Rules, settings: Changes) -> Rules | None:
    """The game with these settings. None if it cannot be played, or they have no effect."""
    return _changed(rules, json.dumps(settings))


@lru_cache(maxsize=1024)
def _changed(rules: Rules, settings: str) -> Rules | None:
    changes = json.loads(settings)
    resolved = resolve_layers(_layers(rules), changes, every_count=False)
    is_pointless = any(
        (each.code in _POINTLESS and "house_rules" in changes)
        or (each.code == "no-effect" and each.key in changes)
        for each in resolved.diagnostics
    )
    if resolved.settings is None or is_pointless:
        return None
    return Rules(resolved.settings)


@lru_cache(maxsize=128)
def _layers(rules: Rules) -> list[Layer]:
    # What it has for other numbers of players would hide a change to this one.
    return layers_of(rules.model.model_copy(update={"by_players": {}}))


def setting_changed(rules: Rules, key: str, value: object) -> Changes:
    """One setting, with any that must go with it, such as a smaller kiddie for more players."""
    if key != "table.players":
        return implied_by(key) | {key: value}
    assert isinstance(value, int)
    table, teams = rules.table, rules.model.table.teams
    spare = len(rules.deck) - value * (HAND_SIZE + table.reserve)
    kiddie = {"deal.kiddie": spare} if 0 <= spare < table.kiddie else {}
    teams = teams if teams in seatings(value).values() else "none"
    return {key: value, "table.teams": teams, **kiddie}


def odds_of(key: str) -> float:
    return _ODDS.get(key, _SELDOM)


def _changes(rules: Rules) -> Iterator[Change]:
    game = rules.settings
    for entry in FIXED:
        if entry.key == "match.ties" and rules.ending.must_bid_to_win:
            continue  # Only the bidder can go out, so nobody could say who wins a tie.
        now = value_at(game, entry.path)
        values = {text: it for text, it in _values(entry).items() if json.loads(text) != now}
        for text, weight in values.items() if now is not None or implied_by(entry.key) else ():
            odds = odds_of(entry.key) * weight / sum(values.values())
            yield Change(entry.key, odds, setting_changed(rules, entry.key, json.loads(text)))
    yield from _other_bids(game) if rules.bidding else ()
    yield from _other_rules(game)


def _values(entry: Entry) -> dict[str, float]:
    """The values to try for a setting, each as JSON with its weight."""
    assert entry.setting is not None
    kind = entry.setting.kind
    if entry.key == "auction.bids":
        return {}
    possible: list[object] = [*kind.words, *_MORE_VALUES.get(entry.key, ())]
    possible += setting_words()[entry.key].choices.values()
    if isinstance(kind, Switch):
        possible += [True, False]
    elif isinstance(kind, Number):
        few = range(kind.low, kind.high + 1) if kind.high <= MOST_TO_LIST else ()
        possible += [*few, *([] if kind.off is None else [kind.off])]
    elif isinstance(kind, BidName):
        possible += [False, *_OPENING_BIDS]
    usual = [entry.setting.example, entry.default, *_bundled_values(entry.path)]
    weights = dict.fromkeys(map(json.dumps, possible), _UNUSUAL)
    return weights | {json.dumps(value): 1.0 for value in usual if value is not None}


@cache
def _bundled_settings() -> list[dict[str, Any]]:
    return [rules.settings for rules in bundled_games().values()]


def _bundled_values(path: tuple[str, ...]) -> list[Any]:
    return [it for game in _bundled_settings() if (it := value_at(game, path)) is not None]


def _other_bids(game: Mapping[str, Any]) -> Iterator[Change]:
    bids, contracts = game["auction"]["bids"], game["auction"].get("contracts", {})
    for lowest in _OPENING_BIDS:
        odds = odds_of("auction.bids") * (0.5 if lowest in (15, 20) else 0.15)
        yield Change("auction.bids", odds, {"auction.bids": opening_at(lowest, game)})
    for name in contracts:
        if name.isdecimal():
            usual = {"if_made": "points-taken", "if_set": int(name)}
            less: Changes = {"auction": {"contracts": {name: usual}}}
        else:
            less = {"auction.bids": [bid for bid in bids if bid != name]}
        yield Change(f"contracts.{name}", odds_of("auction.bids"), less)
    for theirs in _bundled_values(("auction", "contracts")):
        for name, terms in theirs.items():
            more = with_bid(int(name) if name.isdecimal() else name, terms, bids, game)
            auction = {"bids": more, "contracts": {name: terms}}
            yield Change(f"contracts.{name}", 2 * _A_NEW_RULE, {"auction": auction})
            # A table that keeps a bid for the hole answers most questions as one without it does.
            if terms.get("only_over"):
                recipe = recipes()["sixty-from-the-hole"]
                limit = changes_for(recipe, game, {}, game.get("house_rules", {}))
                both = {"auction": auction} | limit
                yield Change(f"recipes.{recipe.name}", _A_NEW_RULE / 2, both)


def _other_rules(game: Mapping[str, Any]) -> Iterator[Change]:
    had = game.get("house_rules", {})
    for name, rule in had.items():
        off = {"house_rules": {name: {"enabled": False}}}
        yield Change(f"house_rules.{name}", _A_RULE_LESS, off)
        if rule.get("when", {}).get("role") == "defender":
            for_all = {"house_rules": {name: {"when": {"role": ANY}}}}
            yield Change(f"house_rules.{name}", _A_NEW_RULE, for_all)
    for theirs in _bundled_values(("house_rules",)):
        for name, rule in theirs.items():
            if name not in had and _is_new(rule, game) and "players" not in rule["when"]:
                yield Change(f"house_rules.{name}", _A_NEW_RULE / 3, {"house_rules": {name: rule}})
    for recipe in recipes().values():
        is_a_bid = "contracts" in recipe.rules.get("auction", ()) and "auction" in game
        if is_a_bid or "house_rules" in recipe.rules:
            yield from _of_recipe(recipe, game)


def _of_recipe(recipe: Recipe, game: Mapping[str, Any]) -> Iterator[Change]:
    """A recipe in place of any rule of its kind: with its usual numbers, and with each varied."""
    old = named_like(recipe, game, "house_rules")
    taken = game.get("house_rules", {}).keys() - old
    blanks = recipe.blanks if "house_rules" in recipe.rules else ()
    numbers = [{name: it} for name in blanks for it in _NUMBERS.get(name, ())]
    for answers in [{}, *numbers]:
        settings = changes_for(recipe, game, answers, taken)
        new = settings.get("house_rules", {})
        if all(_is_new(rule, game) for rule in new.values()):
            if new:
                settings["house_rules"] = {name: {"enabled": False} for name in old} | new
            odds = (_A_RULE_LESS if old else _A_NEW_RULE) / (len(numbers) if answers else 1)
            yield Change(f"recipes.{recipe.name}", odds, settings, bool(answers and not old))


def _is_new(rule: Mapping[str, Any], game: Mapping[str, Any]) -> bool:
    """Whether the game lacks this house rule, and its scores are ones that a match there sees."""
    reach = game["match"].get("target") or 0
    is_in_reach = all(abs(score) <= reach for score in scores_named(rule))
    return is_in_reach and rule not in game.get("house_rules", {}).values()


def scores_named(rule: Mapping[str, Any]) -> list[int]:
    """The scores at which a house rule begins or ceases to apply."""
    when = rule.get("when", {})
    wanted = [when[fact] for fact in ("score", "rival_score", "new_score") if fact in when]
    ends = [end for each in wanted for run in spans(each) for end in run if abs(end) < FAR]
    return ends + ([rule["then"]["cap"]] if "cap" in rule["then"] else [])
