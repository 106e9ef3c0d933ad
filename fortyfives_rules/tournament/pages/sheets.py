from ..event import Event
from ..standings import standings
from ..telling import columns, footnotes
from .markup import closely, grid, page, tag, text
from .seating import table_count

_HANDS = 20


def score_sheets(event: Event) -> list[str]:
    """A blank one for each table."""
    bidding = ["Bidder", "Bid"] if event.rules.bidding else []
    sides = event.rules.sides
    headings = ["Hand", "Dealer", *bidding, *[""] * sides]
    blank = [""] * (len(headings) - 1)
    hands = min(2 * _HANDS, max(_HANDS, event.rules.ending.hands or 0))
    rows = [[str(hand), *blank] for hand in range(1, hands + 1)] + [["Final", *blank]]
    where = tag("p", "Round ________ Table ________ Write each side's name above its column.")
    sheet = grid(headings, rows, "ruled.sheet" + ".bidding" * bool(bidding))
    winner = tag("p", "Won by ______________________________")
    return [page(event, "Score sheet", where, sheet, winner)] * table_count(event)


def standings_page(event: Event) -> list[str]:
    found = standings([event])
    headings, rows = columns(found)
    kind = closely("list.standings", rows)
    if not any(line.played for line in found.lines):  # A master sheet, to fill in by hand.
        headings, kind = ["Place", "Name", "Played", "Wins", "Points"], "list.standings"
        rows = [["", line.name, "", "", ""] for line in found.lines]
    chart = grid(headings, [[*map(text, row)] for row in rows], kind)
    return [page(event, "Standings", chart, *(tag("p", text(note)) for note in footnotes(found)))]
