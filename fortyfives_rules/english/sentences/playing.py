from collections.abc import Iterator

from ...cards import mention_in_words
from ...rules.following import privileged
from ...rules.ruleset import Rules
from ...words import listed
from .topic import Topic


def play_topics(rules: Rules) -> Iterator[Topic]:
    leader = {
        "bidder": "The bidder",
        "bidders-left": "The player on the bidder's left",
        "dealers-left": "The player on the dealer's left",
    }[rules.table.first_lead]
    yield Topic("first-lead", "First lead", f"{leader} leads to the first trick.")
    text = "The best trump wins, or else the best card of the suit led. The winner leads next."
    yield Topic("tricks", "Tricks", text)
    settings = rules.model
    cards = privileged(settings, settings.play.trump_in)
    if cards is None:
        duty = "either follow or play any trump"
    elif cards:
        duty = f"follow, or else trump with {listed(map(mention_in_words, cards), 'or')}"
    else:
        duty = "do so, and may not trump"
    text = f"A player who can follow suit must {duty}. A player who cannot may play anything."
    yield Topic(
        "off-suit-lead",
        "Off-suit lead",
        text if settings.play.follow_off_suit else "Any card may be played.",
    )
    text = "A player who holds a trump must play one, any one."
    if cards := privileged(settings, settings.play.renege):
        text += (
            f" But {listed(map(mention_in_words, cards))} may renege: a player whose every trump "
            "may renege, and outranks the card led, may play anything."
        )
    else:
        text += " No card may renege, not even the best."
    yield Topic("trump-lead", "Trump lead", text)
