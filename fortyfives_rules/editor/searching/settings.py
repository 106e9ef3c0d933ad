"""Readings that give one setting a value."""

import json
from collections.abc import Iterator
from functools import cache
from math import log
from typing import Any

from ...config.lookup.clues import clues, signs
from ...config.lookup.ranking import Credit, Document, document, merged
from ...config.lookup.sentence import NUMBER, Match, Sentence
from ...config.lookup.setting_words import setting_words
from ...config.schema.kinds import BidName, Number, Switch
from ...config.schema.outline import SETTINGS, Entry
from ...config.schema.search import credit_for, index, named_by, prose
from ...config.schema.setting import POOL, TURN_UP
from ...config.schema.written_values import NO
from ...terms import HAND_SIZE
from ..draft import Draft
from ..edits import BIDS, Item, implied_by, value_now
from ..file_text import differs
from ..labels import abbreviation, answer
from .cards import card_values
from .readings import Reading, Value, earned

_WORTH_READING = 0.7
_CLUED, _OUT_OF_ORDER, _UNSAID, _UNCHANGED = -1.0, 1.2, 1.2, 1.0
_ONLY_ASKED, _NOT_ASKED, _UNNAMED = 0.2, 2.5, 0.7
_A_NAME, _ASKING = 2, ("what", "how", "who", "which")
_READ_ELSEWHERE = ("table.players", "table.teams", ".".join(BIDS))


def setting_readings(sentence: Sentence, draft: Draft) -> Iterator[Reading]:
    is_a_name = len(sentence.words) <= _A_NAME and not (sentence.denials or sentence.numbers)
    is_a_question = is_a_name or sentence.terms[0] in _ASKING
    target = draft.rules.settings["match"].get("target")
    for gives, match, doubt in signs(sentence, "parts", "several"):
        about = merged(earned(sentence, match.places), *(credit_for(sentence, it) for it in gives))
        yield Reading({SETTINGS[key].path: it for key, it in gives.items()}, about, doubt)
    for entry in (it for it in SETTINGS.values() if len(it.path) == 2):
        if entry.path[0] == "partner" and not sentence.matches("call/partner"):
            continue
        about = credit_for(sentence, entry.key)
        now = abbreviation(value_now(draft, Item(entry)))
        clued = [*_clued(sentence, entry)]
        values = [*clued, *_loosely_clued(sentence, entry)]
        if sum(about.values()) >= _WORTH_READING:
            yield Reading({}, about, _ONLY_ASKED if is_a_question else _NOT_ASKED, entry.key)
            is_named = clued or named_by(sentence, setting_words()[entry.key].words)
            for cards, credit, doubt in card_values(sentence, draft, entry.key):
                values.append((cards, credit, doubt + (0 if is_named else _NOT_ASKED)))
            if entry.key not in _READ_ELSEWHERE:
                for value, credit, doubt in _values(sentence, entry, about, now):
                    values.append((value, credit, doubt + (0 if is_named else _UNNAMED)))
        # A name such as "no reneging" must not account for the "no" whatever the value.
        about = {at: it for at, it in about.items() if at not in sentence.denials}
        if entry.path[0] == "match" and entry.key != "match.target":
            about |= earned(sentence, [at for at, n in sentence.numbers.items() if n == target])
        for value, credit, doubt in values:
            if _could_be(entry, value):
                # People say how their table differs, unless the words leave no doubt.
                doubt += 0 if differs(value, now) else -0.3 if doubt < 0 else _UNCHANGED
                changes = _implied(entry, value, now) | {entry.path: value}
                doubt += _oddness(entry, value)
                yield Reading(changes, merged(about, credit), doubt, entry.key, is_guess=not credit)


def _clued(sentence: Sentence, entry: Entry) -> Iterator[Value]:
    """The value that each clue gives; and the others, if a denial beside it is not part of it."""
    assert entry.setting is not None
    kind = entry.setting.kind
    every = [True, False] if isinstance(kind, Switch) else [*kind.words]
    for gives, match, doubt in signs(sentence, "values", entry.key):
        credit = index().of_match(sentence, match)
        meant = gives["any"] if isinstance(gives, dict) else [gives]
        yield from ((it, credit, doubt + _CLUED + 0.1 * at) for at, it in enumerate(meant))
        clause = sentence.clause_of(match.places[0])
        denials = [at for at in sentence.denials if at in clause and at < match.places[-1] + 3]
        if denials and credit.keys().isdisjoint(denials) and meant[0] in every:
            denied = merged(credit, earned(sentence, denials[-1:]))
            others = [it for it in every if it not in meant]
            yield from ((it, denied, doubt + 0.5 * len(others)) for it in others)


def _loosely_clued(sentence: Sentence, entry: Entry) -> Iterator[Value]:
    for gives, match, doubt in signs(sentence, "values", entry.key, in_order=False):
        credit = {at: index().weight(sentence, at) for at in match.places}
        yield gives["any"][0] if isinstance(gives, dict) else gives, credit, doubt + _OUT_OF_ORDER


def _values(sentence: Sentence, entry: Entry, about: Credit, now: Any) -> Iterator[Value]:
    """What the setting's own description makes of the sentence, with no clue to help."""
    assert entry.setting is not None
    kind, words = entry.setting.kind, setting_words()[entry.key]
    main = max(about, key=lambda at: about[at])
    denials = Match(tuple(at for at in sentence.denials if -4 <= at - main <= 3)[-1:])
    unwanted = [it.match for it in signs(sentence, "parts", "unwanted") if it.gives == "anywhere"]
    denied = index().of_match(sentence, [*unwanted, denials][0])
    if isinstance(kind, Switch):
        yield False, denied, 0.5 if denied else _UNSAID
        yield True, {} if denied else {main: about[main]}, _UNSAID if denied else 0.3
    if isinstance(kind, Number | BidName):
        yield from _numbers(sentence, words.words, about)
        if denied and isinstance(kind, Number) and (kind.off is not None or kind.low == 0):
            yield kind.off or (False if kind.off is False else 0), denied, 0.8
    choices = [*words.choices.values()]
    choices += [it for it in kind.words if it not in choices]
    described = [_words_for(entry.key, json.dumps(it)) for it in choices]
    for value, own in zip(choices, described, strict=True):
        telling = {term: own[term] for term in own if not all(term in it for it in described)}
        credit = index().of_words(sentence, telling)
        if value in (*NO, "nobody") and denied:
            yield value, merged(credit, denied), 1
        elif credit or differs(value, now):
            yield value, credit, _UNSAID - min(0.7, sum(credit.values()) / 3)


@cache
def _words_for(key: str, written: str) -> Document:
    """The words of a value's label, and of its clues."""
    value = json.loads(written)
    patterns = [each for it in clues("values", key) if it.gives == value for each in it.patterns]
    return document((1, [prose(f"{answer(SETTINGS[key], value)} {value}")]), (0.4, patterns))


def _numbers(sentence: Sentence, patterns: tuple[str, ...], about: Credit) -> Iterator[Value]:
    for match in (it for each in patterns if NUMBER in each for it in sentence.matches(each)):
        yield sentence.numbers[match.numbers[0]], index().of_match(sentence, match), 0
    for at, number in sentence.numbers.items():
        distance = min(abs(at - it) for it in about if about[it] >= max(about.values()) / 2)
        yield number, {at: index().weight(sentence, at)}, 1.2 + 0.2 * distance


def _could_be(entry: Entry, value: Any) -> bool:
    assert entry.setting is not None
    if isinstance(value, list) and all(isinstance(it, int) for it in value):
        return sum(value) == HAND_SIZE
    kind = entry.setting.kind
    return not (type(value) is int and isinstance(kind, Number)) or kind.low <= value <= kind.high


def _oddness(entry: Entry, value: Any) -> float:
    """The doubt for a number far from the usual, such as a winning score of 3."""
    assert entry.setting is not None
    usual = [it for it in (entry.default, entry.setting.example) if type(it) is int and it > 0]
    if type(value) is not int or value == 0 or not usual or entry.key.endswith("by_dealer"):
        return 0
    return 5 if value < 0 else 2 * max(0, min(abs(log(value / it)) for it in usual) - 1.1)


def _implied(entry: Entry, value: Any, now: Any) -> dict[tuple[str, ...], Any]:
    implied = implied_by(entry.key) if now is None else {}
    if entry.path[0] == "partner" and now is None:
        implied = {"table.teams": "called"}
    if (entry.key, value) == (POOL.key, POOL.value):
        implied = {TURN_UP.key: TURN_UP.value}
    return {SETTINGS[key].path: it for key, it in implied.items()}
