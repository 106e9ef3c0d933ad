"""A scorekeeper's line, cut into the terms that mean something."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..cards import RANK_NAMES, SUIT_NAMES, read_mention, read_suit
from ..errors import UnreadableError
from ..rules.ruleset import Rules
from ..terms import TRICKS
from ..words import closest, listed, quoted
from .names import Names, plain

_COUNTS = {"nothing": 0, "none": 0, "no": 0, "zero": 0, "one": 1, "two": 2, "three": 3}
_COUNTS |= {"four": 4, "five": 5}
_RANK = "|".join([*RANK_NAMES.values(), "knave", "10", "[2-9akqj]"])
_SUIT = "|".join(f"{name}?" for name in SUIT_NAMES.values())
_BID = r"(?:bid|bids|held(?: at)?|(?:stuck|bagged)(?: (?:at|with|for))?) (?:a |the )?(?:blind )?"
_CARD = rf"with the (?:joker|(?:{_RANK})(?: of (?:trumps?|{_SUIT})| ?[♠♥♦♣]|[shdc])?)"
_KEYWORDS = {
    "no-trump": r"no trumps?(?: (?:was|were))?(?: played)?",
    "best": r"(?:best|high|highest|top) (?:trump|card)|bonus",
    "no-rob": r"(?:did not|didn't|failed to) rob",
    "on-trick": r"(?:on|in) trick [1-5]",
    "sweep": r"all(?: of)?(?: the)?(?: five| 5)? tricks|all five|all 5|everything",
    "number": rf"(?:-?[0-9]{{1,9}}|{'|'.join(_COUNTS)})(?: ?(?:tricks?|points?|pts))?",
    "suit": rf"(?:{_SUIT})(?: (?:was|were|are))?(?: trumps?)?",
    "card": r"joker|(?:10|[2-9akqj])[shdc♠♥♦♣]",
    "partner": r"partner(?:ed)?|with",
    "alone": r"alone",
    "order": r"order",
    "made": r"made(?: it)?(?! [0-9])",
    "set": r"set|down|failed",
    "jinked": r"jink(?:ed)?",
    "spoilt": r"spoilt|spoiled",
}
_FILLERS = r"took|take|takes|got|had|has|made|went|was|were|is|the|and|but|then|only|played|in|a|it"


class Term(NamedTuple):
    kind: str
    value: Any = None


class Vocabulary:
    def __init__(self, rules: Rules, names: Names) -> None:
        self._rules, self._names, self._seats = rules, names, names.spellings()
        self._customs = {_spaced(name): name for name in rules.house.penalties}
        self._bids = (
            {_spaced(it.name): it for it in rules.bidding.playable} if rules.bidding else {}
        )
        for name in names.given:
            if any(re.fullmatch(each, plain(name)) for each in (*_KEYWORDS.values(), "bid|took")):
                raise UnreadableError(f"{quoted(name)} means something else on a score pad")
        # The first to fit is taken, so "with the jack" is a card even where Jack is playing.
        patterns = {
            "named-card": _CARD,
            "bid": rf"{_BID}(?:{_any_of(self._bids)}|[^\s,;]+)",
            "penalty": rf"penalty(?: for)?(?: (?:{_any_of(self._customs)}))?",
            "name": "|".join(map(re.escape, sorted(self._seats, key=len, reverse=True))),
            **_KEYWORDS,
            "filler": _FILLERS,
            "word": r"[^\s,;:.]+",
        }
        self._kinds = [*patterns]
        each = "|".join(f"({pattern})" for pattern in patterns.values())
        self._term = re.compile(rf"(?:{each})(?![\w'])|[,;]")

    def clauses(self, line: str) -> list[list[Term]]:
        found: list[list[Term]] = [[]]
        for match in self._term.finditer(plain(line)):
            if match.lastindex is None:
                found.append([])
            else:
                found[-1] += self._terms(self._kinds[match.lastindex - 1], match[0])
        return [*filter(None, found)]

    def seat(self, text: str) -> int:
        terms = [term for clause in self.clauses(text) for term in clause]
        if [term.kind for term in terms] != ["name"]:
            raise UnreadableError(f"name one of {listed(self._names.given, 'or')}")
        return int(terms[0].value)

    def _terms(self, kind: str, text: str) -> Iterator[Term]:
        match kind:
            case "name":
                yield Term(kind, self._seats[text])
            case "word" if re.search(r"\w", text):
                yield Term("name", self._guessed(text))
            case "named-card" | "card":
                yield Term("card", read_mention(text.removeprefix("with ")))
            case "bid":
                yield Term(kind, self._bid(re.sub(f"^{_BID}", "", text), text))
            case "penalty":
                yield Term(kind, self._custom(re.sub(r"^penalty(?: for)? ?", "", text)))
            case "number":
                count, unit = re.split(r" ?(?=tr|p|$)", text, maxsplit=1)
                number = _COUNTS[count] if count in _COUNTS else int(count)
                yield Term({"t": "tricks", "p": "points", "": kind}[unit[:1]], number)
            case "sweep":
                yield Term("tricks", TRICKS)
            case "on-trick":
                yield Term(kind, int(text[-1]) - 1)
            case "suit":
                yield Term(kind, read_suit(text.split()[0]))
            case _ if kind in _KEYWORDS:
                yield Term(kind)

    def _bid(self, name: str, whole: str) -> object:
        if self._rules.bidding is None:
            raise UnreadableError("this game has no auction: say what each side took")
        known = [bid for text, bid in self._bids.items() if _spaced(whole).endswith(f" {text}")]
        longest = max(known, key=lambda bid: len(bid.name), default=None)
        return longest or self._rules.bidding.contract(name.rstrip(".:"))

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


def _spaced(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", plain(name))


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    return "|".join("[ _-]".join(map(re.escape, it.split())) for it in longest_first) or "(?!)"
