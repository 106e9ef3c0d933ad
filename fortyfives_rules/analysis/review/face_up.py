"""One finished deal as HTML, with every card showing."""

from collections.abc import Iterable, Sequence
from html import escape

from ...cards import COLOURS, Card, Style, in_symbols
from ...engine import events
from ...engine.deal import Deal
from ...english.narration import Narrator

# The table shows these.
_TABLED = (
    events.NewDeal,
    events.Cut,
    events.Dealt,
    events.Looked,
    events.Received,
    events.Discarded,
    events.Played,
    events.TrickWon,
)


def face_up(deal: Deal, names: Sequence[str]) -> str:
    narrator = Narrator(deal.rules, names, Style.SYMBOLS)
    before: list[str] = []
    after: list[str] = []
    has_begun = False
    for event in deal.events:
        lines = narrator.tell(event)
        has_begun = has_begun or type(event) is events.Played
        if not isinstance(event, _TABLED):
            (after if has_begun else before).extend(lines)
    opening, closing = (f"<p>{escape(' '.join(lines))}</p>" for lines in (before, after))
    return f'{opening}\n<div class="wide" tabindex="0">{_table(deal, names)}</div>\n{closing}'


def _table(deal: Deal, names: Sequence[str]) -> str:
    table = deal.rules.table
    columns: dict[str, list[list[Card]]] = {
        heading: [[] for _ in names] for heading in ("Dealt", "Picked up", "Threw")
    }
    for event in deal.events:
        match event:
            case events.Dealt(_, hands):
                columns["Dealt"] = [sorted(hand, key=lambda card: card.index) for hand in hands]
            case events.Received(seat, _, _, cards):
                columns["Picked up"][seat] += cards
            case events.Robbed(seat, card):
                columns["Picked up"][seat].append(card)
            case events.Discarded(seat, _, cards):
                columns["Threw"][seat] += cards
    columns = {heading: by_seat for heading, by_seat in columns.items() if any(by_seat)}
    tricks = [f"Trick {number}" for number, _ in enumerate(deal.tricks, start=1)]
    rows = ["".join(f'<th scope="col">{it}</th>' for it in ("Player", *columns, *tricks))]
    for seat in table.from_left_of[deal.dealer]:
        row = f'<th scope="row">{escape(names[seat])}{" (dealer)" * (seat == deal.dealer)}</th>'
        row += "".join(f"<td>{_cards(by_seat[seat])}</td>" for by_seat in columns.values())
        for trick in deal.tricks:
            card = trick.cards[table.starting_with[trick.leader].index(seat)]
            marks = ["led"] * (seat == trick.leader) + ["won"] * (seat == trick.winner)
            shade = ' class="won"' * (seat == trick.winner)
            row += f"<td{shade}>{_cards([card])} <small>{', '.join(marks)}</small></td>"
        rows.append(row)
    return "\n".join(["<table>", *(f"<tr>{row}</tr>" for row in rows), "</table>"])


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(f'<b class="{COLOURS.get(c.suit, "joker")}">{in_symbols(c)}</b>' for c in cards)
