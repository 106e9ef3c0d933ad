"""Checks on the bids and their terms."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

from ...findings import Finding
from ...terms import TRICKS
from ...words import closest, fold
from ..merging import AlreadyToldError, Key, Merged
from ..reading.source import KeyPath

BIDS, STUCK_BID = "auction.bids", "auction.stuck_bid"


def contract_path(bid: int | str) -> KeyPath:
    """Where a bid's terms are."""
    return ("auction", "contracts", fold(str(bid)))


def terms_of(merged: Merged, bid: int | str) -> dict[str, Any]:
    return merged[contract_path(bid)] or {}


def check_bids(merged: Merged) -> None:
    if merged[BIDS] is None:
        return
    # A bid keeps the spelling of the file that introduced it.
    spellings = {
        fold(str(bid)): bid
        for layer in reversed(merged.layers)
        for bid in layer.tree.get("auction", {}).get("bids", ())
    }
    merged[BIDS] = [spellings.get(fold(str(bid)), bid) for bid in merged[BIDS]]
    if stuck := merged[STUCK_BID]:
        merged[STUCK_BID] = spellings.get(fold(str(stuck)), stuck)
    for lower, higher in pairwise(bid for bid in merged[BIDS] if isinstance(bid, int)):
        if lower > higher:
            merged.error([BIDS], Finding("bids-out-of-order", bid=higher, after=lower), str(higher))
            return


def check_hold_from(merged: Merged) -> None:
    key = "auction.hold_from"
    if not (lowest := merged[key]):
        return
    bids = {fold(str(bid)): bid for bid in merged[BIDS]}
    if fold(str(lowest)) not in bids:
        merged.error([key, BIDS], Finding("hold-from-unknown-bid", bid=lowest, bids=merged[BIDS]))
        return
    merged[key] = bids[fold(str(lowest))]
    if merged[key] == merged[BIDS][0]:
        merged.warn_idle(key, BIDS, reason="lowest-bid")


def all_bids(merged: Merged) -> list[int | str]:
    """The bids, and then a stuck dealer's if it is not one of them."""
    return [*dict.fromkeys([*(merged[BIDS] or ()), *filter(None, [merged[STUCK_BID]])])]


def respell_bid(merged: Merged, path: KeyPath, bids: list[int | str], name: int | str) -> None:
    """Give each bid that the house rule or contract `name` mentions here its spelling in `bids`."""
    spellings = {fold(str(bid)): bid for bid in bids}

    def respelt(wanted: int | str) -> int | str:
        if fold(str(wanted)) in spellings:
            return spellings[fold(str(wanted))]
        near = closest(wanted, map(str, bids)) if isinstance(wanted, str) else None
        if path[0] == "house_rules":
            finding = Finding(
                "rule-names-unknown-bid", name=name, bid=wanted, bids=bids, meant=near
            )
        else:
            finding = Finding("only-over-unknown-bid", name=name, bid=wanted, bids=bids, meant=near)
        word = str(wanted) if isinstance(merged[path], list) else ""
        merged.error([path, BIDS], finding, word)
        raise AlreadyToldError

    written = merged[path]
    merged[path] = [*map(respelt, written)] if isinstance(written, list) else respelt(written)


def check_contracts(merged: Merged) -> None:
    merged.rely_on("trump.chosen_by")
    if not (bids := all_bids(merged)):
        return
    rules = merged.get("house_rules", {}).values()
    bonuses = [rule.get("then", {}).get("best_trump_bonus", 0) for rule in rules]
    most = TRICKS * merged["scoring.trick"] + max([merged["scoring.best_trump_bonus"], *bonuses])
    too_high: dict[int | str, Key] = {}
    for place, bid in enumerate(bids):
        with suppress(AlreadyToldError):
            _check_terms(merged, bid, place)
            path, terms = contract_path(bid), terms_of(merged, bid)
            needs = terms.get("needs", bid)
            if needs != "all-tricks" and needs > most:
                too_high[bid] = (*path, "needs") if "needs" in terms else _home(merged, bid)
    if too_high:
        blamed = [*too_high.values(), BIDS, "scoring.trick", "scoring.best_trump_bonus"]
        first = next(iter(too_high))
        has_own_terms = all(
            not isinstance(key, str) and merged.is_own(key, *blamed) for key in too_high.values()
        )
        listed_in = None if has_own_terms else _home(merged, first)
        finding = Finding("bid-too-high", bids=[*too_high], most=most, listed_in=listed_in)
        merged.error(blamed, finding, str(first))


def _home(merged: Merged, bid: int | str) -> str:
    """The setting that names this bid."""
    return BIDS if bid in merged[BIDS] else STUCK_BID


def check_blind_bids(merged: Merged) -> None:
    def is_blind(bid: int | str) -> bool:
        return bool(merged[*contract_path(bid), "blind"])

    def blamed(bid: int | str, key: str) -> list[Key]:
        return [(*contract_path(bid), "blind"), key]

    if (stuck := merged[STUCK_BID]) and is_blind(stuck):
        merged.error(blamed(stuck, STUCK_BID), Finding("stuck-bid-blind", bid=stuck))
    merged.rely_on("auction.contracts")
    opening = [bid for bid in merged[BIDS] or () if not terms_of(merged, bid).get("only_over")]
    if opening and all(map(is_blind, opening)):
        merged.error(blamed(opening[0], BIDS), Finding("all-bids-blind"))


def _bids_with_terms(merged: Merged) -> list[str]:
    """The bids to which any layer gives terms, spelt as in a list of bids where possible."""
    auctions = [layer.tree.get("auction", {}) for layer in merged.layers]
    spelt = {fold(str(bid)): str(bid) for each in auctions for bid in each.get("bids", ())}
    return [spelt.get(name, name) for each in auctions for name in each.get("contracts", ())]


def _check_terms(merged: Merged, bid: int | str, place: int) -> None:
    path, terms = contract_path(bid), terms_of(merged, bid)
    if isinstance(bid, str):
        lacks = "needs" if "needs" not in terms else ""
        if terms.get("needs") == "all-tricks" and "if_set" not in terms:
            lacks = "if_set"
        if lacks:
            near = None if terms else closest(bid, _bids_with_terms(merged))
            finding = Finding("bid-without-terms", bid=bid, term=lacks, meant=near)
            merged.error([path, _home(merged, bid)], finding, bid)
            raise AlreadyToldError
    if terms.get("only_over", False) is not False:
        over = (*path, "only_over")
        respell_bid(merged, over, merged[BIDS], bid)
        if merged[BIDS].index(merged[over]) >= place:
            merged.error([over, BIDS], Finding("only-over-higher-bid", name=bid, bid=merged[over]))
