"""Ordinary ranking, after BM25: how much each word of a sentence says for a document."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import log

from .sentence import Match, Sentence, is_small, listed_terms, terms_in_pattern

Credit = dict[int, float]  # What each word earns, by its place in the sentence.
Document = dict[str, float]  # How often it has each term.

_SATURATION = 0.6
_LEAST, _MOST = 1.0, 3.2
_OF_A_NUMBER, _OF_A_DENIAL, _OF_A_SMALL_WORD = 2.5, 1.8, 0.4
_IN_A_PATTERN = 1.25


def document(*fields: tuple[float, Iterable[str]]) -> Document:
    """The terms in some texts or patterns, counted by the weight of the field that each is in."""
    counts: Document = {}
    for weight, texts in fields:
        for term in (term for text in texts for term in terms_in_pattern(text)):
            if not is_small(term) and term not in listed_terms("denying"):
                counts[term] = counts.get(term, 0) + weight
    return counts


def merged(*credits: Mapping[int, float]) -> Credit:
    """The most that each word earns in any of these, so that none earns twice."""
    found: Credit = {}
    for credit in credits:
        found |= {at: it for at, it in credit.items() if it > found.get(at, 0)}
    return found


class Index:
    def __init__(self, documents: Mapping[str, Document]) -> None:
        self.documents = documents
        # A word that is only mentioned in passing is not made common by that.
        counts = Counter(term for it in documents.values() for term in it if it[term] >= 1)
        self._rarity = {term: log(len(documents) / (n + 0.5)) for term, n in counts.items()}

    def weight(self, sentence: Sentence, at: int) -> float:
        """How much a word tells."""
        term = sentence.terms[at]
        if sentence.words[at].number is not None:
            return _OF_A_NUMBER
        if at in sentence.denials:
            return _OF_A_DENIAL
        if is_small(term):
            return _OF_A_SMALL_WORD
        most = _MOST / 2 if term in listed_terms("plain") else _MOST
        return max(_LEAST, min(most, self._rarity.get(term, most)))

    def of_words(self, sentence: Sentence, counts: Document) -> Credit:
        """Credit for the words that a document has, in any order. A repeat earns little."""
        return {
            at: self.weight(sentence, at) * share * (1 if term not in sentence.terms[:at] else 0.2)
            for at, term in enumerate(sentence.terms)
            if term in counts and sentence.words[at].number is None
            for share in [counts[term] / (counts[term] + _SATURATION)]
        }

    def of_match(self, sentence: Sentence, match: Match) -> Credit:
        return {at: _IN_A_PATTERN * self.weight(sentence, at) for at in match.places}
