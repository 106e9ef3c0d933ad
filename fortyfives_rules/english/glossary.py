"""The game's words, for `help WORD`, for the lessons and for the table in docs/games.md."""

from ..config.lookup.phrases import words_of
from ..words import capital

GLOSSARY = {
    "Hand": "The cards that you hold; also one deal, played out and scored",
    "Trick": "One card from each player. The best trump takes it, or else the best card of the "
    "suit led",
    "Lead": "Play the first card of a trick",
    "Follow suit, follow": "Play a card of the suit that was led",
    "Trump": "The suit that beats every other for one hand",
    "Top trump": "One of the few highest trumps, which often have special rights",
    "Off-suit": "Any suit that is not trump",
    "Trump in": "Play a trump when you could have followed suit",
    "Renege": "Keep a top trump back when a lower trump is led",
    "Best trump, bonus": "The highest trump played in a hand, which in most games earns extra "
    "points",
    "Side": "A player, or partners, with one score",
    "Auction": "The players' turns to bid or pass. The highest bidder names trump",
    "Bid, contract": "A promise that your side will take so many points in this hand",
    "Pass": "Make no bid",
    "Hold": "As dealer, take the standing bid without raising it",
    "Stuck, bagged": "Made to bid, as dealer, because everyone else passed",
    "Blind": "Bid before looking at your cards",
    "Made": "Said of a bid whose side took the points that it promised",
    "Set": "Short of your bid",
    "Kiddie, kitty": "Cards dealt face down for the winning bidder",
    "Go on the kiddie": "As bidder, throw away your hand, and name trump from the kiddie",
    "Throw in": "Give up a hand for a new deal",
    "Reserve": "Extra cards dealt face down to each player, and picked up once trump is named",
    "Discard": "Throw cards away, face down",
    "Draw": "Take new cards in place of your discards",
    "Stock": "The cards left over after the deal",
    "Turn-up, turned card": "The card turned face up after the deal, whose suit is trump",
    "Rob": "Take the turned card for a discard, by right of the ace of trumps",
    "Dig": "Turn up the stock until a trump comes, and take it for a discard, by right of the ace "
    "of trumps",
    "Cutthroat": "No partners",
    "Called partner": "Whoever holds the card that the bidder names, and who says nothing until "
    "it is played",
    "Go out": "Reach the score that wins the match",
    "Pool": "The counters that everyone has staked, in a game played for them",
    "Spoilt": "A hand in which nobody takes the pool, so that it grows",
    "Jink": "Having won the pool with the first tricks, go on for all five, for a further stake "
    "from everyone; fail, and the pool stays",
}
_ASKING = {*words_of("what is are does a an the mean means")}


def meaning(words: str) -> str | None:
    """The term that the words name, and what it means at any table."""
    for term, text in GLOSSARY.items():
        # "Kitty" and "kiddie" read as one word, so try the spelling that was typed first.
        for name in sorted(term.split(", "), key=lambda name: name.lower() not in words.lower()):
            if _telling(words) == _telling(name):
                return f"{capital(name)}: {text}."
    return None


def _telling(words: str) -> list[str]:
    return [word for word in words_of(words) if word not in _ASKING]
