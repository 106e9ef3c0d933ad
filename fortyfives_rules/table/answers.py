"""What a viewer may ask of the table at any time."""

from collections.abc import Sequence

from ..engine.events import TrickWon
from ..engine.game import deals
from ..english.narration import Narrator, series_sentence
from ..words import counted
from .scene import Scene
from .viewer import Viewer


def bids(scene: Scene, names: Sequence[str], *, with_passes: bool = True) -> str:
    """What each player bid, in the order that they first spoke. Empty until the auction is over."""
    calls = [
        f"{names[seat]} {bid or 'passed'}" for seat, bid in scene.bids.items() if bid or with_passes
    ]
    return f"Bids: {', '.join(calls)}" if scene.auction_over else ""


def tricks(viewer: Viewer) -> list[str]:
    """Every trick of this hand, or of the last hand until this one has any."""
    played = [deal for deal in deals(viewer.room.game) if deal.tricks]
    if not played:
        return []
    rules, names = viewer.room.game.rules, viewer.room.seats.names
    narrator = Narrator(rules, names, viewer.style)
    lines = [f"The tricks of hand {played[-1].standing.hand_number}:"]
    for event in played[-1].events:
        told = narrator.tell(event.seen_by(None))
        if type(event) is TrickWon:
            plays = zip(rules.table.starting_with[event.leader], event.cards, strict=True)
            cards = ", ".join(f"{names[seat]} {viewer.style.card(card)}" for seat, card in plays)
            lines.append(f"Trick {len(lines)}: {cards}. {told[0]}")
    return lines


def scores(viewer: Viewer) -> str:
    game, narrator = viewer.room.game, viewer.narrator
    ending, deal = game.rules.ending, deals(game)[-1]
    goal = counted(ending.hands, "hand") if ending.hands else f"to {ending.target}"
    text = f"Scores, playing {goal}: {narrator.scores(game.scores)}."
    if game.rules.pool:
        text += f" The pool holds {game.rules.pool.at_stake(deal.standing)} with these stakes."
    if ending.first_to > 1:
        text += f" {series_sentence(viewer.room.series.wins, narrator.rules, narrator.side)}"
    if deal.tricks:
        sides = [deal.teams.side(trick.winner) for trick in deal.tricks]
        text += f" Tricks: {narrator.scores([*map(sides.count, range(game.rules.sides))])}."
    return text
