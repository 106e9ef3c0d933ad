"""The candidates for a sentence: its likeliest readings that can be played, said back in words."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import combinations
from typing import Any, Literal

from ...config.checks.scores import is_proof
from ...config.lookup.phrases import BREAK, stem
from ...config.lookup.ranking import merged
from ...config.lookup.sentence import Sentence, is_small, listed_terms
from ...config.lookup.setting_words import setting_words
from ...config.reading.source import KeyPath
from ...config.schema.outline import SETTINGS, Entry
from ...config.schema.search import read
from ...english.differences import Difference, first_difference
from ...english.rulebook import sections, topics_of
from ...words import fold, listed, printable, quoted
from ..conflicts import Conflict, attempt, new_warnings
from ..draft import PLAYERS, Changes, Draft, nested, value_at
from ..edits import ENABLED, Edit, only_with, writing
from ..labels import answer, label, with_labels
from ..overview import shortened, what_changed
from .bids import bid_readings
from .house_rules import house_rule_readings, rules_alike
from .named_rules import custom_reading, own_rule_readings, recipe_readings
from .readings import Reading, best_first, clued_by
from .seating import for_one_count, seating_readings
from .settings import setting_readings

LONGEST = 300  # Of the words that are read, in characters.
_MOST, _MOST_TRIED, _MOST_COMBINED, _MOST_VARIED, _MOST_LINES = 4, 24, 30, 60, 3
_PLAIN_ENOUGH = 7  # A longer sentence may say more than its words show, so a custom is offered.
_LEAST_SCORE, _LEAST_OF_EACH_RULE, _SLACK = 1.0, 4.0, 1
_FOR_TWO_RULES, _FOR_ONE_MORE, _FOR_A_COPY, _SURE = 3.0, 0.8, 2.0, 0.1  # Doubts.
_FAR_BEHIND, _WELL_BEHIND, _CLOSE, _NEARLY = 0.3, 0.5, 0.7, 0.9  # Shares of a better score.
_JOINING = (BREAK, "and", "but", "with", "though")
_IDLE = (
    "back-to-zero-on-zero",
    "never-fires",
    "changes-nothing",
    "no-effect",
    "nothing-to-turn-off",
    "unused-contract",
)


@dataclass(frozen=True)
class Candidate:
    """Something that a sentence may mean. Only a "change" or a "custom" has `changes`."""

    kind: Literal["change", "custom", "already", "explanation"]
    says: str
    unaccounted: Sequence[str]  # The sentence's words that it makes nothing of.
    key: str = ""  # The setting that it is about, if it is about one.
    changes: Changes | None = None
    after: Draft | None = field(default=None, compare=False)

    @property
    def id(self) -> str:
        return sha256(json.dumps(self.changes).encode()).hexdigest()[:12]

    @property
    def left_out(self) -> str:
        words = listed(quoted(it) for it in self.unaccounted)
        return f"This takes no account of {words}." if words else ""


@dataclass(frozen=True)
class Offer:
    """All that is offered for one sentence, the likeliest first."""

    candidates: Sequence[Candidate] = ()
    obstacle: str = ""  # Why the likeliest reading cannot be played in this game.
    is_several: bool = False  # Whether the words seem to hold more rules than any candidate does.

    @property
    def is_unknown(self) -> bool:
        """Whether the words are likelier to be a custom than any rule that can be played."""
        return not self.obstacle and all(it.kind == "custom" for it in self.candidates[:1])

    @property
    def why_not(self) -> str:
        if self.is_several:
            return "That may be several rules, and none of these has them all. Say one at a time."
        return self.obstacle and f"The computer cannot play that in this game: {self.obstacle}."


def offer_for(draft: Draft, said: str) -> Offer:
    said = printable(said[:LONGEST]).strip()
    sentence = read(said)
    if all(map(is_small, sentence.terms)):
        return Offer()
    custom = custom_reading(sentence, draft, said)
    readings = _varied(_distinct([*_readings(sentence, draft, said), custom]))
    found: list[Candidate] = []
    obstacle, least = "", _LEAST_SCORE
    understood = 0.0  # The score of the best candidate that accounts for every word.
    for reading in readings[:_MOST_TRIED]:
        if len(found) == _MOST or reading.score < least:
            break
        share = _NEARLY if _passes_over_sense(reading, sentence) else _WELL_BEHIND
        if reading.score < share * understood:
            continue
        result = _tried(reading, sentence, draft)
        if isinstance(result, str):
            obstacle = obstacle or ("" if any(it.kind != "explanation" for it in found) else result)
        elif _adds_to(found, result):
            least = max(least, _FAR_BEHIND * reading.score)
            found.append(result)
            # A value that the game has already rules out no other: it may be what is objected to.
            is_firm = result.kind in ("change", "explanation") or reading.lacks
            if is_firm and not result.unaccounted:
                understood = max(understood, reading.score)
    # To offer no change is safe only if every word is accounted for.
    found[:2] = sorted(found[:2], key=lambda it: not it.changes and len(it.unaccounted) > _SLACK)
    # A rule that leaves out its condition would act when it should not.
    is_a_rule = any("house_rules" in (it.changes or ()) for it in found[:1])
    is_too_broad = is_a_rule and clued_by(sentence, "untestable")
    is_doubtful = custom.score > _CLOSE * readings[0].score or all(it.unaccounted for it in found)
    is_doubtful |= len(found) < _MOST and len(sentence.words) > _PLAIN_ENOUGH
    if isinstance(kept := _tried(custom, sentence, draft), Candidate):
        others = [it for it in found if it != kept][: _MOST - 1]
        if is_too_broad or (obstacle and kept not in found):
            found = [kept, *others]
        elif is_doubtful and kept not in found:
            found = [*others, kept]
    return Offer(found, obstacle, not obstacle and _is_several(sentence, found))


def _is_several(sentence: Sentence, found: Sequence[Candidate]) -> bool:
    changes = [it for it in found if it.kind == "change"]
    joins = sum(term in _JOINING for term in sentence.terms)
    return joins > 1 and bool(changes) and all(len(it.unaccounted) > _SLACK + 1 for it in changes)


def _readings(sentence: Sentence, draft: Draft, said: str) -> list[Reading]:
    found = _distinct(
        [
            *setting_readings(sentence, draft),
            *seating_readings(sentence, draft),
            *bid_readings(sentence, draft),
            *house_rule_readings(sentence, draft),
            *recipe_readings(sentence, draft, said),
            *own_rule_readings(sentence, draft),
        ]
    )
    found = best_first([*found, *_two_at_once(sentence, found[:_MOST_COMBINED])])
    return [*found, *for_one_count(sentence, draft, found[:_MOST_COMBINED])]


def _distinct(readings: Sequence[Reading]) -> list[Reading]:
    best: dict[str, Reading] = {}
    for reading in best_first(readings):
        meaning = sorted(reading.changes.items()) or reading.key + reading.lacks
        best.setdefault(repr(meaning), reading)
    return [*best.values()]


def _varied(readings: Sequence[Reading]) -> list[Reading]:
    """The readings, with each further one of a kind doubted more, so that no kind has them all."""
    kinds = [it.key or "".join(path[0] for path in it.changes) for it in readings]
    found = []
    for at, reading in enumerate(readings[:_MOST_VARIED]):
        doubt = _FOR_ONE_MORE * min(kinds[:at].count(kinds[at]), _MOST)
        is_a_copy = any(_says_less(reading, it) for it in readings[:at])
        found.append(reading.doubted(doubt + (_FOR_A_COPY if is_a_copy else 0)))
    return best_first(found)


def _says_less(reading: Reading, other: Reading) -> bool:
    """Whether it is a house rule with the other's effect, from fewer of the sentence's words."""
    own, others = (
        [rule.get("then") for rule in it.changes.values() if isinstance(rule, dict)]
        for it in (reading, other)
    )
    return any(own) and own == others and reading.credit.keys() < other.credit.keys()


def _two_at_once(sentence: Sentence, readings: Sequence[Reading]) -> Iterator[Reading]:
    """Two rules, one on each side of a comma, an "and" or a "but"."""
    joins = [at for at, it in enumerate(sentence.terms) if it in _JOINING]
    definite = [it for it in readings if it.changes and it.doubt < _SURE and not it.is_guess]
    for pair in combinations(definite, 2) if joins else ():
        paths = [
            {path[: 1 if path[0] == "house_rules" else 2] for path in it.changes} for it in pair
        ]
        if paths[0] & paths[1]:
            continue
        for at, (first, second) in ((at, order) for at in joins for order in (pair, pair[::-1])):
            left = {place: it for place, it in first.credit.items() if place < at}
            right = {place: it for place, it in second.credit.items() if place > at}
            lost = (first.credit.keys() - left) | (second.credit.keys() - right)
            if lost.isdisjoint([*sentence.numbers, *sentence.denials]):
                doubt = max(first.doubt, 0) + max(second.doubt, 0) + _FOR_TWO_RULES
                least = min(sum(left.values()), sum(right.values()))
                if least > _LEAST_OF_EACH_RULE:
                    yield Reading({**first.changes, **second.changes}, merged(left, right), doubt)


def _adds_to(found: Sequence[Candidate], new: Candidate) -> bool:
    if new.kind == "explanation":  # It is of use only where no value was made out.
        return not any(it.key == new.key or it.kind == new.kind for it in found)
    if new.kind == "already" and any(it.kind == new.kind for it in found):
        return False
    return all(it.says != new.says for it in found)


def _tried(reading: Reading, sentence: Sentence, draft: Draft) -> Candidate | str:
    """The candidate; or else why it cannot be played, if that is worth telling."""
    missed = _unaccounted(reading, sentence)
    words = [*dict.fromkeys(sentence.words[at].text for at in missed)]
    # What is passed over may be just what the game does not have.
    limits = {at for at, it in enumerate(sentence.terms) if it in listed_terms("limiting")}
    is_whole = not (reading.is_guess or _passes_over_sense(reading, sentence) or limits & {*missed})
    if reading.lacks:
        says = f"Your game is so already: it has no rule such as “{reading.lacks}”."
        return Candidate("already", says, words) if is_whole else ""
    if not reading.changes:
        return explaining(SETTINGS[reading.key], words)
    changes = nested(reading.changes)
    result = _played(draft, changes)
    if isinstance(result, str):
        return result
    edit, after = result
    if after.games == draft.games:
        now = _as_it_is(reading, draft)
        says = f"Your game has this already. {now}"
        return Candidate("already", says, words, reading.key) if is_whole and now else ""
    if any(path[0] == "customs" and len(path) == 2 for path in reading.changes):
        [name] = changes["customs"]
        text = topics_of(sections(after.rules))[f"customs.{fold(name)}"].text
        says = f"Keep it as a custom, printed with the rules but not enforced: {printable(text)}"
        return Candidate("custom", says, (), "", changes, after)
    says = printable(reading.says or _said_back(reading, draft, after))
    return Candidate("change", says, words, reading.key, edit.changes, after)


def _said_back(reading: Reading, draft: Draft, after: Draft) -> str:
    [path, *others] = reading.changes
    if path[2:] == ENABLED and not others:
        topic = topics_of(sections(draft.rules))[f"{path[0]}.{fold(path[1])}"]
        return f"Take out {quoted(topic.name)}: {topic.text}"
    if path[0] == "ranking" and not others:  # The sheet would list every card of every suit.
        return _as_answered(path, reading.changes[path])
    lines = shortened(what_changed(draft, after), _MOST_LINES)
    lines += _as_to_own_rules(reading, draft)
    is_occasional = path[0] == "by_players" and path[1] != str(draft.rules.players)
    return " ".join([*lines, "The usual game stays as it is."] if is_occasional else lines)


def _as_to_own_rules(reading: Reading, draft: Draft) -> Iterator[str]:
    """Whether a house rule replaces one of the game's, or is played beside those like it."""
    for (table, *name), rule in reading.changes.items():
        if table == "house_rules" and len(name) == 1:
            sheet = topics_of(sections(draft.rules))
            if old := sheet.get(f"{table}.{fold(name[0])}"):
                yield f"It takes the place of what you have now: {old.text}"
            else:
                kept = (sheet[f"{table}.{fold(it)}"].name for it in rules_alike(rule, draft))
                yield from (f"You keep {quoted(it)} as well." for it in kept)


def _as_answered(path: KeyPath, value: object) -> str:
    entry = SETTINGS[".".join(path)]
    return f"{label(entry)}: {answer(entry, value)}."


def explaining(entry: Entry, unaccounted: Sequence[str] = ()) -> Candidate:
    assert entry.setting is not None
    says = f"{label(entry)}: {with_labels(entry.setting.meaning)}"
    return Candidate("explanation", says, unaccounted, entry.key)


def _played(draft: Draft, changes: Changes) -> tuple[Edit, Draft] | str:
    """The edit and the draft after it; or else why it cannot be played, if that is worth telling.

    A conflict gets its first fix, such as a smaller kiddie for more players.
    """
    edit = writing(draft, changes)
    after = attempt(draft, edit)
    if isinstance(after, Conflict) and after.fixes:
        fix, count = after.fixes[0].changes, value_at(changes, PLAYERS)
        changes = edit.plus(value_at(fix, only_with(count, ())) or fix).changes
        edit = writing(draft, changes)
        after = attempt(draft, edit)
    if isinstance(after, Conflict):
        return ""
    for warning in new_warnings(draft, after):
        if applies := warning.facts.get("applies"):
            return f"it applies only {applies}"
        if is_proof(warning) or warning.code in _IDLE:
            return ""
    return Edit(changes), after


def _passes_over_sense(reading: Reading, sentence: Sentence) -> bool:
    return not {*sentence.numbers, *sentence.denials} <= reading.credit.keys()


def _unaccounted(reading: Reading, sentence: Sentence) -> list[int]:
    return [
        at
        for at, term in enumerate(sentence.terms)
        if at not in reading.credit and at not in sentence.contrasted
        if not is_small(term) and term not in listed_terms("general")
        if not (term == stem("only") and sentence.numbers.keys() & {at + 1, at + 2})
    ]


def _as_it_is(reading: Reading, draft: Draft) -> str:
    """What the rules sheet says of the settings that a reading would leave as they are."""
    sheet, lines = topics_of(sections(draft.rules)), []
    for path, value in reading.changes.items():
        key = ".".join(path)
        ids = setting_words()[key].topics if key in SETTINGS else [".".join(path[-2:])]
        ids = [f"contracts.{fold(path[2])}"] if path[1:2] == ("contracts",) else ids
        if key in SETTINGS and not draft.has(path):
            return ""
        if key in SETTINGS and key != "auction.bids":
            lines.append(_as_answered(path, value))
        else:
            lines += [sheet[it].text for it in ids if it in sheet]
    return printable(" ".join(dict.fromkeys(lines)))


def _situation(draft: Draft, candidate: Candidate) -> Difference | None:
    """One position that the change decides differently. This takes longer than the search."""
    if candidate.after is None or candidate.kind != "change":
        return None
    for count, game in candidate.after.games.items():
        before = draft.games.get(count, draft.rules)
        if game != before and (found := first_difference(before, game)):
            return found
    return None


def situation_lines(draft: Draft, candidate: Candidate) -> list[str]:
    if (found := _situation(draft, candidate)) is None:
        return []
    return [f"For example: {found.subject}", f"Now: {found.first}", f"With this: {found.second}"]


def as_json(draft: Draft, candidate: Candidate) -> dict[str, Any]:
    found = _situation(draft, candidate)
    return {
        "kind": candidate.kind,
        "says": candidate.says,
        "changes": candidate.changes,
        "setting": candidate.key or None,
        "unaccounted": [*candidate.unaccounted],
        "situation": found
        and {"position": found.subject, "before": found.first, "after": found.second},
    }
