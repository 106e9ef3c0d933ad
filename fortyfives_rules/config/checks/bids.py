"""Checks on the bids and their terms."""

from contextlib import suppress
from itertools import pairwise

from ...terms import TRICKS
from ...words import closest, fold, listed, quoted
from ..merging.merged import AlreadyToldError, Key, Merged
from ..reading.source import KeyPath

BIDS = "auction.bids"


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
    for lower, higher in pairwise(bid for bid in merged[BIDS] if isinstance(bid, int)):
        if lower > higher:
            problem = f"{BIDS} has {higher} after {lower}"
            merged.error([BIDS], problem, "put the bids in order, lowest first", str(higher))
            return


def respell_bid(merged: Merged, path: KeyPath, subject: str, fix: str) -> int:
    """Give a mention of a bid the spelling it has in the bids, and return its place there."""
    bids, wanted = merged[BIDS], merged[path]
    names = [fold(str(bid)) for bid in bids]
    if fold(str(wanted)) not in names:
        near = closest(wanted, map(str, bids)) if isinstance(wanted, str) else None
        problem = f"{subject} {quoted(wanted)}, which is not one of the bids ({listed(bids)})"
        merged.error([path, BIDS], problem, f'did you mean "{near}"?' if near else fix)
        raise AlreadyToldError
    place = names.index(fold(str(wanted)))
    merged[path] = bids[place]
    return place


def check_contracts(merged: Merged) -> None:
    merged.rely_on("trump.chosen_by")
    bids = merged[BIDS] or []
    rules = merged.get("house_rules", {}).values()
    bonuses = [rule.get("then", {}).get("best_trump_bonus", 0) for rule in rules]
    most = TRICKS * merged["scoring.trick"] + max([merged["scoring.best_trump_bonus"], *bonuses])
    too_high: dict[int | str, Key] = {}
    for place, bid in enumerate(bids):
        path = ("auction", "contracts", fold(str(bid)))
        with suppress(AlreadyToldError):
            terms = merged[path] or {}
            _check_terms(merged, path, bid, place)
            needs = terms.get("needs", bid)
            if needs != "all-tricks" and needs > most:
                too_high[bid] = (*path, "needs") if "needs" in terms else BIDS
    if too_high:
        bids = listed(too_high, "or")
        problem = f"no hand can make a bid of {bids}: a hand holds at most {most} points"
        blamed = [*too_high.values(), BIDS, "scoring.trick", "scoring.best_trump_bonus"]
        fix = f"take it out of {BIDS}, or change the scoring"
        if all(key != BIDS and merged.is_own(key, *blamed) for key in too_high.values()):
            fix = f'write needs = {most} or less, or "all-tricks"'
        merged.error(blamed, problem, fix, str(next(iter(too_high))))


def _bids_with_terms(merged: Merged) -> list[str]:
    """Each as some file's bids spell it, if any does."""
    auctions = [layer.tree.get("auction", {}) for layer in merged.layers]
    spelt = {fold(str(bid)): str(bid) for each in auctions for bid in each.get("bids", ())}
    return [spelt.get(name, name) for each in auctions for name in each.get("contracts", ())]


def _check_terms(merged: Merged, path: KeyPath, bid: int | str, place: int) -> None:
    terms, heading = merged[path] or {}, f'[auction.contracts."{bid}"]'
    if isinstance(bid, str):
        lacks = "needs" if "needs" not in terms else ""
        if terms.get("needs") == "all-tricks" and "if_set" not in terms:
            lacks = "if_set"
        if lacks:
            near = None if terms else closest(bid, _bids_with_terms(merged))
            fix = f'did you mean "{near}"?' if near else f"add {lacks} under {heading}"
            what = "what it needs" if lacks == "needs" else "what failing costs"
            merged.error([path, BIDS], f'the bid "{bid}" does not say {what}', fix, bid)
            raise AlreadyToldError
    if terms.get("only_over", False) is not False:
        over = (*path, "only_over")
        subject = f"{bid} may be bid only over"
        fix = f'add that to {BIDS}, or take "{bid}" out of them'
        if respell_bid(merged, over, subject, fix) >= place:
            problem = f"{subject} {merged[over]}, which is not a lower bid"
            merged.error([over, BIDS], problem, "name a bid that comes before it")
