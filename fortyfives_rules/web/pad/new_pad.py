"""The form that begins a pad."""

from contextlib import suppress
from functools import lru_cache

from ...english.rulebook import summary
from ...errors import FortyFivesError
from ...pad.names import side_names, usual_names
from ...pad.pad import Pad
from ...pad.sheet import Dealer, Sheet
from ...rules.positions import check_seat
from ...terms import FEWEST_PLAYERS, MOST_PLAYERS
from ..catalog import Offer, RulesetCatalog
from ..routing import Visit


class NewPadForm:
    """The form as this request has filled it in, to be drawn again or to begin a pad."""

    def __init__(self, catalog: RulesetCatalog, visit: Visit) -> None:
        self.catalog, self._visit = catalog, visit
        self.offer = catalog.find(visit.text("game"))
        self.rules = self.offer.for_players(visit.number("players"))
        self.summary = summary(self.rules)
        self.has_teams = self.rules.sides < self.rules.players
        self.by_team = self.has_teams and visit.text("naming") != "players"
        self.usual_names = usual_names(self.rules.sides if self.by_team else self.rules.players)

    def player_counts(self) -> list[int]:
        return _player_counts(self.offer)

    def names(self) -> list[str]:
        typed = (self._visit.text(f"name{seat}").strip() for seat in range(len(self.usual_names)))
        return [name or usual for name, usual in zip(typed, self.usual_names, strict=True)]

    def side_names(self) -> list[str]:
        return side_names(self.names(), self.rules.sides)

    def begun(self) -> tuple[Pad, Sheet]:
        pad = Pad(self.rules, self.names(), self._by_side("score"), self._by_side("sets"))
        dealer = self._visit.number("dealer") or 0
        check_seat(dealer, len(pad.names.given))
        return pad, pad.blank.then(Dealer(dealer)) if dealer else pad.blank

    def _by_side(self, field: str) -> list[int]:
        return [self._visit.number(f"{field}{side}") or 0 for side in range(self.rules.sides)]


@lru_cache(maxsize=32)
def _player_counts(offer: Offer) -> list[int]:
    counts = []
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        with suppress(FortyFivesError):
            counts.append(offer.for_players(players).players)
    return counts
