from ..event import Event
from ..schedules.knockout import Game, Place, bracket
from .markup import page, tag, text

_LINES_TO_A_PAGE = 16


def bracket_pages(event: Event) -> list[str]:
    """The last rounds on the first page. A large bracket's earlier rounds follow, in parts."""
    sides, depth = event.rules.sides, 1
    while sides ** (depth + 1) <= _LINES_TO_A_PAGE:
        depth += 1
    whole = bracket(event)
    seeds = {name: seed for seed, name in enumerate(event.present(1), start=1)}
    parts = [(whole.champion, whole.length % depth or depth)]
    pages: list[str] = []

    def drawn(place: Place, levels: int, score: str = "") -> str:
        game, feeders = place.game, ""
        if game and levels:
            lines = (drawn(each, levels - 1, _score(game, each)) for each in game.places)
            feeders = tag("div.feeders", *lines)
        elif game:
            parts.append((place, depth))
        name = (
            f"{tag('small', str(seeds.get(place.name, '')))} {text(place.name)}"
            if place.name
            else ""
        )
        source = tag("i", _label(game) if game else "Best runner-up" * place.is_runner_up)
        box = tag("div.box", source, tag("p", tag("span", name), tag("b", score)))
        return tag("div.branch", feeders, box)

    for place, levels in parts:
        heading = f"Bracket: to {_label(place.game).lower()}" if pages and place.game else "Bracket"
        key = tag("p", "A box headed with a round and a table is for that game's winner.")
        pages.append(page(event, heading, key, tag("div.bracket", drawn(place, levels))))
    return pages


def _label(game: Game) -> str:
    return f"Round {game.round}, table {game.number}"


def _score(game: Game, place: Place) -> str:
    table = game.table
    if table and table.result and table.result.scores and place.name in table.names:
        return str(table.result.scores[table.names.index(place.name)])
    return ""
