"""Who may take the turned card, and what declining costs."""

from ..cards import Card
from ..config.schema.settings import Duty, Settings


class Robbing:
    def __init__(self, settings: Settings) -> None:
        self.holder = settings.robbing.holder
        self.dealer = settings.robbing.dealer
        self.penalty = settings.robbing.penalty
        self.before_lead = settings.robbing.when == "before-lead"
        self.may_announce = settings.robbing.may_announce

    def ace(self, trump: str) -> Card:
        """The card that gives the right to rob."""
        return Card("A" + trump)

    def dealer_duty(self, turned: Card) -> Duty:
        """A card with no suit cannot make trump, so it must be taken."""
        if not turned.suit:
            return "must"
        return self.dealer if turned is self.ace(turned.suit) else "no"

    def holders_ace(self, turned: Card) -> Card | None:
        """The card whose holder may rob this one, if anyone's may."""
        ace = self.ace(turned.suit)
        return None if self.holder == "no" or turned is ace else ace

    def demoted_by_declining(self, trump: str) -> Card | None:
        return self.ace(trump) if self.penalty == "lowest-trump" else None
