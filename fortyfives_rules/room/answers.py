"""What a viewer may ask of the table at any time."""

from ..bots.standard import Standard
from ..engine.actions import Action
from ..engine.events import TrickWon
from ..engine.game import deals
from ..engine.view import View
from ..english.narration import Narrator, series_sentence
from ..words import counted
from .viewer import Viewer


def suggested_move(view: View) -> Action | None:
    """A move that is safe to offer unasked: the only one, or one of little account."""
    if len(view.legal_actions()) == 1 or view.phase in ("deal", "discard", "call"):
        return Standard().choose(view)
    return None


def last_trick(viewer: Viewer) -> str:
    played = [deal for deal in deals(viewer.room.game) if deal.tricks]
    if not played:
        return "No trick has been played yet."
    rules, names = viewer.room.game.rules, viewer.room.seats.names
    narrator, trick = Narrator(rules, names, viewer.style), played[-1].tricks[-1]
    told = [(event, narrator.tell(event.seen_by(None))) for event in played[-1].events]
    won = [lines for event, lines in told if type(event) is TrickWon][-1]
    plays = zip(rules.table.starting_with[trick.leader], trick.cards, strict=True)
    cards = ", ".join(f"{names[seat]} {viewer.style.card(card)}" for seat, card in plays)
    return f"Last trick: {cards}. {won[0]}"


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
