"""How many may turn up, and who partners whom at each number."""

import re
from collections.abc import Mapping
from itertools import pairwise

from ..config.lookup.phrases import is_number, words_of
from ..config.schema.outline import BY_PLAYERS
from ..errors import UnreadableError
from ..terms import FEWEST_PLAYERS, MOST_PLAYERS
from .draft import Changes, Draft

Teams = int | str
_RANGE_WORDS = frozenset(words_of("to through thru till until"))
_OPEN_ENDED = frozenset(words_of("more least up plus less fewer most"))


def read_counts(text: str) -> list[int]:
    """From "5", "5 or 6", "4-6" or "between four and six"."""
    words = words_of(re.sub(r"[-−–—]|\.\.+", " to ", text).replace("+", " plus "))
    places = [at for at, word in enumerate(words) if is_number(word)]
    counts = {int(words[at]) for at in places}
    if not counts or (len(counts) == 1 and _OPEN_ENDED.intersection(words)):
        raise UnreadableError("give one number or several, such as 4, or 5 or 6, or 4-6")
    if min(counts) < FEWEST_PLAYERS or max(counts) > MOST_PLAYERS:
        raise UnreadableError(f"give numbers from {FEWEST_PLAYERS} to {MOST_PLAYERS}")
    for first, second in pairwise(places):
        if _RANGE_WORDS.intersection(words[first:second]) or "between" in words[:first]:
            low, high = sorted((int(words[first]), int(words[second])))
            counts.update(range(low, high))
    return sorted(counts)


def ways_to_sit(draft: Draft, count: int) -> dict[str, Teams]:
    ways: dict[str, Teams] = {}
    for teams in range(2, count // 2 + 1):
        if count == 2 * teams:
            ways[f"In {teams} pairs"] = teams
        elif count % teams == 0:
            ways[f"In {teams} teams of {count // teams}"] = teams
    ways["Each alone"] = "none"
    if draft.rules.bidding and count > 2:
        ways["The bidder calls a card, and whoever holds it is their partner"] = "called"
    return ways


def usual_teams(draft: Draft, count: int) -> Teams:
    """As the game has it now, which may not be possible with this many."""
    return draft.games.get(count, draft.rules).model.table.teams


def likeliest_teams(draft: Draft, count: int) -> Teams:
    ways, usual = [*ways_to_sit(draft, count).values()], usual_teams(draft, count)
    return usual if usual in ways else ways[0]


def seating(draft: Draft, teams: Mapping[int, Teams], usual: int | None = None) -> Changes:
    usual = usual or (draft.rules.players if draft.rules.players in teams else min(teams))
    others = {str(count): {"table.teams": it} for count, it in teams.items() if count != usual}
    return {"table.players": usual, "table.teams": teams[usual], BY_PLAYERS: others}


def at_count(draft: Draft, count: int, changes: Changes) -> Changes:
    """The changes, for when this many play and no other number."""
    return changes if draft.counts == [count] else {BY_PLAYERS: {str(count): changes}}
