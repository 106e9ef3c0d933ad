"""Readings about bids: which there are, and the terms of one of them."""

from collections.abc import Iterator
from typing import Any

from ...config.lookup.ranking import Credit, merged
from ...config.lookup.recipes import most_points, opening_at, with_bid
from ...config.lookup.sentence import Sentence, terms_of
from ...config.reading.source import KeyPath
from ...config.schema.search import credit_for, prose
from ..draft import Draft
from ..edits import BIDS
from .readings import Reading, earned, found_in, loosely, put_together

_KEY = ".".join(BIDS)
_TERMS = ("needs", "if_made", "if_set", "only_over", "draw", "blind")
_USUAL_WORDS = "bid bidder point make set score special take trick card"
_MOST = 20
_Bids = list[int | str]
_Table = dict[str, Any]
_Doubted = tuple[_Table, float]


def bid_readings(sentence: Sentence, draft: Draft) -> Iterator[Reading]:
    if not draft.rules.bidding:
        return
    game, about = draft.rules.settings, credit_for(sentence, _KEY)
    for bids, credit, doubt in _lists(sentence, game):
        is_about_bids = any(sentence.terms[at] in terms_of("bid open") for at in credit | about)
        yield Reading(
            {BIDS: bids}, merged(about, credit), doubt + (0 if is_about_bids else 4), _KEY
        )
    usual_words = loosely(sentence, terms_of(_USUAL_WORDS))
    for parts in put_together(sentence, "bid")[:_MOST]:
        for changes, doubt in _special(parts.given, game):
            yield Reading(changes, merged(parts.credit, usual_words), parts.doubt + doubt)


def _lists(sentence: Sentence, game: _Table) -> Iterator[tuple[_Bids, Credit, float]]:
    had: _Bids = game["auction"]["bids"]
    typed = {at: n for at, n in sentence.numbers.items() if 0 < n <= most_points(game)}
    typed = {at: n for at, n in typed.items() if not {at - 1, at - 2} & {*sentence.denials}}
    if len({*typed.values()}) > 2 or (len(typed) == 2 and sentence.matches("only/just")):
        credit, plain = earned(sentence, typed), sorted({*typed.values()})
        named = [bid for bid in had if isinstance(bid, str)]
        yield [*plain], merged(credit, found_in(sentence, "no * #")), -1
        yield [*plain, *named], merged(credit, found_in(sentence, *map(prose, named))), -0.7
    for parts in put_together(sentence, "bids")[:_MOST]:
        bids, given = had, parts.given
        if any(it % game["scoring"]["trick"] for it in given.values()):
            continue  # Such a number is a count of something else.
        if "lowest" in given:
            bids = opening_at(given["lowest"], game)
        if "highest" in given:
            bids = [bid for bid in bids if isinstance(bid, int) and bid <= given["highest"]]
        if "also" in given:
            is_lower = isinstance(bids[0] if bids else "", int) and given["also"] not in bids
            bids = with_bid(given["also"], {}, bids, game) if is_lower else bids
        yield without(given.get("without", 0), bids, game), parts.credit, parts.doubt - 0.5


def without(bid: int | str, bids: _Bids, game: _Table) -> _Bids:
    """The bids, less one and any that could only be made over it."""
    terms = game["auction"].get("contracts", {})
    for other in [it for it in bids if terms.get(str(it), {}).get("only_over") == bid and bid]:
        bids = without(other, bids, game)
    return [it for it in bids if it != bid]


def _special(given: _Table, game: _Table) -> Iterator[tuple[dict[KeyPath, Any], float]]:
    """New terms for a bid that the game has, or a new bid."""
    bids, known = game["auction"]["bids"], game["auction"].get("contracts", {})
    if given.get("if_made") == "bid" and "bid" not in given:
        plain = [it for it in bids if isinstance(it, int) and it < most_points(game)]
        yield {("auction", "contracts", str(it), "if_made"): it for it in plain}, -2
    number = given.get("bid", most_points(game))
    name = f"{number} for {given['worth']}" if "worth" in given else number
    name = "slam" if given.get("slam") else name
    if given.get("blind") and name == number:
        blind = [bid for bid, terms in known.items() if terms.get("blind")]
        name = blind[0] if blind and "bid" not in given else f"blind {number}"
    elif given.get("draw") is False and "bid" in given and name == number:
        name = f"{number} no draw"
    if name == number and ("bid" not in given or number not in bids):
        return
    terms = _terms(given, number, known.get(str(name), {}))
    if name in bids:
        options = [(terms, 0.0 if "if_set" in terms or "if_made" in terms else 0.3)]
        options = options if terms or name != number else []
    else:
        options = [*_new_terms(given, terms, number, game)]
    for each, doubt in options:
        placed = with_bid(name, each, bids, game)
        yield _written(name, each) | ({BIDS: placed} if placed != bids or not each else {}), doubt
    if given.get("draw") is False and number in bids and "bid" in given:
        yield _written(number, terms), 0.2


def _written(bid: int | str, terms: _Table) -> dict[KeyPath, Any]:
    return {("auction", "contracts", str(bid), term): it for term, it in terms.items()}


def _terms(given: _Table, number: int, old: _Table) -> _Table:
    """The terms of a bid that the sentence gives."""
    worth = given.get("worth", number)
    sums = {"double": 2 * worth, "bid": number}
    terms = {name: sums.get(given[name], given[name]) for name in _TERMS if name in given}
    if given.get("both_ways") and (stake := terms.get("if_made", terms.get("if_set"))):
        terms |= {"if_made": stake, "if_set": stake}
    is_idle = terms.get("if_made") == number and given.get("if_made") != "bid" and not old
    return {} if is_idle and len(terms) == 1 else terms


def _new_terms(given: _Table, terms: _Table, number: int, game: _Table) -> Iterator[_Doubted]:
    """A new bid's whole terms, with each likely answer to what the sentence leaves out."""
    needs = "all-tricks" if given.get("slam") else min(number, most_points(game))
    made = terms.get("if_made", given.get("worth", 2 * number))
    bids = game["auction"]["bids"]
    over = [it for it in bids if str(it).endswith(f"for {number}")]
    usual = {"needs": needs, "if_made": made} | ({"only_over": over[0]} if over else {})
    doubt = 0.0 if "if_made" in terms or "worth" in given else 0.5
    costs = [number, made] if given.get("draw") is False else [made, number]
    if "worth" in given and number in bids and not (over or given.get("blind")):
        yield usual | {"if_set": made, "only_over": number} | terms, doubt
        doubt += 0.1
    for place, cost in enumerate(costs):
        yield usual | {"if_set": cost} | terms, doubt + 0.3 * place
