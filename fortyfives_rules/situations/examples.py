"""The examples of a rules file: answering each, saying what is wrong with one, and writing one."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from ..cards import Style, read_cards
from ..config.layer import Layer
from ..config.pipeline import layers_of, with_players
from ..config.reading.source import KeyPath, Report
from ..config.schema.example import EXAMPLES, PARTS, Example
from ..config.schema.written_values import NO, YES, BadValueError, items_of, whole_number, word_of
from ..errors import Diagnostic, FortyFivesError
from ..findings import Finding
from ..rules.ruleset import Rules
from ..words import closest, fold, printable
from .flags import SIDES, FlagError, given_for, read_flag, read_situation
from .kinds import KINDS, Answer, LackingError, Situation
from .wording import describe, reasons, verdict

_NOTHING = ("none", "null", "nobody", "")  # TOML has no null.
_OF_A_SIDE = ("winner", "side", "bidder")


class Worked(NamedTuple):
    """An example and the referee's answer to it. It holds if it has no faults."""

    name: str
    faults: Sequence[tuple[KeyPath, Finding]]  # Each with the part of the example at fault.
    situation: Situation | None = None  # None if it cannot be asked.
    rules: Rules | None = None  # For its number of players.
    answer: Answer = {}


class _ExampleError(Exception):
    def __init__(self, part: KeyPath, finding: Finding) -> None:
        self.part, self.finding = part, finding


def worked_examples(layers: Sequence[Layer], examples: Sequence[Example]) -> list[Worked]:
    """Each example, answered by the rules of these files."""

    @cache
    def seated(players: int | None) -> Rules:
        resolved = with_players(layers, players)
        if resolved.settings is None:
            fault = next(each for each in resolved.diagnostics if each.severity == "error")
            raise FlagError("players", fault.problem)
        return Rules(resolved.settings)

    found = []
    for example in examples:
        try:
            found.append(_worked(example, seated))
        except _ExampleError as error:
            found.append(Worked(example.name, [(error.part, error.finding)]))
    return found


def in_words(example: Worked, style: Style = Style.SYMBOLS) -> str:
    """Its situation, and what the rules say happens."""
    _, _, situation, rules, answer = example
    assert situation and rules
    spot, result = describe(situation, rules, style), verdict(situation, answer, rules, style)
    return " ".join([spot, result, *reasons(answer, rules)])


def examples_that_hold(rules: Rules) -> list[Worked]:
    """The examples that hold under these very rules, which a flag may have changed."""
    examples = rules.model.examples
    worked = worked_examples(layers_of(rules.model), examples) if examples else []
    return [each for each in worked if not each.faults]


def check_examples(layers: Sequence[Layer]) -> list[Diagnostic]:
    """An error for each fault in the last file's examples. Those of its parents do not count."""
    report, examples = Report(), layers[-1].examples
    if not examples or with_players(layers, None).settings is None:
        return []  # The file is playable only with its overrides.
    worked = worked_examples(layers, [*examples.values()])
    for name, each in zip(examples, worked, strict=True):
        for part, finding in each.faults:
            path = (EXAMPLES, name, *part)
            while path not in layers[-1].spots:  # What is missing is told at what should hold it.
                path = path[:-1]
            spot = layers[-1].spots[path]
            place = spot.value if finding.code == "wrong-example" else spot.key
            report.error(place, ".".join(path), finding)
    return report.diagnostics


def example_table(situation: Situation, answer: Answer) -> dict[str, Any]:
    """A situation and its answer, as a rules file keeps them."""
    expect = {}
    for field, value in situation.outcome(answer).items():
        if value is None:
            expect[field] = _NOTHING[0]
        else:
            expect[field] = SIDES[value] if field in _OF_A_SIDE else value
    given = given_for(situation)
    return {"ask": situation.ask, **({"given": given} if given else {}), "expect": expect}


def _worked(example: Example, seated: Callable[[int | None], Rules]) -> Worked:
    name, table = example.name, example.table
    kind = _kind_of(example)
    given = {flag.lstrip("-"): value for flag, value in table.get("given", {}).items()}
    try:
        players = given.get("players")
        rules = seated(None if players is None else read_flag("players", players, 0))
        situation = read_situation(kind, given, rules.sides)
        answer = situation.answer(rules)
    except FlagError as error:
        finding = Finding("bad-example-flag", name=name, flag=error.flag, why=error.problem)
        raise _ExampleError(("given", error.flag), finding) from None
    except LackingError as error:
        finding = Finding("unanswerable-example", name=name, why=error.problem, flag=error.flag)
        raise _ExampleError(("given",), finding) from None
    except FortyFivesError as error:
        finding = Finding("unanswerable-example", name=name, why=str(error))
        raise _ExampleError(("given",), finding) from None
    return Worked(name, [*_wrong_answers(example, answer)], situation, rules, answer)


def _kind_of(example: Example) -> type[Situation]:
    name, table = example.name, example.table
    for part in table:
        if part not in PARTS:
            meant = closest(part, PARTS)
            finding = Finding("bad-example", name=name, fault="unknown", part=part, meant=meant)
            raise _ExampleError((part,), finding)
    if (kind := KINDS.get(word_of(table.get("ask")) or "")) is None:
        kinds = [f'"{ask}"' for ask in KINDS]
        raise _ExampleError(("ask",), Finding("bad-example", name=name, fault="ask", kinds=kinds))
    if not isinstance(table.get("given", {}), dict):
        raise _ExampleError(("given",), Finding("bad-example", name=name, fault="given"))
    if not (table.get("expect") and isinstance(table["expect"], dict)):
        raise _ExampleError(("expect",), Finding("bad-example", name=name, fault="expect"))
    return kind


def _wrong_answers(example: Example, answer: Answer) -> Iterator[tuple[KeyPath, Finding]]:
    name, fields = example.name, {fold(field): field for field in answer}
    for key, expected in example.table["expect"].items():
        if (field := fields.get(key)) is None:
            meant, known = closest(key, answer), [*answer]
            finding = Finding("bad-example-field", name=name, field=key, meant=meant, fields=known)
            yield ("expect", key), finding
        elif not _agrees(field, expected, answer[field]):
            reasons, settings = _deciders(field, expected, answer)
            is_lettered = field in _OF_A_SIDE and "card" not in answer and answer[field] is not None
            finding = Finding(
                "wrong-example",
                name=name,
                field=field,
                expected=_as_written(expected),
                found=_as_written(SIDES[answer[field]] if is_lettered else answer[field]),
                settings=[*dict.fromkeys(filter(None, settings))],
                reason=next(filter(None, reasons), ""),
            )
            yield ("expect", key), finding


def _as_written(value: object) -> str:
    text = json.dumps(_NOTHING[0] if value is None else value, ensure_ascii=False, default=str)
    return printable(text)


def _agrees(field: str, expected: object, found: object) -> bool:
    """Whether an answer is as expected, which may be written as text or as it would be typed."""
    if found is None:
        return expected is None or word_of(expected) in _NOTHING or _is_no(field, expected)
    if isinstance(found, bool):
        return word_of(expected) in (YES if found else NO)
    if isinstance(found, int):
        is_letter = field in _OF_A_SIDE and word_of(expected) == SIDES[found].lower()
        return is_letter or whole_number(expected) == found
    if isinstance(found, dict):
        parts = {fold(part): part for part in found}
        return isinstance(expected, dict) and all(
            (part := parts.get(fold(str(key)))) and _agrees(part, value, found[part])
            for key, value in expected.items()
        )
    if isinstance(found, list):
        items = _items(expected)
        if field == "legal":  # In any order.
            return sorted(map(_spelling, items)) == sorted(map(_spelling, found))
        return len(items) == len(found) and all(map(_agrees, [field] * len(found), items, found))
    return _spelling(expected) == _spelling(found)


def _is_no(field: str, expected: object) -> bool:
    """`winner = false` says that there is none, but `made = false` says that there was a bid."""
    return field != "made" and word_of(expected) in NO


def _items(written: object) -> list[object]:
    if written is None or word_of(written) in _NOTHING:
        return []
    if isinstance(written, str):
        with suppress(FortyFivesError):
            return [*read_cards(written)]
    try:
        return items_of(written)
    except BadValueError:
        return [written]


def _spelling(value: object) -> str:
    """One spelling for a card or a bid, however it was written."""
    with suppress(FortyFivesError):
        return " ".join(map(str, read_cards(str(value))))
    return fold(str(value))


def _deciders(field: str, expected: object, answer: Answer) -> tuple[list[str], list[str]]:
    """The reasons and the settings behind the part of an answer that was not expected."""
    if "legal" in answer:
        wanted = {*map(_spelling, _items(expected))}
        rulings = [
            each
            for each in answer.get("cards") or answer["calls"]
            if (_spelling(each.get("card") or each["call"]) in wanted) != each["legal"]
        ]
        if field != "legal" or not rulings:
            return [], [] if "cards" in answer else ["auction.rounds", "auction.dealer_hold"]
        return [each["reason"] for each in rulings], [each["setting"] for each in rulings]
    if field not in ("scores", "made", "pool", "lines", "house_rules"):
        return [answer["reason"]], [answer["setting"] or "match.target"]
    scores = _items(expected) if field == "scores" else []
    wanted_scores = dict(enumerate(map(whole_number, scores)))
    sides = [at for at, score in enumerate(answer["scores"]) if wanted_scores.get(at) != score]
    lines = [line for line in answer["lines"] if line["side"] in sides]
    if field == "made":
        lines = [line for line in lines if line["setting"].startswith(("scoring.", "auction."))]
    # Last in, first named: a house rule or a set bid overrides the tricks.
    return [], [line["setting"] for line in reversed(lines)] or ["scoring.trick"]
