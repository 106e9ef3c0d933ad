"""The few words that stay in sight at the table."""

from collections.abc import Sequence

from ..cards import Card
from ..terms import TRICKS
from .scene import Scene
from .seating import YOU


def progress(scene: Scene) -> str:
    ending = scene.rules.ending
    if ending.hands and scene.hand_number > ending.hands:
        return f"Extra hand, after {ending.hands}"
    goal = f" of {ending.hands}" if ending.hands else f", playing to {ending.target}"
    return f"Hand {scene.hand_number}{goal}"


def matches_won(scene: Scene, wins: Sequence[int]) -> str:
    return f"Matches {'-'.join(map(str, wins))}" if scene.rules.ending.first_to > 1 else ""


def side_name(scene: Scene, names: Sequence[str], side: int, longest: int) -> str:
    members = [names[seat] for seat in scene.teams.seats(side)]
    together = " & ".join(members)
    if len(together) <= longest or len(members) == 1:
        return together
    return "Your side" if YOU in members else f"{members[0]}'s side"


def roles(scene: Scene, seat: int) -> list[str]:
    partner = scene.viewer not in (None, seat) and scene.teams.together(seat, scene.viewer or 0)
    held = {
        "dealer": seat == scene.dealer,
        "bidder": seat == scene.bidder and scene.auction_over,
        "partner": seat == scene.teams.partner if scene.rules.partner else partner,
        "jinking": seat == scene.jinker,
    }
    return [role for role, holds in held.items() if holds]


def contract(scene: Scene, names: Sequence[str]) -> str:
    if scene.bidder is None:
        return "No bid yet" if scene.rules.bidding else ""
    label = "Contract" if scene.auction_over else "High bid"
    return f"{label}: {scene.bid} by {names[scene.bidder]}"


def face_up(scene: Scene) -> tuple[str, Sequence[Card]]:
    """Any cards that lie in everyone's sight, and what they are."""
    labels = {"kiddie": "Kiddie", "top": "Top card", "hand": "Thrown in"}
    return (labels[scene.shown.source], scene.shown.cards) if scene.shown else ("", ())


def trick_number(scene: Scene) -> str:
    taken = sum(scene.tricks)
    number = taken + 1 if scene.trick_winner is None else taken
    return f"Trick {number} of {TRICKS}" if scene.trick else ""


def bids(scene: Scene, names: Sequence[str], *, with_passes: bool = True) -> str:
    """What each player bid, in the order that they first spoke. Empty until the auction is over."""
    calls = [
        f"{names[seat]} {'held ' if seat in scene.held else ''}{bid or 'passed'}"
        for seat, bid in scene.bids.items()
        if bid or with_passes
    ]
    return f"Bids: {', '.join(calls)}" if scene.auction_over else ""
