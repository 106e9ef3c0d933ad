"""Several nights taken together: who is who across them, and whether two files are one night."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations

from .event import Event, TableResult
from .names import identity, match_key, members, plain_words

_NEARLY = 0.8  # The share of their letters that two spellings have in common.
_TOO_MANY_FOR_CHANCE = 4  # Different scores, each at the same table of the same round.


class Season:
    """The entrants of several nights. Each goes by their spelling on the first that lists them."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        everyone = {each.name for event in events for each in event.entrants}
        keys = {name: match_key(name) for name in everyone}
        # Sean and Seán are two people if they ever came on the same night.
        shared = {
            key
            for event in events
            for key, times in Counter(keys[each.name] for each in event.entrants).items()
            if times > 1
        }
        usual: dict[tuple[str, str], str] = {}
        self.who: dict[str, str] = {}  # By each spelling.
        self.nights: dict[str, set[int]] = defaultdict(set)
        self.has_left: dict[str, bool] = {}  # On the last night that lists them.
        for night, event in enumerate(events):
            for entrant in event.entrants:
                key = keys[entrant.name]
                exactly = identity(entrant.name) if key in shared else ""
                who = self.who[entrant.name] = usual.setdefault((key, exactly), entrant.name)
                self.nights[who].add(night)
                self.has_left[who] = entrant.has_left

    def respellings(self) -> list[list[str]]:
        """The spellings that were counted as one entrant, where more than letter case differs."""
        spellings: dict[str, dict[str, str]] = defaultdict(dict)
        for name, who in self.who.items():
            spellings[who].setdefault(identity(name), name)
        return [[*each.values()] for each in spellings.values() if len(each) > 1]

    def near_misses(self) -> list[tuple[str, str]]:
        """Names that are counted apart, but are alike and never came on the same night."""
        irregular = [who for who, nights in self.nights.items() if len(nights) < len(self.events)]
        return [
            (one.name, other.name)
            for one, other in combinations(map(_Spelling, irregular), 2)
            if self.nights[one.name].isdisjoint(self.nights[other.name]) and one.is_like(other)
        ]

    def groups(self) -> dict[str, int]:
        """Each entrant's group, from 1. Nights that have an entrant in common are one group."""
        linked = list(range(len(self.events)))
        for nights in self.nights.values():
            joined = {linked[night] for night in nights}
            linked = [min(joined) if group in joined else group for group in linked]
        return {who: linked[min(nights)] + 1 for who, nights in self.nights.items()}


class _Spelling:
    def __init__(self, name: str) -> None:
        self.name = name
        self._people = {" ".join(plain_words(each)) for each in members(name)}
        self._words = {word for each in self._people for word in each.split()}
        self._text = match_key(name)
        self._letters = {f"{it}{self._text.count(it, 0, at)}" for at, it in enumerate(self._text)}
        self._numbers = sorted(re.findall(r"\d+", self._text))

    def is_like(self, other: "_Spelling") -> bool:
        if self._words <= other._words or other._words <= self._words:
            return True
        # Team 1 is not Team 2, nor Team A Team B.
        if self._numbers != other._numbers or max(map(len, self._words ^ other._words)) == 1:
            return False
        if any(" " in person for person in self._people & other._people):
            return True
        common = len(self._letters & other._letters)  # A bound that spares most comparisons.
        if 2 * common < _NEARLY * (len(self._text) + len(other._text)):
            return False
        is_jumbled = self._letters == other._letters
        return is_jumbled or SequenceMatcher(None, self._text, other._text).ratio() >= _NEARLY


def copies(events: Sequence[Event]) -> Iterator[tuple[int, int]]:
    """The places of any two that are one night, though one was copied early or corrected since."""
    for one, other in combinations(range(len(events)), 2):
        if _are_one_night(events[one], events[other]):
            yield one, other


def _are_one_night(one: Event, other: Event) -> bool:
    if (one.id, one.seed, one.format) != (other.id, other.seed, other.format):
        return False
    ours, theirs = results_of(one), results_of(other)
    shared = ours.keys() & theirs.keys()
    alike = [ours[game] for game in shared if ours[game] == theirs[game]]
    # A night that is copied to be played again keeps its id, and has results of its own.
    if len(shared) - len(alike) > max(1, 3 * len(alike)):
        return False
    if one.id is not None:
        return True
    # With no id to go by, one seed may have been given to every night of a season.
    lists = [{match_key(each.name) for each in event.entrants} for event in (one, other)]
    if 2 * len(lists[0] & lists[1]) < min(map(len, lists)):
        return False
    return one.title == other.title or len(set(alike)) >= _TOO_MANY_FOR_CHANCE


def results_of(event: Event) -> dict[tuple[int, int], TableResult | tuple[int, int]]:
    """The results by round and table, and the cards by place in the list, as names can change."""
    found: dict[tuple[int, int], TableResult | tuple[int, int]] = {
        (0, at): each.card for at, each in enumerate(event.entrants) if each.card
    }
    for each in event.rounds:
        found |= {(each.number, t.number): t.result for t in each.tables if t.result}
    return found
