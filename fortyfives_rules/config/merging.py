"""Merging layers into one game, which remembers where each of its values came from.

An inherited setting that cannot apply lapses; one that a user wrote gets a warning too.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from ..cards import RANKS
from ..findings import Finding
from ..terms import HAND_SIZE, TRICKS
from ..words import closest, fold
from .layer import Layer, too_many_rules
from .reading.source import KeyPath, Place, Report, Source, Spot
from .schema.card_kinds import cards_listed
from .schema.kinds import SAME_END
from .schema.outline import ANY_NAME, MAX_HOUSE_RULES, SETTINGS, Entry
from .schema.setting import Scope
from .schema.settings import DEFAULT_CONTRACTS
from .schema.written_values import ANY

Key = str | KeyPath
_CONDITION_DEPTH = 4  # As in house_rules.NAME.when.score.
_DEFAULT = Place(Source("the default"))
# The settings of every game: neither labels nor parts of a named contract or house rule.
FIXED = [e for e in SETTINGS.values() if len(e.path) > 1 and ANY_NAME not in e.path]
_POOL_HANDS = 10
# What the first release wrote into saved matches. Any other setting may be absent from a stored
# file, so its default must be the old behaviour. Never add to this.
_FORMAT_1 = {
    "table": "players teams",
    "ranking": "top_trumps red_trumps black_trumps off_suit",
    "deal": "packets kiddie cut",
    "trump": "chosen_by",
    "robbing": "holder dealer penalty",
    "auction": "bids rounds dealer_hold all_pass name_trump",
    "draw": "who keep_at_least order",
    "play": "first_lead trump_in renege",
    "scoring": "trick best_trump_bonus back_to_zero",
    "match": "target must_bid_to_win checked ties hands",
}


class Origin(NamedTuple):
    depth: int  # The layer's place in the chain, oldest first; -1 for a default.
    spot: Spot
    bundled: bool


class AlreadyToldError(Exception):
    """A check needs a value whose fault has already been reported."""


def path_of(key: Key) -> KeyPath:
    return tuple(key.split(".")) if isinstance(key, str) else key


class Merged:
    """A game's settings, as its layers give them between them.

    Tables merge key by key, and anything else replaces. Labels are not inherited.
    A bound on a condition replaces the earlier one at that end, and "any" takes one away.
    """

    def __init__(self, layers: Sequence[Layer], report: Report) -> None:
        self.layers = layers
        self.report = report
        self.tree: dict[str, Any] = {}
        self.origins: dict[KeyPath, Origin] = {}
        self.idle: set[KeyPath] = set()  # The settings warned of as having no effect.
        # Warnings that arise from bundled settings and defaults alone, each with its key.
        self.inherited_warnings: list[tuple[str, Finding]] = []
        self.spoiled = {path for layer in layers for path in layer.spoiled}

    def add(self, depth: int) -> None:
        tables = {k: v for k, v in self.layers[depth].tree.items() if isinstance(v, dict)}
        self._merge(self.tree, tables, (), depth)

    def _merge(self, into: dict[str, Any], new: dict[str, Any], above: KeyPath, depth: int) -> None:
        layer = self.layers[depth]
        if above[:1] == ("house_rules",) and len(above) == _CONDITION_DEPTH:
            for bound in new:
                self.drop((*above, SAME_END[bound]))
        for name, value in new.items():
            path = (*above, name)
            spot = layer.spots.get(path) or layer.spots[above]
            self.origins[path] = Origin(depth, spot, layer.bundled)
            is_condition = path[0] == "house_rules" and path[2:3] == ("when",)
            if isinstance(value, dict):
                if not isinstance(into.get(name), dict):
                    into[name] = {}
                self._merge(into[name], value, path, depth)
                if is_condition and len(path) == _CONDITION_DEPTH and not into[name]:
                    self.drop(path)
            elif is_condition and value == ANY:
                self.drop(path)
            else:
                into[name] = value

    def get(self, key: Key, default: Any = None) -> Any:
        value: Any = self.tree
        for name in path_of(key):
            if not isinstance(value, dict) or name not in value:
                return default
            value = value[name]
        return value

    def __getitem__(self, key: Key) -> Any:
        """A value for a check, or None if it does not apply. See `rely_on` for one with a fault."""
        self.rely_on(key)
        return self.get(key)

    def rely_on(self, key: Key) -> None:
        """Give up the running check if this setting has a fault already told."""
        path = path_of(key)
        if any(path[: len(bad)] == bad[: len(path)] for bad in self.spoiled):
            raise AlreadyToldError

    def __setitem__(self, key: Key, value: object) -> None:
        *above, name = path_of(key)
        table = self.tree
        for each in above:
            table = table.setdefault(each, {})
        table[name] = deepcopy(value)

    def drop(self, key: Key) -> None:
        *above, name = path = path_of(key)
        self.get(tuple(above), {}).pop(name, None)
        for each in [each for each in self.origins if each[: len(path)] == path]:
            del self.origins[each]

    def paths(self, entry: Entry) -> Iterator[KeyPath]:
        """Where a setting is present: once at most, or once for each name that has it."""
        if ANY_NAME not in entry.path:
            candidates = [entry.path]
        else:
            at = entry.path.index(ANY_NAME)
            names = list(self.get(entry.path[:at], ()))
            candidates = [(*entry.path[:at], name, *entry.path[at + 1 :]) for name in names]
        return (path for path in candidates if self.get(path) is not None)

    def barred_by(self, entry: Entry) -> Scope | None:
        """The scope that keeps this setting from applying, if any does."""
        for scope in entry.setting.scopes if entry.setting else ():
            cause = SETTINGS[scope.key]
            value = cause.lapsed if self.barred_by(cause) else self.get(scope.key, cause.default)
            if (value == scope.value) != scope.wanted:
                return scope
        return None

    def spelt(self, table: str, name: str) -> str:
        """A house rule's or a custom's name, as the first file to give it has it."""
        names = (layer.spellings.get((table, name)) for layer in self.layers)
        return next(filter(None, names), name)

    def origin(self, key: Key) -> Origin:
        return self.origins.get(path_of(key), Origin(-1, Spot(_DEFAULT, _DEFAULT), True))

    def is_own(self, key: Key, *causes: Key) -> bool:
        """Whether a user wrote this setting in the same layer as its `causes`, or a later one."""
        origin = self.origin(key)
        return not origin.bundled and all(origin.depth >= self.origin(c).depth for c in causes)

    def is_chosen(self, key: Key, *causes: Key) -> bool:
        """Whether a user chose this setting, in whichever file.

        The file that stands alone has to give every setting, so one there counts only if `is_own`.
        """
        origin = self.origin(key)
        return not origin.bundled and (origin.depth > 0 or self.is_own(key, *causes))

    def error(self, keys: Sequence[Key], finding: Finding, word: str = "") -> None:
        """Report settings that contradict each other, at whichever was written last."""
        path = self._latest(keys)
        place = self.origin(path).spot.value.narrowed(word)
        self.report.error(place, ".".join(path), finding)
        self.spoiled.add(path_of(keys[0]))

    def warn(self, keys: Sequence[Key], finding: Finding, *, idle: bool = False) -> None:
        path = self._latest(keys)
        if idle:
            self.idle.add(path)
        is_own_count = path == ("table", "players") and self.layers[-1].is_own_count
        if is_own_count or not self.origin(path).bundled:
            self.report.warn(self.origin(path).spot.key, ".".join(path), finding)
        else:
            self.inherited_warnings.append((".".join(path), finding))

    def warn_idle(self, key: Key, cause: str, **facts: str) -> None:
        """Warn that `cause` leaves a setting with no effect, if a user chose that setting."""
        if self.is_chosen(key, cause):
            finding = Finding("no-effect", key=".".join(path_of(key)), cause=cause, **facts)
            self.warn([key], finding, idle=True)

    def _latest(self, keys: Sequence[Key]) -> KeyPath:
        return path_of(max(keys, key=lambda key: (not (it := self.origin(key)).bundled, it.depth)))


def merge(layers: Sequence[Layer], report: Report) -> Merged:
    """Merge the layers, leaving exactly the settings that apply."""
    merged = Merged(layers, report)
    merged.add(0)
    _demand_everything(merged)
    games = _kinds_of_game(layers)
    last = next(filter(None, reversed(games)), None)
    for depth, game in enumerate(games[1:], start=1):
        if game and game != merged.get("trump.chosen_by"):
            _change_of_game(merged, last)
        merged.add(depth)
    if len(merged.get("house_rules", ())) > MAX_HOUSE_RULES:
        place = merged.origin("house_rules").spot.key
        report.refuse(too_many_rules(place), place)
        merged.drop("house_rules")
    _drop_disabled(merged, "house_rules")
    _drop_disabled(merged, "customs")
    _give_a_pool_its_hands(merged)
    _fill_defaults(merged)
    for step in (_lapse_settings, _lapse_values, _lapse_contracts, _lapse_cards):
        with suppress(AlreadyToldError):
            step(merged)
    return merged


def _kinds_of_game(layers: Sequence[Layer]) -> list[str | None]:
    return [layer.tree.get("trump", {}).get("chosen_by") for layer in layers]


def _demand_everything(merged: Merged) -> None:
    """Report the settings of the first release that a file which stands alone has left out."""
    first = [entry for entry in FIXED if entry.path[1] in _FORMAT_1.get(entry.path[0], "").split()]
    needed = [entry.path for entry in first if not merged.barred_by(entry)]
    needed += [
        ("ranking", "off_suit", c) for c in ("red", "black") if merged.get("ranking.off_suit")
    ]
    missing = []
    for path in needed:
        with suppress(AlreadyToldError):
            merged.rely_on("trump.chosen_by")
            if merged[path] is None:
                missing.append(path)
    if missing:
        layer = merged.layers[0]
        place = (
            layer.spots["extends",].value if ("extends",) in layer.spots else Place(layer.source)
        )
        keys = [".".join(path) for path in missing]
        merged.report.error(place, keys[0], Finding("missing-settings", keys=keys))
        merged.spoiled.update(missing)


def _change_of_game(merged: Merged, last: str | None) -> None:
    """Forget what was peculiar to the kind of game being left.

    What cannot apply to the `last` kind of game stays for now, to lapse with its warning.
    """
    for entry in FIXED:
        scopes = entry.setting.scopes if entry.setting else ()
        if any(s.key == "trump.chosen_by" and (s.value == last) == s.wanted for s in scopes):
            merged.drop(entry.path)
    if last != "turn-up":
        merged.drop("auction")
    if merged.get("table.teams") == "called":
        merged["table.teams"] = "none"


def _drop_disabled(merged: Merged, table: str) -> None:
    named = merged.get(table, {})
    for name, each in list(named.items()):
        if each.pop("enabled", True):
            continue
        path = (table, name)
        off = merged.origin((*path, "enabled")).depth
        if any(merged.origin((*path, part)).depth > off for part in each):
            merged.warn([path], Finding("turned-off-above", table=table, name=merged.spelt(*path)))
        if not each and not any(bad[:2] == path for bad in merged.spoiled):
            near = closest(name, [other for other in named if set(named[other]) - {"enabled"}])
            merged.warn([path], Finding("nothing-to-turn-off", table=table, name=name, meant=near))
        merged.drop(path)


def _give_a_pool_its_hands(merged: Merged) -> None:
    game = "scoring.played_for"
    is_pool = merged.get(game) == "pool" and not merged.barred_by(SETTINGS[game])
    if is_pool and not merged.get("match.hands"):
        if merged.is_chosen("match.hands", game):
            merged.warn(["match.hands"], Finding("pool-needs-hands", hands=_POOL_HANDS))
        merged["match.hands"] = _POOL_HANDS
        merged.origins["match", "hands"] = merged.origin(game)


def _fill_defaults(merged: Merged) -> None:
    """Give settings that have just come to apply their defaults, cut to fit this game."""
    new = [e for e in FIXED if merged.get(e.path) is None and not merged.barred_by(e)]
    for entry in new:
        merged[entry.path] = entry.default
    if SETTINGS["deal.kiddie"] in new:
        spare = deck_size(merged) - merged.get("table.players") * cards_each(merged)
        merged["deal.kiddie"] = min(merged.get("deal.kiddie"), spare)
    if merged.get("auction.bids") is not None and "turn-up" in _kinds_of_game(merged.layers):
        for name, terms in DEFAULT_CONTRACTS.items():
            path = ("auction", "contracts", name)
            merged[path] = terms | merged.get(path, {})
    if SETTINGS["auction.bids"] in new:
        merged["auction.bids"] = _makeable_default_bids(merged)


def _makeable_default_bids(merged: Merged) -> list[int | str]:
    most = TRICKS * merged.get("scoring.trick") + merged.get("scoring.best_trump_bonus")
    return [
        bid
        for bid in merged.get("auction.bids")
        if (bid if isinstance(bid, int) else DEFAULT_CONTRACTS[fold(bid)]["needs"]) <= most
    ] or [most]


def cards_each(merged: Merged) -> int:
    return HAND_SIZE + int(merged.get("deal.reserve", 0))


def deck_size(merged: Merged) -> int:
    return 52 + ("Joker" in merged.get("ranking.top_trumps").split())


def _lapse_settings(merged: Merged) -> None:
    for entry in SETTINGS.values():
        if entry.setting is None or (scope := merged.barred_by(entry)) is None:
            continue
        merged.rely_on(scope.key)
        for path in merged.paths(entry):
            if merged.get(path) != entry.lapsed:
                merged.warn_idle(path, scope.key, reason="out-of-scope", applies=scope.words)
            # A rule lapses whole with any of its conditions, or with the last of its effects.
            if path[0] == "house_rules" and (path[2] == "when" or len(merged.get(path[:3])) == 1):
                merged.drop(path[:2])
            else:
                merged.drop(path)
    if merged["trump.chosen_by"] == "turn-up":
        merged.drop("auction")


def _lapse_values(merged: Merged) -> None:
    game = "trump.chosen_by"
    if merged[game] == "turn-up" and "bidder" in (ties := merged["match.ties"] or ()):
        if merged.is_chosen("match.ties", game):
            merged.warn(["match.ties"], Finding("tie-without-bidder"))
        merged["match.ties"] = [tie for tie in ties if tie != "bidder"]
    inherited = merged.origin("match.checked").depth < merged.origin(game).depth
    if merged[game] == "auction" and merged["match.checked"] and inherited:
        merged["match.checked"] = "after-hand"


def _lapse_contracts(merged: Merged) -> None:
    bids = [
        fold(str(bid)) for bid in (*(merged["auction.bids"] or ()), merged["auction.stuck_bid"])
    ]
    for name in list(merged.get("auction.contracts", ())):
        path = ("auction", "contracts", name)
        if name not in bids:
            if merged.is_chosen(path, "auction.bids"):
                merged.warn([path], Finding("unused-contract", name=name), idle=True)
            merged.drop(path)


def _lapse_cards(merged: Merged) -> None:
    """Inherited reneging and trumping-in cards lapse when they stop being trumps."""
    top = merged["ranking.top_trumps"].split()
    for key in ("play.renege", "play.trump_in"):
        cards = cards_listed(merged[key] or "none")
        if not cards or merged.is_own(key, "ranking.top_trumps"):
            continue
        merged[key] = " ".join(card for card in cards if card in RANKS or card in top) or "none"
