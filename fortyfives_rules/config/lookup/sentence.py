"""A player's sentence as the search reads it, and finding a pattern of words in it.

A pattern's words come in order, with nothing but small words between them.

| In a pattern | Stands for |
|---|---|
| `a/b`        | Either word |
| `a?`         | That word, if it is there |
| `#`, `#2..9` | A number, or one in that range, which the match reports |
| `*`          | A few words of the same clause, none of them a number or a denial |
| `**`         | Any words |
| `!a`         | First, that word is not just before the match. Elsewhere, it does not come next |
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from ...words import closest
from .phrases import BREAK, data_file, is_number, phrases_in, small_words, split, stem

NUMBER = "#"
_MOST_WORDS = 60
_LONGEST_COMPOUND = 4
_GAP = 4
_SHORTEST_TO_RESPELL = 6  # Shorter words are too often one letter from another.


class Word(NamedTuple):
    text: str  # As it was typed, or nearly.
    term: str  # What it is taken for.
    number: int | None = None


class Match(NamedTuple):
    places: tuple[int, ...] = ()  # Of the words that the pattern names.
    numbers: tuple[int, ...] = ()  # The places of those that it has `#` for.


class _Step(NamedTuple):
    mark: str  # "", "?", "!", "*" or "**".
    terms: frozenset[str]
    numbers: range


def terms_of(text: str) -> list[str]:
    return [word.term for word in _words(text)]


@cache
def listed_terms(name: str) -> frozenset[str]:
    """One of the vocabulary's lists."""
    each = data_file("vocabulary")[name].split()
    return frozenset(term for word in each for term in terms_of(word))


def is_small(term: str) -> bool:
    return term in small_words() or term == BREAK


@cache
def _alike() -> dict[tuple[str, ...], str]:
    return {
        _key(split(other)): stem(word) if word != "nothing" else word
        for word, others in data_file("vocabulary")["alike"].items()
        for other in phrases_in(others)
    }


def _key(words: Sequence[str]) -> tuple[str, ...]:
    # "Nothing" will do for "no" in an answer, but here it is what a side scores.
    return tuple(word if word == "nothing" else stem(word) for word in words)


def _words(text: str) -> list[Word]:
    typed = [word for word in split(text) if word != "the"]
    stems, found, at = _key(typed), [], 0
    while at < len(typed):
        sizes = range(min(_LONGEST_COMPOUND, len(typed) - at), 1, -1)
        size = next((n for n in sizes if stems[at : at + n] in _alike()), 1)
        term = _alike().get(stems[at : at + size], stems[at])
        number = int(term) if is_number(term) else None
        found.append(Word(" ".join(typed[at : at + size]), term, number))
        at += size
    return found


def _signed(words: Sequence[Word]) -> list[Word]:
    """The words, with "minus 30" and "30 in the hole" each as one number."""
    found: list[Word] = []
    for at, word in enumerate(words, start=1):
        ends_clause = all(it.term in (BREAK, "and", "you", "is") for it in words[at : at + 1])
        last = found[-1] if found else Word("", "")
        is_deep = len(found) > 1 and found[-2].term == "hole"  # "In the hole by more than 80".
        text = f"{last.text} {word.text}"
        if word.number and last.term in ("minus", "hole"):
            found[-1] = Word(text, f"-{word.term}", -word.number)
        elif word.number and last.term in ("over", "least") and is_deep:
            found[-2:] = [last, Word(word.text, f"-{word.term}", -word.number)]
        elif last.number and (word.term == "hole" or (word.term == "below" and ends_clause)):
            found[-1] = Word(text, str(-abs(last.number)), -abs(last.number))
        elif not (word.term == "point" and last.number and "hole" in (it.term for it in words)):
            found.append(word)
    return found


class Sentence:
    """A text as terms, numbers and denials. A word that is nearly one `known` is taken for it."""

    def __init__(self, text: str, known: Collection[str]) -> None:
        self.words = [_respelt(word, known) for word in _signed(_words(text)[:_MOST_WORDS])]
        self.words = _in_context(self.words)
        self.terms = [word.term for word in self.words]
        self.contrasted = frozenset(self._contrasted())
        places = [at for at in range(len(self.words)) if at not in self.contrasted]
        self.numbers = {at: n for at in places if (n := self.words[at].number) is not None}
        self.denials = [at for at in places if self.terms[at] in listed_terms("denying")]

    def _contrasted(self) -> Iterator[int]:
        """The places of what is only said for contrast, as in "to 150, not 120"."""
        is_within = False
        for at, word in enumerate(self.words):
            before, after = self.words[at - 1], self.words[min(at + 1, len(self.words) - 1)]
            is_an_aside = before.term in (BREAK, "and") or after.number is not None
            is_denying = after.term in ("may", "1", "a", "even")  # "Not one trick".
            is_within &= word.term not in (BREAK, "we", "you", "if", "when", "but")
            is_within |= word.term in listed_terms("contrasting")
            is_within |= word.text == "not" and at > 1 and is_an_aside and not is_denying
            if is_within:
                yield at

    def clause_of(self, at: int) -> range:
        breaks = [place for place, term in enumerate(self.terms) if term == BREAK]
        start = max((place + 1 for place in breaks if place < at), default=0)
        return range(start, min((place for place in breaks if place > at), default=len(self.terms)))

    def matches(self, pattern: str) -> list[Match]:
        steps = _steps(pattern)
        if any(not it.mark and not it.numbers and it.terms.isdisjoint(self.terms) for it in steps):
            return []
        barred = steps[0].terms if steps[0].mark == "!" else frozenset()
        found = (
            match
            for at in range(len(self.words))
            for match in self._from(steps[bool(barred) :], at, Match())
            if barred.isdisjoint(self._just_before(match.places[0]))
        )
        return [*dict.fromkeys(found)]

    def scattered(self, pattern: str) -> list[Match]:
        """As `matches`, but in any order, and for a pattern with two words or more to find."""
        steps = _steps(pattern)
        needed = [it for it in steps if not it.mark and not all(map(is_small, it.terms or "?"))]
        is_barred = self.denials and any(it.mark == "!" for it in steps)
        if len(needed) < 2 or is_barred or all(it.numbers for it in needed):
            return []
        choices = [[at for at in range(len(self.words)) if self._fits(it, at)][:2] for it in needed]
        return [
            Match(
                tuple(sorted(each)),
                tuple(at for at, it in zip(each, needed, strict=True) if self._reports(it, at)),
            )
            for each in product(*choices)
            if len({*each}) == len(each)
        ]

    def _reports(self, step: _Step, at: int) -> bool:
        return at in self.numbers and self.numbers[at] in step.numbers

    def _fits(self, step: _Step, at: int) -> bool:
        is_word = at < len(self.terms) and self.terms[at] in step.terms
        return self._reports(step, at) or (is_word and at not in self.contrasted)

    def _just_before(self, at: int) -> list[str]:
        clause = self.terms[self.clause_of(at).start : at]
        return clause[-1:] + [term for term in clause[-4:] if not is_small(term)][-1:]

    def _from(self, steps: Sequence[_Step], at: int, so_far: Match) -> Iterator[Match]:
        if not steps:
            yield so_far
            return
        step, rest = steps[0], steps[1:]
        if step.mark == "!":
            if not self._fits(step, at):
                yield from self._from(rest, at, so_far)
            return
        gap = step.mark if step.mark in ("*", "**") else ""
        step, rest = (rest[0], rest[1:]) if gap else (step, rest)
        if step.mark == "?":
            yield from self._from(rest, at, so_far)
        for place in self._within_reach(at, gap) if so_far.places else [at][: len(self.words) - at]:
            if self._fits(step, place):
                numbers = (*so_far.numbers, place) if self._reports(step, place) else so_far.numbers
                yield from self._from(rest, place + 1, Match((*so_far.places, place), numbers))

    def _within_reach(self, at: int, gap: str) -> Iterator[int]:
        passed = 0
        for place in range(at, len(self.words)):
            yield place
            term = self.terms[place]
            passed += not is_small(term)
            is_a_stop = term == BREAK or place in self.numbers or place in self.denials
            is_too_far = passed > (_GAP if gap else 0) or place - at > 2 * _GAP
            if gap != "**" and (is_a_stop or is_too_far):
                return


def _in_context(words: list[Word]) -> list[Word]:
    for sense in data_file("vocabulary")["senses"]:
        if not {it.term for it in words}.intersection(terms_of(sense["but_with"])):
            term, meant = stem(sense["word"]), stem(sense["means"])
            words = [it._replace(term=meant) if it.term == term else it for it in words]
    return words


def _respelt(word: Word, known: Collection[str]) -> Word:
    if len(word.text) < _SHORTEST_TO_RESPELL or word.term in known or word.number is not None:
        return word
    near = [each for each in known if each[0] == word.term[0] and len(each) > 3]
    return word._replace(term=closest(word.term, sorted(near), cutoff=0.86) or word.term)


@cache
def _steps(pattern: str) -> tuple[_Step, ...]:
    steps = []
    # A run of plain words is read together, since several may be taken for one.
    for part in re.findall(r"(?:(?<!\S)[\w'-]+(?!\S) ?)+|\S+", pattern):
        if not re.search(r"[/?!*#]", part):
            steps += [_Step("", _with_nobody({term}), range(0)) for term in terms_of(part)]
            continue
        mark = part if part in ("*", "**") else "".join(it for it in "!?" if it in part)
        terms, numbers = set(), range(0)
        for word in part.strip("!?*").split("/"):
            if word.startswith(NUMBER):
                low, _, high = word[1:].partition("..")
                numbers = range(int(low or -100_000), int(high or 100_000) + 1)
            else:
                terms.update(terms_of(word))
        steps.append(_Step(mark, _with_nobody(terms), numbers))
    return tuple(steps)


def _with_nobody(terms: set[str]) -> frozenset[str]:
    """The terms, with "nobody" beside any "no", since "nobody may bid" denies as well."""
    return frozenset(terms | {stem("nobody")} if "no" in terms else terms)


def terms_in_pattern(pattern: str) -> list[str]:
    return [term for step in _steps(pattern) if step.mark != "!" for term in sorted(step.terms)]
