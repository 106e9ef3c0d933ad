"""The edits that write, rewrite and take out a house rule, a custom or a special bid."""

from typing import Any

from ..config.lookup.recipes import free_name, with_bid
from ..config.reading.source import KeyPath
from ..config.schema.kinds import SAME_END, BidName
from ..config.schema.written_values import ANY, BadValueError
from ..errors import UnreadableError
from ..words import fold, printable, quoted
from .draft import Draft, leaves, nested, under, value_at
from .edits import ENABLED, Edit, Item, only_with

Parts = dict[KeyPath, Any]  # By their paths within the rule.
BIDS = ("auction", "bids")


def is_a_bid(item: Item) -> bool:
    return item.entry.path[0] == BIDS[0]


def inherited_parts(draft: Draft, item: Item) -> Parts:
    """What the rule has before the draft says anything of it, for this many players."""
    parts = dict(leaves(value_at(draft.inherited, item.in_game) or {}))
    return _laid_over(parts, under(item.in_game, draft.own)) if item.players else parts


def is_nothing_without_its_terms(draft: Draft, item: Item) -> bool:
    return is_a_bid(item) and not item.name.isdecimal() and not inherited_parts(draft, item)


def as_written(draft: Draft, item: Item) -> dict[str, Any]:
    """The whole rule, even if it is turned off or does not apply."""
    return nested(_laid_over(inherited_parts(draft, item), under(item.path, draft.own)))


def _laid_over(old: Parts, new: Parts) -> Parts:
    replaced = [*new, *((*path[:-1], SAME_END[path[-1]]) for path in new if path[-1] in SAME_END)]

    def is_replaced(path: KeyPath) -> bool:
        return any(path[: len(each)] == each[: len(path)] for each in replaced)

    kept = {path: value for path, value in old.items() if not is_replaced(path)}
    return kept | {path: it for path, it in new.items() if (path[0], it) != ("when", ANY)}


def names_beside(draft: Draft, item: Item) -> list[str]:
    """The names of every rule of this kind that the game has, or has turned off."""
    table = item.entry.path[:-1]
    spelt = [*(value_at(draft.table_for(item.players), table) or ())]
    for each in {table, only_with(item.players, table)}:
        spelt += [path[0] for path in under(each, draft.own)]
    return [*dict.fromkeys(map(fold, spelt))]


def rule_written(draft: Draft, item: Item, name: str, rule: dict[str, Any]) -> Edit:
    """Write a house rule or a custom. The item's own name is empty if it is new."""
    name, parts, old = fold(printable(name)), dict(leaves(rule)), inherited_parts(draft, item)
    taken = {*names_beside(draft, item), *(value_at(draft.inherited, item.path[:1]) or ())}
    if name != item.name and name in taken:
        raise UnreadableError(f"there is already one called {quoted(name)}; choose another name")
    if parts.get(ENABLED) == old.get(ENABLED, True):
        del parts[ENABLED]
    # A file can add to the rule that it inherits, but can take nothing away from it.
    if name and name == item.name and set(old) - {ENABLED} <= set(parts):
        changes = {(*item.path, *path): it for path, it in parts.items() if old.get(path) != it}
    else:
        new = item._replace(name=free_name(name or "ours", taken))
        changes = {(*item.path, *ENABLED): False} if old else {}
        changes |= {(*new.path, *path): value for path, value in parts.items()}
    return Edit(nested(changes), [item.path])


def bid_written(draft: Draft, item: Item, name: str, terms: dict[str, Any]) -> Edit:
    if not name.strip():
        raise UnreadableError("give the bid a name, or a number")
    try:
        bid = BidName().tidy(name)
    except BadValueError as mistake:
        raise UnreadableError(mistake.finding.but(key="a bid's name").problem()) from None
    assert isinstance(bid, int | str)
    item, game = item._replace(name=fold(str(bid))), draft.table_for(item.players)
    if (bids := value_at(game, BIDS)) is None:
        raise UnreadableError("this game has no bidding")
    old = inherited_parts(draft, item)
    changes = {(*item.path, term): it for term, it in terms.items() if old.get((term,)) != it}
    is_stuck_bid = fold(str(game["auction"].get("stuck_bid"))) == item.name
    if not is_stuck_bid and (more := with_bid(bid, terms, bids, game)) != bids:
        changes[only_with(item.players, BIDS)] = more
    return Edit(nested(changes), [item.path])


def taking_out(draft: Draft, item: Item) -> Edit:
    if not is_a_bid(item):
        off = {(*item.path, *ENABLED): False} if inherited_parts(draft, item) else {}
        return Edit(nested(off), [item.path])
    bids = value_at(draft.table_for(item.players), BIDS) or []
    rest = [bid for bid in bids if fold(str(bid)) != item.name]
    return Edit(nested({only_with(item.players, BIDS): rest} if rest != bids else {}), [item.path])
