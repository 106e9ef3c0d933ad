"""Keeping the referee's answer to a question as an example, and the form that asks one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ..cards import SUIT_NAMES
from ..config.pipeline import with_players
from ..config.schema.example import EXAMPLES
from ..errors import FortyFivesError, RulesetError, UnreadableError
from ..loading import compile_rules
from ..prompts import Option
from ..rules.ruleset import Rules
from ..situations.examples import example_table
from ..situations.flags import (
    SIDES,
    FlagError,
    flags_of,
    given_for,
    is_needed,
    read_flag,
    read_situation,
)
from ..situations.kinds import KINDS, LackingError, Situation
from ..situations.wording import describe, verdict
from ..terms import FEWEST_PLAYERS, MOST_PLAYERS, TRICKS
from ..words import capital, fold, printable, quoted
from .draft import Draft
from .edits import Edit
from .fields import ASKED, Control, Form, Inputs, NoSuchRuleError, option, read_field
from .prompts import Box, FieldGroup, FormField, command

_QUESTIONS = {
    "score": "What does a hand score?",
    "legal": "Which cards may be played?",
    "trick": "Which card takes a trick?",
    "bid": "What may be bid?",
}
_CARDS, _EACH = "such as 5S JS AH 10D", "with commas between, A first"
# What each flag is called, and how it is typed if it is not picked.
_LABELS = {
    "hand": ("The cards held", _CARDS),
    "cards": ("The cards played, in order", _CARDS),
    "trump": ("Trump", ""),
    "led": ("The card led", "such as 2S"),
    "played": ("The cards played since the lead", "such as JS 3D"),
    "demoted": ("An ace that was not robbed with", "such as AS"),
    "called": ("The card that the bidder called", "such as JS"),
    "trick": ("Which trick it is", ""),
    "bids": ("The calls so far", "such as pass, 15, pass"),
    "scores": ("The scores before the hand", _EACH),
    "sets": ("How often each side has been set", _EACH),
    "hand-number": ("Which hand it is", "counting from 1"),
    "dealer": ("Who deals", ""),
    "bidder": ("Who won the bidding", ""),
    "bid": ("The bid", ""),
    "partner": ("Who held the called card", ""),
    "tricks": ("How many tricks each side took", _EACH),
    "trick-winners": ("Who took each trick, in order", "such as A, A, B, A, B"),
    "best-trump-side": ("Who played the best trump", ""),
    "best-trump": ("Which card the best trump was", "such as JS"),
    "best-trump-trick": ("Which trick the best trump took", ""),
    "cannot-win": ("Who had the ace, and did not rob", "such as B"),
    "players": ("How many play", ""),
}
_USUAL = ("led", "bids", "scores", "bidder", "bid", "tricks", "best-trump-side")


def _rules_for(draft: Draft, players: int | None) -> Rules:
    if not players:
        return draft.rules
    return compile_rules(with_players(draft.resolved.layers, players)).rules


def keeping(draft: Draft, name: str, situation: Situation, replacing: str = "") -> Edit:
    """Keep the present answer. An example of that name gives way only if it asks the same."""
    name = printable(name).strip()
    if not name:
        raise UnreadableError("give the example a name")
    for old in draft.examples:
        if fold(old.name) == fold(name) != replacing and old.situation != situation:
            problem = f"another question is already kept as {quoted(old.name)}"
            raise UnreadableError(f"{problem}; choose another name")
    answer = situation.answer(_rules_for(draft, getattr(situation, "players", None)))
    new, old_path = (EXAMPLES, fold(name)), (EXAMPLES, replacing or fold(name))
    is_renamed = replacing and draft.spelt(old_path)[1] != name
    changes = {EXAMPLES: {name: example_table(situation, answer)}}
    return Edit(changes, [old_path], (new, old_path) if is_renamed else None)


def example_out(draft: Draft, sent: Inputs) -> Form:
    path = (EXAMPLES, sent.one("name"))
    if path not in draft.own:
        raise NoSuchRuleError
    return Form(f"Example “{draft.spelt(path)[1]}”", [], partial(Edit, {}, [path]), "Take it out")


def example_form(draft: Draft, sent: Inputs) -> Form:
    old = next((it for it in draft.examples if fold(it.name) == sent.one("name")), None)
    table = draft.own.get((EXAMPLES, sent.one("name"))) or {}
    given = given_for(old.situation) if old and old.situation else table.get("given")
    kinds = [ask for ask in KINDS if ask != "bid" or draft.rules.bidding]
    control = Control([option(_QUESTIONS[ask], ask) for ask in kinds])
    usual = next((ask for ask in kinds if ask == fold(str(table.get("ask")))), kinds[0])
    ask = read_field("ask", "What is the question?", control, usual, sent)
    asking = _Asking(draft, KINDS[ask.value], given if isinstance(given, dict) else {}, sent)
    box = Control(boxes=[Box("text", "")])
    name = read_field("called", "A name for the example", box, old.name if old else "", sent)
    groups = [FieldGroup([ask]), asking.group(), FieldGroup([name])]

    def edit() -> Edit:
        return keeping(draft, name.value, asking.situation()[0], sent.one("name"))

    now = []
    with suppress(UnreadableError):
        situation, rules = asking.situation()
        now = [describe(situation, rules), verdict(situation, situation.answer(rules), rules)]
    out = command("change", form="example-out", name=sent.one("name"))
    return Form(
        f"Example “{old.name}”" if old else "A new example",
        groups,
        edit,
        "Keep this answer",
        "The answer is kept with your rules, and printed on the sheet. If a later change makes "
        "the rules say otherwise, you are told.",
        alternative=Option(out, "Take it out") if old else None,
        now=now,
        is_filled=bool(old),
    )


class _Asking:
    """The fields of one question. One that the answer turns out to depend on is added."""

    def __init__(
        self, draft: Draft, kind: type[Situation], given: dict[str, Any], sent: Inputs
    ) -> None:
        self._draft, self._kind, self._given, self._sent = draft, kind, given, sent
        self._rules, self._flags = draft.rules, flags_of(kind)
        self._fields: dict[str, FormField] = {}
        is_fresh = f"{kind.ask}-{next(iter(self._flags))}" not in sent.all(ASKED)
        for flag in sorted(self._flags, key=lambda flag: flag != "players"):
            is_there = self._name(flag) in (*sent.all(ASKED), sent.one("add"))
            is_usual = flag in given or (not given and flag in _USUAL and self._applies(flag))
            is_there |= is_fresh and is_usual
            if self._is_required(flag) or (is_there and sent.one("drop") != self._name(flag)):
                self._add(flag)
        with suppress(FortyFivesError):
            try:
                self._read().answer(self._rules)
            except LackingError as error:
                self._add(error.flag)

    def _name(self, flag: str) -> str:
        return f"{self._kind.ask}-{flag}"

    def _is_required(self, flag: str) -> bool:
        """The first flag always is, so that a form that is sent back can be told from a new one."""
        return is_needed(self._flags[flag]) or flag == next(iter(self._flags))

    def _applies(self, flag: str) -> bool:
        rules = self._rules
        needs: dict[str, object] = {
            **dict.fromkeys(("bidder", "bid", "sets"), rules.bidding),
            **dict.fromkeys(("partner", "called", "trick"), rules.partner),
            **dict.fromkeys(("demoted", "cannot-win"), rules.robbing),
            "best-trump-side": not rules.pool,
        }
        return bool(needs.get(flag, True))

    def _add(self, flag: str) -> None:
        label, hint = _LABELS[flag]
        options, usual = [option(*each) for each in self._values(flag)], self._given.get(flag, "")
        control = Control(options, [] if options else [Box("text", capital(hint))])
        if options and usual == "":
            usual = self._rules.players if flag == "players" else next(self._values(flag))[1]
        field = read_field(self._name(flag), label, control, usual, self._sent)
        self._fields[flag] = replace(field, is_optional=not self._is_required(flag))
        if flag == "players":
            with suppress(FortyFivesError):
                self._rules = _rules_for(self._draft, read_flag(flag, field.value, 0))

    def _values(self, flag: str) -> Iterator[tuple[str, object]]:
        rules = self._rules
        if flag == "trump":
            yield from ((capital(name), suit) for suit, name in SUIT_NAMES.items())
        elif flag == "bid" and rules.bidding:
            names = [bid.name for bid in rules.bidding.playable]
            yield from ((name, int(name) if name.isdecimal() else name) for name in names)
        elif flag in ("dealer", "bidder", "partner", "best-trump-side"):
            yield from ((f"Side {side}", side) for side in SIDES[: rules.sides])
            yield from [("Nobody", "none")] if flag in ("partner", "best-trump-side") else []
        elif flag in ("trick", "best-trump-trick"):
            yield from ((str(number), number) for number in range(1, TRICKS + 1))
        elif flag == "players":
            yield from ((str(count), count) for count in range(FEWEST_PLAYERS, MOST_PLAYERS + 1))

    def group(self) -> FieldGroup:
        fields = [self._fields[flag] for flag in self._flags if flag in self._fields]
        spare = [flag for flag in self._flags if flag not in self._fields and self._applies(flag)]
        options = [Option(self._name(flag), _LABELS[flag][0]) for flag in spare]
        return FieldGroup(fields, invitation="Say more about it", spare=options)

    def _read(self) -> Situation:
        given = {flag: field.value for flag, field in self._fields.items() if field.value != ""}
        return read_situation(self._kind, given, self._rules.sides)

    def situation(self) -> tuple[Situation, Rules]:
        """What is asked, and the rules that answer it. Raises UnreadableError if they cannot."""
        try:
            situation = self._read()
            situation.answer(rules := _rules_for(self._draft, getattr(situation, "players", None)))
        except FlagError as error:
            raise UnreadableError(f"{_LABELS[error.flag][0]}: {error.problem}") from None
        except LackingError as error:
            raise UnreadableError(error.problem) from None
        except RulesetError as error:
            raise UnreadableError(error.diagnostics[0].problem) from None
        except FortyFivesError as error:
            raise UnreadableError(str(error)) from None
        return situation, rules
