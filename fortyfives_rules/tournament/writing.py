from collections.abc import Iterable, Iterator
from functools import cache

from ..config.writing import standalone, to_toml, toml_value
from .event import CALLED_OFF, Entrant, Event, Table

FORMAT = 1
_BANNER = "# A Forty-Fives tournament, which the command `fortyfives tournament run` opens.\n"
# A pattern for the one in release 1.1's files, lest it be kept as a person's comment.
OLD_BANNER = r"# A Forty-Fives tournament\. To carry on: fortyfives tournament run FILE"


def event_text(event: Event) -> str:
    heading = {
        "format": FORMAT,
        "tournament": str(event.format),
        "title": event.title,
        "id": event.id,
        "seed": event.seed,
        "meetings": event.meetings if event.meetings > 1 else None,
        "length": event.length,
        "rank_by": str(event.ranking.by),
        "tie_breaks": event.ranking.tie_breaks and [*map(str, event.ranking.tie_breaks)],
        "share_places": event.ranking.share_places,
    }
    lines = [f"{key} = {toml_value(value)}" for key, value in heading.items() if value is not None]
    lines += ["", "entrants = [", *(f"  {_entrant(each)}," for each in event.entrants), "]"]
    for each in event.rounds:
        lines += ["", "[[rounds]]", f"number = {each.number}"]
        lines += [f"sitting_out = {_names(each.sitting_out)}"] * bool(each.sitting_out)
        lines += ["tables = [", *(f"  {{ {', '.join(_table(t))} }}," for t in each.tables), "]"]
    rules = to_toml(standalone(event.rules.settings), at=("rules",))
    return _BANNER + "\n".join(lines) + "\n" + rules


@cache
def _name(name: str) -> str:
    return toml_value(name)


def _names(names: Iterable[str]) -> str:
    return f"[{', '.join(map(_name, names))}]"


def _entrant(entrant: Entrant) -> str:
    extras: dict[str, object] = {}
    extras |= {"joins": entrant.joins} if entrant.joins != [1] else {}
    extras |= {"leaves": entrant.leaves} if entrant.leaves else {}
    extras |= {"group": entrant.group} if entrant.group else {}
    extras |= entrant.card._asdict() if entrant.card else {}
    return toml_value({"name": entrant.name, **extras}) if extras else _name(entrant.name)


def _table(table: Table) -> Iterator[str]:
    yield f"table = {table.number}"
    yield f"sides = [{', '.join(map(_names, table.sides))}]"
    if table.dealer is not None:
        yield f"first_deal = {table.dealer + 1}"
    if table.result == CALLED_OFF:
        yield "off = true"
    elif table.result:
        scores = table.result.scores
        if scores:
            yield f"scores = {list(scores)}"
        # Named only where the scores do not show it, so that editing a score changes the winner.
        if not scores or table.outcome(scores) != table.result:
            yield f"winner = {_name(table.winners[0])}"
