"""A review in words, which the terminal and the page share, and as plain text and JSON."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any

from ..cards import SUIT_NAMES, Style
from ..engine.events import Called
from ..engine.view import View, following, player_at
from ..english.bid_odds import chances_of_making
from ..english.moves import describe
from ..english.narration import Narrator, series_sentence
from ..words import capital, counted, in_100, listed, percent, printable
from .reasons import reason
from .review import Decision, Progress, Review, ReviewedDeal

WORST_SHOWN = 5
_PLACES = 4  # Of decimals, in JSON.
FAIRNESS = (
    "Each chance is of winning the match. It comes from trying the move on many deals that fit "
    "what that player could see."
)


class ReviewWording:
    def __init__(self, review: Review, style: Style) -> None:
        self._review, self._style, self._names = review, style, review.names
        self._narrator = Narrator(review.rules, review.names, style)
        self._is_series = review.rules.ending.first_to > 1
        self.side = self._narrator.side

    def match(self, number: int) -> str:
        """How it ended, and the hand that did most to decide it."""
        game = self._review.series.games[number - 1]
        if game.outcome is None:
            result = "Unfinished; the hand in play is left out."
        elif game.outcome.winner is None:
            result = "Nobody won within the limit of deals."
        else:
            result = (
                f"{self.side(game.outcome.winner)} won in {counted(game.hands_played, 'hand')}."
            )
        said = [f"Match {number}."] if self._is_series else []
        said += [result, f"Scores: {self._narrator.scores(game.scores)}."]
        if hands := self._review.hands(number):
            winner = game.outcome.winner if game.outcome else None
            sides = range(game.rules.sides) if winner is None else [winner]
            hand, side = max(
                ((hand, side) for hand in hands for side in sides),
                key=lambda pair: pair[0].after[pair[1]] - pair[0].before[pair[1]],
            )
            said.append(
                f"The biggest swing was hand {hand.hand_number}, which took "
                f"{self.side(side)} from a chance of {percent(hand.before[side])} "
                f"to {percent(hand.after[side])}."
            )
        return " ".join(said)

    def series(self) -> Iterator[str]:
        if self._is_series:
            yield series_sentence(self._review.series.wins, self._review.rules, self.side)

    def tallies(self) -> Iterator[str]:
        for seat in self._review.seats:
            own = [each for _, each in self._review.decisions if each.view.seat == seat]
            count = sum(each.mistake for each in own)
            mistakes = counted(count, "mistake") if count else "no mistakes"
            yield f"{self._names[seat]}: {mistakes} in {counted(len(own), 'choice')}."

    def place(self, deal: ReviewedDeal) -> str:
        hand = f"hand {deal.hand_number}"
        return capital(f"match {deal.match}, {hand}" if self._is_series else hand)

    def headline(self, deal: ReviewedDeal, decision: Decision) -> str:
        view = decision.view
        trick = f", trick {len(view.tricks) + 1}" if view.phase == "play" else ""
        # As the two chances are shown, so that the sum comes out.
        cost = round(in_100(decision.best.chance) - in_100(decision.played.chance), 1)
        chances = f"{cost:g} {'chance' if cost == 1 else 'chances'} in 100"
        return f"{self.place(deal)}{trick}: {self._names[view.seat]} gave up {chances}"

    def hand_in_brief(self, deal: ReviewedDeal) -> str:
        mistakes = sorted((it for it in deal.decisions if it.mistake), key=lambda it: -it.loss)
        if not mistakes:
            return f"{self.place(deal)}: no mistakes."
        worst, style = mistakes[0], self._style
        chose, better = describe(worst.move, style), describe(worst.best.action, style)
        others = f" The hand had {len(mistakes)} mistakes." if mistakes[1:] else ""
        return f"{self.headline(deal, worst)}. Chose: {chose}. Better: {better}.{others}"

    def mistake(self, decision: Decision) -> dict[str, str]:
        """Lines, by their labels."""
        view, style = decision.view, self._style
        lines = {
            "Score": self._narrator.scores(view.scores),
            "Table": " ".join(self._table(view)),
            "Earlier": " / ".join(style.cards(trick.cards) for trick in view.tricks),
            "Trick": self._trick(view),
            "Held": self._held(view),
        }
        if (odds := decision.odds) and odds.making:
            making = chances_of_making(odds.making, decision.best.action)
            lines["Odds"] = f"In {SUIT_NAMES[odds.suit]}, the best suit, this makes {making}."
        for label, move in (("Chose", decision.played), ("Better", decision.best)):
            lines[label] = f"{describe(move.action, style)} ({percent(move.chance)})"
        lines["Why"] = reason(decision, style)
        return {label: line for label, line in lines.items() if line}

    def _table(self, view: View) -> Iterator[str]:
        names, card = self._names, self._style.card
        if view.phase == "bid":
            yield f"{names[view.dealer]} dealt."
            calls = [event for event in view.events if type(event) is Called]
            yield from (line for call in calls for line in self._narrator.tell(call))
        elif view.bidder is not None:
            yield f"{names[view.bidder]} had the bid at {view.contract}."
        if view.trump:
            yield f"{capital(SUIT_NAMES[view.trump])} were trump."
        if view.called:
            yield f"The {card(view.called)} was called."
        if view.turned:
            yield f"The {card(view.turned)} was turned up."
        if view.pool is not None:
            yield f"The pool held {view.pool}."
        if view.tricks:
            yield f"Tricks went to {listed(names[trick.winner] for trick in view.tricks)}."

    def _trick(self, view: View) -> str:
        if view.phase != "play":
            return ""
        cards = enumerate(map(self._style.card, view.trick))
        played = [f"{self._names[player_at(view, place)]} {card}" for place, card in cards]
        return ", ".join(played) or f"{self._names[view.seat]} to lead"

    def _held(self, view: View) -> str:
        if view.trump:
            return self._style.cards(following(view).order.sort(view.hand))
        in_suits = sorted(view.hand, key=lambda card: card.index)
        return self._style.cards(in_suits) or "cards not yet looked at"


def as_it_comes(progress: Progress, style: Style) -> str:
    """What to show of a hand that has just been judged, while the rest are. Empty if none has."""
    words, deal = ReviewWording(progress.review, style), progress.finished
    return printable(words.hand_in_brief(deal)) if deal else ""


def as_text(review: Review, style: Style, width: int) -> str:
    words = ReviewWording(review, style)

    def wrapped(text: str, lead: str = "") -> str:
        hang = " " * len(lead)
        return fill(
            printable(text),
            width,
            initial_indent=lead,
            subsequent_indent=hang,
            break_on_hyphens=False,
        )

    matches = map(words.match, review.matches)
    parts = [wrapped(text) for text in (review.rules.name, *matches, *words.series())]
    if not review.deals:
        return "\n\n".join(
            [*parts, "No hand has been finished, so there is nothing to review yet."]
        )
    parts.append("\n".join(map(wrapped, words.tallies())))
    if worst := review.worst(WORST_SHOWN):
        parts.append(wrapped(f"The costliest first. {FAIRNESS}"))
    for number, (deal, decision) in enumerate(worst, start=1):
        lines = [wrapped(words.headline(deal, decision), f"{number}. ")]
        lines += [
            wrapped(it, f"   {label + ':':9}") for label, it in words.mistake(decision).items()
        ]
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def as_json(review: Review) -> dict[str, Any]:
    return {
        "ruleset": review.rules.name,
        "names": review.names,
        "seats": review.seats,
        "decisions": [_decision(deal, each) for deal, each in review.decisions],
        "hands": [
            {
                **_place(each),
                "before": [round(chance, _PLACES) for chance in each.before],
                "after": [round(chance, _PLACES) for chance in each.after],
            }
            for each in review.deals
            if each.deal.score
        ],
    }


def _place(deal: ReviewedDeal) -> dict[str, int]:
    return {"match": deal.match, "hand": deal.hand_number}


def _decision(deal: ReviewedDeal, decision: Decision) -> dict[str, Any]:
    odds = decision.odds
    return {
        **_place(deal),
        "phase": decision.view.phase,
        "seat": decision.view.seat,
        "move": str(decision.move),
        "best": str(decision.best.action),
        "loss": round(decision.loss, _PLACES),
        "mistake": decision.mistake,
        "reason": reason(decision, Style.WORDS) if decision.mistake else None,
        "chances": {str(it.action): round(it.chance, _PLACES) for it in decision.alternatives},
        "suit": odds.suit if odds else None,
        "making": odds and {str(call): round(it, _PLACES) for call, it in odds.making.items()},
    }
