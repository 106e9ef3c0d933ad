"""Cuts a scorekeeper's line into the terms that mean something: names, numbers, bids and so on.

A name may also be a word of scoring, as Diamonds and 45 are. It is then read as the name where a
name is due, or where something is said of it. In double quotes it is always the name.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..cards import RANK_NAMES, SUIT_NAMES, read_mention, read_suit
from ..config.lookup.phrases import NUMBER_WORDS, in_figures
from ..errors import UnreadableError
from ..rules.bidding import Contract
from ..rules.ruleset import Rules
from ..terms import TRICKS
from ..words import closest, listed, quoted
from .names import Names, plain

_ORDINALS = {word: n for n, word in enumerate(("first", "second", "third", "fourth", "fifth"), 1)}
_ORDINALS |= {"last": 5, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "5th": 5}


def _words(lowest: int, highest: int) -> str:
    words = [word for word, n in NUMBER_WORDS.items() if lowest <= n <= highest]
    return f"(?:{'|'.join(sorted(set(words) - set(_ORDINALS), key=len, reverse=True))})"


_UNIT, _TENS = _words(1, 9), _words(20, 90)
# In "bid twenty three tricks" the three belongs to the tricks.
_BELOW_100 = rf"(?:{_TENS}(?:[ -]?{_UNIT}\b(?! tricks?\b))?|{_words(0, 19)})"
_HUNDREDS = rf"(?:(?:a|{_UNIT})[ -])?hundred(?:(?: and)?[ -]{_BELOW_100})?"
_IN_WORDS = rf"(?:{_HUNDREDS}|one[ -](?={_TENS}|ten\b){_BELOW_100}|{_BELOW_100})"
NUMBER = rf"(?:[0-9]{{1,9}}|{_IN_WORDS})"

_END = r"(?![\w'])"
_NOTHING = ("nothing", "none", "no", "nil", "nought")
_RANK = "|".join([*RANK_NAMES.values(), "knave", "10", "[2-9akqj]"])
_SUIT = "|".join(f"{name}?" for name in SUIT_NAMES.values())
_BID = r"(?:bid|bids|held(?: at)?|(?:stuck|bagged)(?: (?:at|with|for))?) (?:a |the )?(?:blind )?"
_CARD = rf"with the (?:joker|(?:{_RANK})(?: of (?:trumps?|{_SUIT})| ?[♠♥♦♣]|[shdc])?)"
_TRICK = "|".join([*_ORDINALS, "[1-5]", "one", "two", "three", "four", "five"])
_KEYWORDS = {
    "no-trump": r"no trumps?(?: (?:was|were))?(?: played)?",
    "best": r"(?:best|high|highest|top) (?:trump|card)|bonus",
    "no-rob": r"(?:did not|didn't|failed to) rob",
    "on-trick": rf"(?:on|in) (?:trick (?:{_TRICK})|the (?:{'|'.join(_ORDINALS)}) trick)",
    "sweep": r"all(?: of)?(?: the)?(?: five| 5)? tricks|all five|all 5|everything",
    "number": rf"(?:-[0-9]{{1,9}}|{NUMBER}|{'|'.join(_NOTHING)})(?: ?(?:tricks?|points?|pts))?",
    "a-trick": r"a trick",
    "suit": rf"(?:{_SUIT})(?: (?:was|were|are))?(?: trumps?)?",
    "card": r"joker|(?:10|[2-9akqj])[shdc♠♥♦♣]",
    "partner": r"partner(?:ed)?|with",
    "alone": r"alone",
    "order": r"order",
    "made": rf"made(?: it)?(?! {NUMBER}\b)",
    "set": r"set|down|failed",
    "jinked": r"jink(?:ed)?",
    "spoilt": r"spoilt|spoiled",
}
_VERBS = ("took", "take", "takes", "got", "had", "has", "made", "went", "was", "were", "is", "only")
_FILLERS = "|".join([*_VERBS, "the", "and", "but", "then", "played", "in", "a", "it"])
_BEFORE_A_NAME = ("best", "partner", "order")
_SAID_OF_A_SIDE = {"bid", "number", "a-trick", "sweep", "best", "no-rob", "penalty", "made", "set"}
_SAID_OF_A_SIDE |= {"jinked", "partner", "alone"}
_OTHER = re.compile(
    rf"(?:(?P<bid>{_BID}[^\s,;]+)|(?P<filler>{_FILLERS})|(?P<word>[^\s,;:.\"]+)){_END}"
    r"|(?P<comma>[,;])"
)


class Term(NamedTuple):
    kind: str
    value: Any = None


class _Piece(NamedTuple):
    """Part of a line, and what it is taken for."""

    kind: str
    text: str
    seat: int = 0  # Of a name.


class Vocabulary:
    def __init__(self, rules: Rules, names: Names) -> None:
        self._rules, self._names, self._seats = rules, names, names.spellings()
        self._spellings = sorted(self._seats, key=len, reverse=True)
        self._customs = {_spaced(name): name for name in rules.house.penalties}
        playable = rules.bidding.playable if rules.bidding else ()
        self._bids = {with_figures(_spaced(bid.name)): bid for bid in playable}
        spoken = _any_of(bid for bid in self._bids if not bid.isdecimal())
        spoken = re.sub("[0-9]+", lambda _: NUMBER, spoken)
        # The first to fit is taken, so "with the jack" is a card even where Jack is playing.
        patterns = {
            "named-card": _CARD,
            "bid": rf"{_BID}(?:{spoken}|{NUMBER})",
            "penalty": rf"penalty(?: for)?(?: (?:{_any_of(self._customs)}))?",
            **_KEYWORDS,
        }
        self._kinds = [*patterns]
        each = "|".join(f"({pattern})" for pattern in patterns.values())
        self._keywords = re.compile(f"(?:{each}){_END}")

    def clauses(self, line: str) -> list[list[Term]]:
        found: list[list[Term]] = [[]]
        for piece in self._pieces(plain(line)):
            if piece.kind == "comma":
                found.append([])
            else:
                found[-1] += self._terms(piece)
        return [*filter(None, found)]

    def named(self, text: str) -> int | None:
        """The seat, if the text is just a name in full."""
        text = plain(text)
        tries = (text, text.rstrip("."), text.rstrip(".").removeprefix('"').removesuffix('"'))
        return next((self._seats[each] for each in tries if each in self._seats), None)

    def opening_name(self, text: str) -> str:
        """The name in full that the text begins with, as it is written there; or nothing."""
        return next((name.text for name in self._names_at(plain(text))), "")

    def seat(self, text: str) -> int:
        if (seat := self.named(text)) is not None:
            return seat
        pieces = self._pieces(plain(text), due="partner")
        terms = [term for piece in pieces for term in self._terms(piece)]
        if len(set(terms)) != 1 or terms[0].kind != "name":
            raise UnreadableError(f"name one of {listed(self._names.given, 'or')}")
        return int(terms[0].value)

    def _pieces(self, rest: str, due: str = "") -> Iterator[_Piece]:
        """`due` is the word that a name should follow, if one was just read."""
        last = _Piece("comma", "")
        while rest:
            if (piece := self._next(rest, last, due)) is None:
                rest = rest[1:]
                continue
            yield piece
            last, rest = piece, rest[len(piece.text) :]
            goes_on = due == "order" and piece.kind in ("name", "word", "comma")
            if piece.kind != "filler" and not goes_on:
                due = piece.kind if piece.kind in _BEFORE_A_NAME else ""

    def _next(self, rest: str, last: _Piece, due: str) -> _Piece | None:
        if rest[0] == " ":
            return None
        keyword, names = self._keyword(rest), self._names_at(rest)
        if keyword and not names and (short := self._short_name(keyword, rest)):
            names = [short]
        if rest.startswith("took ") and not due and self._said_next(rest[4:]) != "bid":
            names = [name for name in names if name.text != "took"]  # Every saved hand says it.
        if not names:
            other = _OTHER.match(rest)
            return keyword or (_Piece(other.lastgroup or "", other[0]) if other else None)
        if keyword and len(keyword.text) < len(names[0].text):
            keyword = None
        if keyword and last == _Piece("filler", "in"):
            return keyword
        if due and not (keyword and len(keyword.text) > len(names[0].text)):
            return names[0]
        if keyword and (last.kind in ("name", "word") or last.text in _VERBS):
            return keyword
        for name in names:
            if self._said_next(rest[len(name.text) :]) in _SAID_OF_A_SIDE:
                if keyword and keyword.kind == "suit" and last.kind == "bid":
                    either = f"{quoted(name.text)} could be the name or the trump suit there"
                    raise UnreadableError(f"{either}; put a comma before a name, or after a suit")
                return name
        return keyword or names[0]

    def _keyword(self, rest: str) -> _Piece | None:
        found = self._keywords.match(rest)
        return _Piece(self._kinds[(found.lastindex or 0) - 1], found[0]) if found else None

    def _names_at(self, rest: str) -> list[_Piece]:
        """The names that the text begins with, the longest first."""
        found = [
            _Piece("name", text, self._seats[name])
            for name in self._spellings
            for text in (f'"{name}"', name)
            if rest.startswith(text) and re.match(_END, rest[len(text) :])
        ]
        return found[:1] if rest[:1] == '"' else found

    def _short_name(self, keyword: _Piece, rest: str) -> _Piece | None:
        """A word of scoring that stands for a longer name, as diamonds does for The Diamonds."""
        if (seat := self._names.shortened(keyword.text)) is None:
            return None
        if keyword.kind in ("suit", "card") or self._said_next(rest[len(keyword.text) :]) == "bid":
            return _Piece("name", keyword.text, seat)
        return None

    def _said_next(self, rest: str) -> str:
        """The kind of the next word of scoring, if only fillers come before it."""
        while not (keyword := self._keyword(rest := rest.lstrip(" :"))):
            if not (other := _OTHER.match(rest)) or other.lastgroup != "filler":
                return (other.lastgroup or "") if other else ""
            rest = rest[other.end() :]
        return keyword.kind

    def _terms(self, piece: _Piece) -> Iterator[Term]:
        kind, text, seat = piece
        match kind:
            case "name":
                yield Term(kind, seat)
            case "word" if re.search(r"\w", text):
                yield Term("name", self._guessed(text))
            case "named-card" | "card":
                yield Term("card", read_mention(text.removeprefix("with ")))
            case "bid":
                yield Term(kind, self._bid(text))
            case "penalty":
                yield Term(kind, self._custom(re.sub(r"^penalty(?: for)? ?", "", text)))
            case "number":
                count, unit = re.split(r" ?(?=tr|p|$)", text, maxsplit=1)
                number = 0 if count in _NOTHING else int(with_figures(count))
                yield Term({"t": "tricks", "p": "points", "": kind}[unit[:1]], number)
            case "sweep" | "a-trick":
                yield Term("tricks", TRICKS if kind == "sweep" else 1)
            case "on-trick":
                which = text.removesuffix(" trick").split()[-1]
                yield Term(kind, (_ORDINALS.get(which) or int(with_figures(which))) - 1)
            case "suit":
                yield Term(kind, read_suit(text.split()[0]))
            case _ if kind in _KEYWORDS:
                yield Term(kind)

    def _bid(self, text: str) -> Contract:
        if self._rules.bidding is None:
            raise UnreadableError("this game has no auction: say what each side took")
        said = with_figures(_spaced(text))
        known = [bid for name, bid in self._bids.items() if said.endswith(f" {name}")]
        longest = max(known, key=lambda bid: len(bid.name), default=None)
        return longest or self._rules.bidding.contract(re.sub(f"^{_BID}", "", said).rstrip(".:"))

    def _custom(self, name: str) -> str:
        if not self._customs:
            raise UnreadableError("no custom of this table has a penalty")
        if not name and len(self._customs) > 1:
            raise UnreadableError(f"say which penalty: {listed(self._customs.values(), 'or')}")
        return self._customs[_spaced(name)] if name else next(iter(self._customs.values()))

    def _guessed(self, word: str) -> int:
        if (seat := self._names.shortened(word)) is not None:
            return seat
        near = closest(word, self._names.given)
        fix = f'did you mean "{near}"?' if near else 'type "help" for what can be said'
        raise UnreadableError(f"{quoted(word)} is not a name here, or a word of scoring; {fix}")


def with_figures(text: str) -> str:
    """The text with its numbers in figures: `thirty for sixty` is `30 for 60`."""
    return re.sub(
        rf"\b{_IN_WORDS}\b",
        lambda found: in_figures(re.findall(_words(0, 100), found[0]))[0],
        text,
    )


def _spaced(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", plain(name))


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    return "|".join("[ _-]".join(map(re.escape, it.split())) for it in longest_first) or "(?!)"
