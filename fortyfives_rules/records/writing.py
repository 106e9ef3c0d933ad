"""A game as the text of a record."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..cards import Card, cards_text
from ..config.writing import standalone, to_toml, toml_value
from ..engine.actions import Play
from ..engine.deal import Deal
from ..engine.events import Dealt, Received, Turned
from ..engine.game import Game, deals
from .seats import Seats

FORMAT = 1
_BANNER = "# A match of Forty-Fives. To go through it: fortyfives replay FILE\n"
FINISHED = "\n# The match is over.\n"


class RecordWriter:
    """Keeps the text of what cannot change, since a match is saved after every move."""

    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._game: Game | None = None
        self._settled: list[str] = []

    def text(self, game: Game) -> str:
        if game is not self._game:
            self._game, self._settled = game, [self._heading(game)]
        *past, current = deals(game)
        self._settled += map(self._deal, past[len(self._settled) - 1 :])
        return "".join([*self._settled, self._deal(current), FINISHED if game.outcome else ""])

    def _heading(self, game: Game) -> str:
        heading: dict[str, object] = {"format": FORMAT, "seed": game.seed}
        heading["max_deals"] = game.max_deals
        if any(scores := deals(game)[0].standing.scores):
            heading["scores"] = scores
        heading |= {key: value for key, value in self._seats._asdict().items() if value}
        return _BANNER + to_toml(heading) + to_toml(standalone(game.rules.settings), at=("rules",))

    def _deal(self, deal: Deal) -> str:
        names = self._seats.names
        lines = [
            f"\n[[deals]]  # Hand {deal.standing.hand_number}",
            f"dealer = {toml_value(names[deal.dealer])}",
        ]
        for event in deal.events:
            if type(event) is Dealt:
                lines += [self._cards("cards", *each) for each in enumerate(event.hands)]
        turned = [event.card for event in deal.events if type(event) is Turned]
        for key, cards in (("kiddie", deal.dealt_kiddie), ("turned", turned)):
            lines += [f'{key} = "{cards_text(cards)}"'] if cards else []
        for event in deal.events:
            if type(event) is Received and event.source == "draw":
                lines.append(self._cards("drawn", event.seat, event.cards))
        lines += ["moves = [", *self._moves(deal), "]"]
        if deal.score:
            lines.append(f"# Scores now: {', '.join(map(str, deal.score.scores))}")
        return "\n".join(lines) + "\n"

    def _cards(self, key: str, seat: int, cards: Sequence[Card]) -> str:
        return f"{key}." + to_toml({self._seats.names[seat]: cards_text(cards)}).rstrip("\n")

    def _moves(self, deal: Deal) -> Iterator[str]:
        """A line for each trick, and for each other move."""
        for is_play, run in groupby(deal.moves, key=lambda move: type(move[1]) is Play):
            texts = [toml_value(f"{self._seats.names[seat]}: {action}") for seat, action in run]
            width = deal.rules.players if is_play else 1
            for start in range(0, len(texts), width):
                yield f"  {', '.join(texts[start : start + width])},"
