"""A game as the text of a record."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from weakref import WeakKeyDictionary

from ..cards import Card, cards_text
from ..config.writing import standalone, to_toml, toml_value
from ..engine.actions import Play
from ..engine.deal import Deal
from ..engine.events import Dealt, Received
from ..engine.game import Series, deals
from ..rules.ruleset import Rules
from .seats import Seats

FORMAT = 1
BANNER = "# A match of Forty-Fives. To go through it: fortyfives replay FILE\n"
FINISHED = "\n# The match is over.\n"
OUR_COMMENTS = "|".join(
    [
        *(re.escape(each.strip()) for each in (BANNER, FINISHED)),
        r"# (Match|Hand|Scores now:) [-\d, ]+",
    ]
)


class RecordWriter:
    """Keeps the text of what cannot change, since a match is saved after every move."""

    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._rules = ""
        self._settled: WeakKeyDictionary[Deal, str] = WeakKeyDictionary()

    def text(self, series: Series) -> str:
        """The deals of a series follow one another, match after match."""
        parts = [self._heading(series)]
        for number, game in enumerate(series.games, start=1):
            if number > 1:
                parts.append(f"\n# Match {number}\n")
            parts += [self._settled.get(deal) or self._deal(deal) for deal in deals(game)]
        return "".join(parts) + (FINISHED if series.is_over else "")

    def _heading(self, series: Series) -> str:
        game = series.games[0]
        heading: dict[str, object] = {"format": FORMAT, "seed": game.seed}
        heading["max_deals"] = game.max_deals
        if any(scores := deals(game)[0].standing.scores):
            heading["scores"] = scores
        if series.undone:
            heading["undo_in"] = sorted(series.undone)
        heading |= {key: value for key, value in self._seats._asdict().items() if value}
        return BANNER + to_toml(heading) + self._rules_text(game.rules)

    def _rules_text(self, rules: Rules) -> str:
        self._rules = self._rules or to_toml(standalone(rules.model.spelt()), at=("rules",))
        return self._rules

    def _deal(self, deal: Deal) -> str:
        names = self._seats.names
        lines = [
            f"\n[[deals]]  # Hand {deal.standing.hand_number}",
            f"dealer = {toml_value(names[deal.dealer])}",
        ]
        for event in deal.events:
            if type(event) is Dealt:
                lines += [self._cards("cards", *each) for each in enumerate(event.hands)]
        lines += [self._cards("reserve", *each) for each in enumerate(deal.dealt_reserves)]
        for key, cards in (("kiddie", deal.dealt_kiddie), ("turned", deal.all_turned)):
            lines += [f'{key} = "{cards_text(cards)}"'] if cards else []
        for event in deal.events:
            if type(event) is Received and event.source == "draw":
                lines.append(self._cards("drawn", event.seat, event.cards))
        lines += ["moves = [", *self._moves(deal), "]"]
        if deal.score:
            lines.append(f"# Scores now: {', '.join(map(str, deal.score.scores))}")
        text = "\n".join(lines) + "\n"
        if deal.next_standing:
            self._settled[deal] = text
        return text

    def _cards(self, key: str, seat: int, cards: Sequence[Card]) -> str:
        return f"{key}." + to_toml({self._seats.names[seat]: cards_text(cards)}).rstrip("\n")

    def _moves(self, deal: Deal) -> Iterator[str]:
        """A line for each trick, and for each other move."""
        for is_play, run in groupby(deal.moves, key=lambda move: type(move[1]) is Play):
            texts = [toml_value(f"{self._seats.names[seat]}: {action}") for seat, action in run]
            width = deal.rules.players if is_play else 1
            for start in range(0, len(texts), width):
                yield f"  {', '.join(texts[start : start + width])},"
