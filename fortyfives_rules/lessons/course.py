"""What is read before each part of a lesson, from the same sentences as the printed rules."""

from collections.abc import Iterator

from ..cards import COLOURS, RANKS, SUIT_NAMES, SUITS, Style
from ..engine.view import View
from ..english.glossary import meaning
from ..english.moves import open_decisions
from ..english.rulebook import sections, topics_of
from ..english.sentences import HOUSE_RULES, POOL, SCORING
from ..rules.ruleset import Rules
from ..terms import HAND_SIZE, TRICKS
from ..words import capital, listed

_SAMPLE_SUITS = ("D", "C")
# On the printed sheet, a topic's label says when it holds.
_WHEN = {
    "off-suit-lead": "When the card led is not a trump: ",
    "trump-lead": "When a trump is led: ",
}


def the_game(rules: Rules) -> list[str]:
    words = ["trick", "trump"]
    if rules.bidding:
        words += ["auction", "kiddie"] if rules.table.kiddie else ["auction"]
    topics = ["players", "trump", "trick-points", "taking-the-pool", "target"]
    if rules.ending.must_bid_to_win:
        topics.append("going-out")
    opening = f"Everyone is dealt {HAND_SIZE} cards, and a hand is up to {TRICKS} tricks."
    return [opening, *_meanings(*words), *_topics(rules, *topics)]


def the_ranking(rules: Rules, style: Style) -> Iterator[str]:
    if all(_numbers_run_by_colour(rules, suit) for suit in SUITS):
        yield (
            'Number cards are "high in red, low in black": in hearts and diamonds the bigger '
            "number wins, and in spades and clubs the smaller. The top trumps beat them all."
        )
    yield from _topics(rules, "always-trumps")
    for suit, other in zip(_SAMPLE_SUITS, reversed(_SAMPLE_SUITS), strict=True):
        name = SUIT_NAMES[suit]
        top = listed(f"the {style.card(card)}" for card in rules.following(suit).order.top_trumps)
        tops = f" The top trumps are {top}." if top and suit == _SAMPLE_SUITS[0] else ""
        yield f"{capital(name)} as trump, highest first: {style.cards(rules.trumps(suit))}.{tops}"
        yield f"{capital(name)} when not trump: {style.cards(rules.off_suit(suit, other))}."


def _numbers_run_by_colour(rules: Rules, suit: str) -> bool:
    order = rules.following(suit).order
    plain = rules.off_suit(suit, SUITS[SUITS.index(suit) - 1])
    for cards in ([card for card in order.trumps if card not in order.top_trumps], plain):
        numbers = [int(card.rank) for card in cards if card.rank in RANKS[RANKS.index("10") :]]
        if numbers != sorted(numbers, reverse=COLOURS[suit] == "red"):
            return False
    return True


def introductions(view: View) -> dict[str, list[str]]:
    """What to read the first time that each of a seat's open decisions is met, under an id."""
    return {
        "-".join(it.topics): [*_meanings(*it.terms), *_topics(view.rules, *it.topics)]
        for it in open_decisions(view)
    }


def taking_tricks(rules: Rules) -> list[str]:
    return _topics(rules, "tricks", "always-trumps")


def following_suit(rules: Rules) -> list[str]:
    return _topics(rules, "off-suit-lead", "trump-lead", "hearts-on-the-ace")


def scoring(rules: Rules) -> list[str]:
    """The rules of scoring, with every house rule, since one can change any score."""
    wanted = [s for s in sections(rules) if s.heading in (POOL, SCORING, HOUSE_RULES)]
    own = [f"{topic.title}: {topic.text}" for topic in topics_of(wanted).values()]
    return [*own, *(f"With a partner: {text}" for text in _topics(rules, "partners-score"))]


def _meanings(*words: str) -> list[str]:
    return [*filter(None, map(meaning, words))]


def _topics(rules: Rules, *ids: str) -> list[str]:
    topics = topics_of(sections(rules))
    return [_WHEN.get(id_, "") + topics[id_].text for id_ in ids if id_ in topics]
