"""A review as HTML, with a chart of each match and every hand face up."""

from collections.abc import Sequence
from typing import NamedTuple

from ..cards import Card, Style
from ..engine import events
from ..engine.deal import Deal
from ..english.narration import Narrator
from ..templating import render, stylesheet
from .review import Review, ReviewedDeal
from .review_text import FAIRNESS, WORST_SHOWN, ReviewWording

# Every review page has this, by which a file is known to be one.
MARK = stylesheet("review.css")
# A deal's table shows these, so they are not told in words.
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


class Chart(NamedTuple):
    sides: list[str]
    hands: list[int]  # Their numbers.
    chances: list[list[float]]  # At the start and after each hand, by side.


class FaceUp(NamedTuple):
    """One finished deal, with every card showing."""

    before_play: list[str]
    piles: dict[str, list[list[Card]]]  # By heading, and then by seat.
    played: dict[int, list[Card]]  # By seat, from the dealer's left, and then by trick.
    after_play: list[str]


def as_html(review: Review) -> str:
    """A whole page, which asks for nothing from anywhere else."""
    return render("review_page.html", title=f"Review: {review.rules.name}", **_facts(review))


def html_body(review: Review) -> str:
    """The review alone, to go inside another page."""
    return render("review.html", **_facts(review))


def _facts(review: Review) -> dict[str, object]:
    words = ReviewWording(review, Style.SYMBOLS)
    sides = [*map(words.side, range(review.rules.sides))]
    return {
        "words": words,
        "names": review.names,
        "fairness": FAIRNESS,
        "charts": [_chart(review.hands(number), sides) for number in review.matches],
        "worst": review.worst(WORST_SHOWN),
        "deals": [(each, _face_up(each.deal, review.names)) for each in review.deals],
    }


def _chart(hands: Sequence[ReviewedDeal], sides: list[str]) -> Chart | None:
    if not hands:
        return None
    chances = [hands[0].before, *(hand.after for hand in hands)]
    return Chart(sides, [hand.hand_number for hand in hands], chances)


def _face_up(deal: Deal, names: Sequence[str]) -> FaceUp:
    narrator, table = Narrator(deal.rules, names, Style.SYMBOLS), deal.rules.table
    before: list[str] = []
    after: list[str] = []
    has_begun = False
    for event in deal.events:
        lines = narrator.tell(event)
        has_begun = has_begun or type(event) is events.Played
        if not isinstance(event, _TABLED):
            (after if has_begun else before).extend(lines)
    played: dict[int, list[Card]] = {seat: [] for seat in table.from_left_of[deal.dealer]}
    for trick in deal.tricks:
        for seat, card in zip(table.starting_with[trick.leader], trick.cards, strict=True):
            played[seat].append(card)
    return FaceUp(before, _piles(deal), played, after)


def _piles(deal: Deal) -> dict[str, list[list[Card]]]:
    """What each seat was dealt, picked up and threw, leaving out whatever nobody did."""
    piles: dict[str, list[list[Card]]] = {
        heading: [[] for _ in range(deal.rules.players)]
        for heading in ("Dealt", "Picked up", "Threw")
    }
    for event in deal.events:
        match event:
            case events.Dealt(_, hands):
                piles["Dealt"] = [sorted(hand, key=lambda card: card.index) for hand in hands]
            case events.Received(seat, _, _, cards):
                piles["Picked up"][seat] += cards
            case events.Robbed(seat, card):
                piles["Picked up"][seat].append(card)
            case events.Discarded(seat, _, cards):
                piles["Threw"][seat] += cards
    return {heading: by_seat for heading, by_seat in piles.items() if any(by_seat)}
