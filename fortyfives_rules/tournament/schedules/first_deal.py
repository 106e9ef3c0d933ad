"""Sharing out the first deal, so that nobody has it a whole game more or less than their share."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from random import Random

from ..event import CALLED_OFF, Event, Table

_ONE_DEAL = 2520  # It divides evenly among a table of any size up to ten.


def share_first_deals(event: Event, new_tables: Sequence[Table], draw: Random) -> None:
    """Give these tables their dealers. The event's other tables keep theirs, and are counted."""
    new = set(map(id, new_tables))
    excess: Counter[str] = Counter()  # First deals had, less the fair share.
    # Two who meet again take turns, so only a meeting with no return can still change hands.
    unreturned: dict[object, Table] = {}
    for table in event.tables():
        seated = table.names
        if id(table) not in new and (table.dealer is None or table.result == CALLED_OFF):
            continue
        meeting = frozenset(seated) if len(seated) == 2 else id(table)
        if not (earlier := unreturned.pop(meeting, None)):
            unreturned[meeting] = table
        if id(table) in new:
            due = [name for name in seated if not earlier or name != _dealer(earlier)]
            draw.shuffle(due)
            table.dealer = seated.index(min(due, key=excess.__getitem__))
        for name in seated:
            excess[name] -= _ONE_DEAL // len(seated)
        excess[_dealer(table)] += _ONE_DEAL

    dealing: dict[str, list[Table]] = defaultdict(list)
    for table in unreturned.values():
        if id(table) in new:
            dealing[_dealer(table)].append(table)
    while any([_pass_one_on(name, dealing, excess) for name in excess]):  # noqa: C419
        pass


def _dealer(table: Table) -> str:
    return table.names[table.dealer or 0]


def _pass_one_on(giver: str, dealing: dict[str, list[Table]], excess: Counter[str]) -> bool:
    """Hand a deal along a chain of tables to someone who has had too few, if there is one."""
    too_few = excess[giver] - _ONE_DEAL
    if min(excess.values()) >= too_few:
        return False
    reached: dict[str, Table | None] = {giver: None}
    queue = deque([giver])
    while queue and excess[queue[0]] >= too_few:
        for table in reversed(dealing[queue.popleft()]):
            for name in table.names:
                if name not in reached:
                    reached[name] = table
                    queue.append(name)
    if not queue:
        return False
    taker = queue[0]
    excess[giver] -= _ONE_DEAL
    excess[taker] += _ONE_DEAL
    while link := reached[taker]:
        previous = _dealer(link)
        dealing[previous] = [table for table in dealing[previous] if table is not link]
        dealing[taker].append(link)
        link.dealer, taker = link.names.index(taker), previous
    return True
