"""Cards and suits, and the ways people write them."""

import re
from collections.abc import Iterable
from enum import Enum
from typing import NoReturn, TypeAlias

from .errors import NotACardError, UnreadableError
from .words import quoted

SUITS = ("S", "H", "D", "C")
RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
COLOURS = {"S": "black", "H": "red", "D": "red", "C": "black"}
_RANK_WORDS = "ace king queen jack ten nine eight seven six five four three two"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))


class Card:
    """A card, made from its text: `Card("5S")`, `Card("five of spades")`.

    There is one object for each card, so comparing and hashing cost next to nothing.
    """

    __slots__ = ("index", "rank", "suit")
    rank: str
    suit: str  # As printed: the rules may count the card as a trump. The joker's is "".
    index: int

    def __new__(cls, text: "str | Card") -> "Card":
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            raise UnreadableError(f"{quoted(text)} is not a card")
        cards = (_BY_TEXT[text],) if text in _BY_TEXT else read_cards(text)
        if len(cards) != 1:
            raise UnreadableError(f"{quoted(text)} is not one card; write one like 5H or 10S")
        return cards[0]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"Card({str(self)!r})"


CardsLike: TypeAlias = str | Card | Iterable[str | Card]


def _printed(index: int, rank: str, suit: str) -> Card:
    card = object.__new__(Card)
    for name, value in (("index", index), ("rank", rank), ("suit", suit)):
        object.__setattr__(card, name, value)
    return card


_FACES = [(rank, suit) for suit in SUITS for rank in RANKS] + [("Joker", "")]
ALL_CARDS = tuple(_printed(index, *face) for index, face in enumerate(_FACES))
JOKER = ALL_CARDS[-1]
_BY_TEXT = {str(card): card for card in ALL_CARDS}

_RANK_SPELLINGS = {
    **{rank.lower(): rank for rank in RANKS},
    **{word: rank for rank, word in RANK_NAMES.items()},
    **{"t": "10", "knave": "J", "deuce": "2"},
}
_SUIT_SPELLINGS = {
    spelling: suit
    for (suit, name), hollow in zip(SUIT_NAMES.items(), "♤♡♢♧", strict=True)
    for spelling in (suit.lower(), name, name[:-1], SUIT_SYMBOLS[suit], hollow)
}


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


_MENTION = re.compile(
    rf"(?:joker|({_any_of(_RANK_SPELLINGS)})"
    rf"(?: of trumps?| ?(?:of )?({_any_of(_SUIT_SPELLINGS)}))?)(?: |$)"
)
# Phones add a variation selector to suit symbols.
_FILLER = re.compile(r"(?:[\s,;_\-\ufe0e\ufe0f]|\b(?:the|and)\b)+")


def read_mentions(text: str) -> list[str]:
    """The cards (`AH`, `Joker`) and bare ranks (`5`) named in the text, in standard spelling."""
    tidy = _FILLER.sub(" ", text.lower()).strip()
    mentions, position = [], 0
    while position < len(tidy):
        found = _MENTION.match(tidy, position)
        if not found:
            word = tidy[position:].split(" ", 1)[0]
            error = NotACardError(f"{quoted(word)} is not a card; write one like 5H, 10S or Joker")
            error.word = word
            raise error
        rank, suit = found.groups()
        mentions.append(_RANK_SPELLINGS[rank] + _SUIT_SPELLINGS.get(suit, "") if rank else "Joker")
        position = found.end()
    return mentions


def read_mention(text: str) -> str:
    mentions = read_mentions(text)
    if len(mentions) != 1:
        raise UnreadableError(f"{quoted(text)} is not one card; write one like 5H or 10S")
    return mentions[0]


def read_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Cards from one string, or from any mix of cards and their text."""
    if isinstance(cards, str):
        mentions = read_mentions(cards)
        for mention in mentions:
            if mention in RANKS:
                raise UnreadableError(f"{quoted(mention)} needs a suit, as in {mention}H")
        return tuple(_BY_TEXT[mention] for mention in mentions)
    if not isinstance(cards, (tuple, list, Iterable)):
        return (Card(cards),)
    found = []
    for card in cards:
        found.append(card if type(card) is Card else Card(card))
    return tuple(found)


def read_suit(text: str) -> str:
    """`S`, `H`, `D` or `C`, from a letter, a name or a symbol."""
    suit = _SUIT_SPELLINGS.get(_FILLER.sub("", str(text).lower()))
    if suit is None:
        raise UnreadableError(f"{quoted(text)} is not a suit: spades, hearts, diamonds or clubs")
    return suit


def mentioned(mention: str, trump: str) -> Card:
    """The card that a ranking list means: a bare rank is of the trump suit."""
    return _BY_TEXT[mention + trump if mention in RANKS else mention]


def cards_text(cards: Iterable[Card]) -> str:
    """`5S AH Joker`."""
    return " ".join(map(str, cards))


def in_words(card: Card) -> str:
    """`five of spades`."""
    return f"{RANK_NAMES[card.rank]} of {SUIT_NAMES[card.suit]}" if card.suit else "joker"


def in_symbols(card: Card) -> str:
    """`5♠`."""
    return card.rank + SUIT_SYMBOLS.get(card.suit, "")


class Style(Enum):
    """How cards are written for people. Words suit a screen reader."""

    WORDS = "words"
    SYMBOLS = "symbols"

    def card(self, card: Card) -> str:
        return in_words(card) if self is Style.WORDS else in_symbols(card)

    def cards(self, cards: Iterable[Card]) -> str:
        return (", " if self is Style.WORDS else " ").join(map(self.card, cards))


def mention_in_words(mention: str) -> str:
    """`the jack of trumps`, `the ace of hearts`."""
    if mention in RANKS:
        return f"the {RANK_NAMES[mention]} of trumps"
    return f"the {in_words(_BY_TEXT[mention])}"
