"""A reading: one thing that a sentence may mean, and how much of the sentence it accounts for."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...config.lookup.clues import Sign, signs
from ...config.lookup.ranking import Credit, merged
from ...config.lookup.sentence import Match, Sentence, is_small
from ...config.reading.source import KeyPath
from ...config.schema.search import index

_MOST_SIGNS, _MOST_PARTS, _KEPT = 60, 5, 40
_FOR_EACH_PART = 0.5  # So that a part is only added if it accounts for something.

Value = tuple[Any, Credit, float]  # A setting's, with the words that give it and the doubt.


class Reading(NamedTuple):
    """One meaning, scored by the `credit` of the words that it uses, less a `doubt` for guesses.

    With no `changes`, it is about a setting but says no value; or else the game `lacks` it.
    """

    changes: Mapping[KeyPath, Any]
    credit: Credit
    doubt: float = 0
    key: str = ""  # The setting that it is about, if it is about one.
    lacks: str = ""  # What the sentence would do without, which the game does not have.
    says: str = ""  # In place of what the rules sheet would say of it.
    is_guess: bool = False  # No word of the sentence gave its value.

    @property
    def score(self) -> float:
        return sum(self.credit.values()) - self.doubt

    def doubted(self, more: float) -> "Reading":
        return self._replace(doubt=self.doubt + more)


class Parts(NamedTuple):
    """Clues that agree with one another, and all that they give."""

    given: dict[str, Any]
    credit: Credit
    doubt: float = 0
    spent: frozenset[int] = frozenset()  # A number or a denial serves only one of them.
    last: int = -1

    @property
    def score(self) -> float:
        return sum(self.credit.values()) - self.doubt


def best_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda it: -it.score)


def put_together(sentence: Sentence, kind: str, more: Iterable[Sign] = ()) -> list[Parts]:
    """The likeliest ways to combine the sentence's clues of one kind, and any `more`."""
    each = [*signs(sentence, "parts", kind), *more]
    found = [(it, index().of_match(sentence, it.match)) for it in each]
    found = sorted(found, key=lambda it: it[0].doubt - sum(it[1].values()))[:_MOST_SIGNS]
    growing, every = [Parts({}, {})], []
    for _ in range(_MOST_PARTS):
        grown = [
            bigger._replace(last=place)
            for parts in growing
            for place, (sign, credit) in enumerate(found)
            if place > parts.last and (bigger := _with(parts, sign, credit, sentence))
        ]
        growing = sorted(grown, key=lambda it: -it.score)[: 2 * _KEPT]
        every += growing
    best = {repr(sorted(it.given.items())): it for it in sorted(every, key=lambda it: it.score)}
    return sorted(best.values(), key=lambda it: -it.score)


def _with(parts: Parts, sign: Sign, credit: Credit, sentence: Sentence) -> Parts | None:
    signed = [at for at in credit if sentence.terms[at] in ("hole", "minus")]
    spends = credit.keys() & {*sentence.numbers, *sentence.denials, *signed}
    is_new = any(at not in parts.credit and not is_small(sentence.terms[at]) for at in credit)
    agrees = all(parts.given.get(name, it) == it for name, it in sign.gives.items())
    if not (agrees and is_new and parts.spent.isdisjoint(spends)):
        return None
    doubt = parts.doubt + sign.doubt + _FOR_EACH_PART
    credit = merged(parts.credit, credit)
    return Parts(parts.given | sign.gives, credit, doubt, parts.spent | spends)


def earned(sentence: Sentence, places: Iterable[int]) -> Credit:
    return index().of_match(sentence, Match((*places,)))


def found_in(sentence: Sentence, *patterns: str) -> Credit:
    matches = (it for pattern in patterns for it in sentence.matches(pattern))
    return earned(sentence, (at for it in matches for at in it.places))


def clued_by(sentence: Sentence, kind: str) -> Credit:
    return earned(sentence, (at for it in signs(sentence, "parts", kind) for at in it.match.places))


def loosely(sentence: Sentence, terms: Iterable[str]) -> Credit:
    """A little credit for each of these terms, wherever it stands in the sentence."""
    return index().of_words(sentence, dict.fromkeys(terms, 0.7))
