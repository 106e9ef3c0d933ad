"""Faces at the table. They have their own seed, so they cannot alter the deal or the play."""

from collections.abc import Mapping, Sequence
from random import Random

from ..engine import events
from ..engine.pack import seeded_number
from ..rules.ruleset import Rules
from ..words import listed

SAD, ANGRY, LAUGHING = "sad", "angry", "laughing"
FACES = {SAD: "😢", ANGRY: "😠", LAUGHING: "😂"}
_IN_WORDS = {SAD: "looked sad", ANGRY: "looked angry", LAUGHING: "laughed"}


def faces_in_words(moods: Mapping[int, str], names: Sequence[str]) -> str:
    return listed(f"{names[seat]} {_IN_WORDS[mood]}" for seat, mood in moods.items())


class Reactions:
    """Works out the players' moods. It must be given every event, in order."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed
        self._teams = rules.table.teams
        self._hand = self._bidder = 0
        self._top: set[object] = set()

    def to(self, event: events.Event) -> dict[int, str]:
        """The moods, by seat, that this event brings on."""
        match event:
            case events.NewDeal(number):
                self._hand, self._teams = number, self._rules.table.teams
            case events.AuctionWon(seat):
                self._bidder = seat
            case events.PartnerShown(int(partner)):
                self._teams = self._teams.paired(self._bidder, partner)
            case events.TrumpSet(suit):
                self._top = set(self._rules.following(suit).order.top_trumps)
            case events.Played(card=card, demoted=True):
                self._top.discard(card)
            case events.TrickWon():
                return self._to_waste(event)
            case events.HandScored():
                return self._to_a_set(event) | self._to_a_reset(event)
        return {}

    def _to_waste(self, trick: events.TrickWon) -> dict[int, str]:
        seats = self._rules.table.starting_with[trick.leader]
        return {
            seat: ANGRY
            for seat, card in zip(seats, trick.cards, strict=True)
            if card in self._top
            and seat != trick.winner
            and self._teams.together(seat, trick.winner)
        }

    def _to_a_set(self, scored: events.HandScored) -> dict[int, str]:
        if scored.score.made is not False:
            return {}
        random = Random(seeded_number(self._seed, "reactions", self._hand))
        players, together = self._rules.players, self._teams.together
        few = random.sample(range(players), random.randint(2, max(2, min(4, players - 1))))
        return {
            seat: random.choice((SAD, ANGRY)) if together(seat, self._bidder) else LAUGHING
            for seat in sorted(few)
        }

    def _to_a_reset(self, scored: events.HandScored) -> dict[int, str]:
        reset = {line.side for line in scored.score.lines if line.kind == "back-to-zero"}
        seats = range(self._rules.players) if reset else ()
        return {seat: SAD if self._teams.side(seat) in reset else LAUGHING for seat in seats}
