"""Checks on the bids and their terms."""

from contextlib import suppress
from itertools import pairwise

from ...terms import TRICKS
from ...words import closest, fold, listed, quoted
from ..merging.merged import AlreadyToldError, Key, Merged
from ..reading.source import KeyPath

BIDS, STUCK_BID = "auction.bids", "auction.stuck_bid"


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
            problem = f"{BIDS} has {higher} after {lower}"
            merged.error([BIDS], problem, "put the bids in order, lowest first", str(higher))
            return


def all_bids(merged: Merged) -> list[int | str]:
    """The bids, and then a stuck dealer's if it is not one of them."""
    return [*dict.fromkeys([*(merged[BIDS] or ()), *filter(None, [merged[STUCK_BID]])])]


def respell_bid(
    merged: Merged, path: KeyPath, bids: list[int | str], subject: str, fix: str
) -> None:
    """Give each mention of a bid at this path the spelling it has in the bids."""
    spellings = {fold(str(bid)): bid for bid in bids}

    def respelt(wanted: int | str) -> int | str:
        if fold(str(wanted)) in spellings:
            return spellings[fold(str(wanted))]
        near = closest(wanted, map(str, bids)) if isinstance(wanted, str) else None
        problem = f"{subject} {quoted(wanted)}, which is not one of the bids ({listed(bids)})"
        word = str(wanted) if isinstance(merged[path], list) else ""
        merged.error([path, BIDS], problem, f'did you mean "{near}"?' if near else fix, word)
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
        path = ("auction", "contracts", fold(str(bid)))
        with suppress(AlreadyToldError):
            terms = merged[path] or {}
            _check_terms(merged, path, bid, place)
            needs = terms.get("needs", bid)
            if needs != "all-tricks" and needs > most:
                too_high[bid] = (*path, "needs") if "needs" in terms else _home(merged, bid)
    if too_high:
        named = listed(too_high, "or")
        problem = f"no hand can make a bid of {named}: a hand holds at most {most} points"
        blamed = [*too_high.values(), BIDS, "scoring.trick", "scoring.best_trump_bonus"]
        fix = f"take it out of {_home(merged, next(iter(too_high)))}, or change the scoring"
        if all(
            not isinstance(key, str) and merged.is_own(key, *blamed) for key in too_high.values()
        ):
            fix = f'write needs = {most} or less, or "all-tricks"'
        merged.error(blamed, problem, fix, str(next(iter(too_high))))


def _home(merged: Merged, bid: int | str) -> str:
    return BIDS if bid in merged[BIDS] else STUCK_BID


def check_blind_bids(merged: Merged) -> None:
    def is_blind(bid: int | str) -> bool:
        return bool(merged["auction", "contracts", fold(str(bid)), "blind"])

    def blamed(bid: int | str, key: str) -> list[Key]:
        return [("auction", "contracts", fold(str(bid)), "blind"), key]

    if (stuck := merged[STUCK_BID]) and is_blind(stuck):
        problem = f'a stuck dealer\'s bid cannot be blind, as "{stuck}" is'
        merged.error(blamed(stuck, STUCK_BID), problem, "name another bid")
    terms = merged["auction.contracts"] or {}
    opening = [b for b in merged[BIDS] or () if not terms.get(fold(str(b)), {}).get("only_over")]
    if opening and all(map(is_blind, opening)):
        problem = "every opening bid is blind, so a player who has looked could never open"
        merged.error(blamed(opening[0], BIDS), problem, "add a bid that is not blind")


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
            merged.error(
                [path, _home(merged, bid)], f'the bid "{bid}" does not say {what}', fix, bid
            )
            raise AlreadyToldError
    if terms.get("only_over", False) is not False:
        over = (*path, "only_over")
        subject = f"{bid} may be bid only over"
        fix = f'add that to {BIDS}, or take "{bid}" out of them'
        respell_bid(merged, over, merged[BIDS], subject, fix)
        if merged[BIDS].index(merged[over]) >= place:
            problem = f"{subject} {merged[over]}, which is not a lower bid"
            merged.error([over, BIDS], problem, "name a bid that comes before it")
