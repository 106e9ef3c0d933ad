"""Asking a player about their table's rules, in their own words."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..cards import JOKER
from ..config.merging.one_file import stem_of
from ..config.schema.card_kinds import OFF_SUITS
from ..config.schema.kinds import Number, Switch
from ..config.schema.written_values import BadValueError
from ..errors import RulesetError
from ..rules.ruleset import Rules
from ..words import capital, fold
from . import keyboard, output
from .catalogue import bundled_games, summary
from .new_file import Draft
from .shortcuts import seating, without_thirty_for_sixty

Changes = dict[str, object]


class Question(NamedTuple):
    text: str
    now: object  # What Enter keeps.
    changes: Callable[[str], Changes]


def interview(path: Path) -> Draft:
    keyboard.edit_lines()
    output.say("A few questions about your table's rules. Enter keeps the answer in [brackets].")
    games = bundled_games()
    output.say("\nWhich game is closest to yours?")
    for number, (name, rules) in enumerate(games.items(), start=1):
        output.say(f"  {number:>2}. {name:<22} {summary(rules)}")
    by_number = {str(number): name for number, name in enumerate(games, start=1)}
    draft = None
    while draft is None:
        answer = keyboard.read_line("Its number or name [1]: ") or "1"
        try:
            draft = Draft(path, by_number.get(answer, answer))
        except RulesetError as error:
            _object(error)
    draft.change({"name": stem_of(path)})
    for question in _questions(draft):
        _ask(question, draft)
    output.say()
    return draft


def _ask(question: Question, draft: Draft) -> None:
    *lead, last = question.text.split("\n")
    output.say("\n".join(["", *lead]))
    while answer := keyboard.read_line(f"{last} [{question.now}]: "):
        try:
            draft.change(question.changes(answer))
        except BadValueError as mistake:
            output.say(f"  Please {mistake.fix}.")
        except RulesetError as error:
            _object(error)
        else:
            return


def _object(error: RulesetError) -> None:
    for each in error.diagnostics:
        if each.severity == "error":
            message = each.message.replace(f"{each.key} cannot", "that cannot")
            output.say(output.wrapped(capital(message), "  "))


def _open(text: str, key: str, now: object) -> Question:
    return Question(text, "none" if now is None else now, lambda answer: {key: answer})


def _yes_or_no(text: str, now: bool, if_yes: Changes, if_no: Changes) -> Question:
    def changes(answer: str) -> Changes:
        if not isinstance(yes := Switch().tidy(answer), bool):
            raise BadValueError("", "answer yes or no")
        return {} if yes == now else if_yes if yes else if_no

    return Question(text, "yes" if now else "no", changes)


def _menu(text: str, key: str, now: object, choices: Mapping[str, Any]) -> Question:
    values = {str(number): value for number, value in enumerate(choices.values(), start=1)}
    lines = [f"  {number}. {words}" for number, words in zip(values, choices, strict=True)]

    def changes(answer: str) -> Changes:
        if fold(answer) in ("no", "none") and {"no", "none"} & set(map(str, choices.values())):
            return {key: "none"}
        if answer not in values:
            raise BadValueError("", f"type a number from 1 to {len(values)}")
        return {key: values[answer]}

    kept = next((number for number, value in values.items() if value == now), "as it is")
    return Question("\n".join([text, *lines, "Its number"]), kept, changes)


def _questions(draft: Draft) -> Iterator[Question]:
    """Lazy, so that each question sees the answers before it."""
    yield _open("What do you call your game?", "name", draft.rules.name)
    yield Question(
        "How many play?",
        draft.rules.players,
        lambda answer: (
            seating(draft.rules, int(answer)) if answer.isdecimal() else {"table.players": answer}
        ),
    )
    players = draft.rules.players
    if teams := [n for n in range(2, players // 2 + 1) if players % n == 0]:
        choices: dict[str, Any] = {f"In {n} teams of {players // n}": n for n in teams}
        now = draft.rules.settings["table"]["teams"]
        yield _menu("How do you sit?", "table.teams", now, choices | {"Each alone": "none"})
    if draft.rules.bidding:
        yield _open(
            "How many cards in the kiddie (0 to 5)?", "deal.kiddie", draft.rules.table.kiddie
        )
        if bids := without_thirty_for_sixty(draft.rules):
            yield _yes_or_no('Do you play "30 for 60"?', True, {}, bids)
        holds = {"No": "no", "Yes, and that ends it": "wins"}
        holds |= {"Yes, and that bidder may raise": "duel", "Yes, and anyone may raise": "reopens"}
        text = "May the dealer hold, taking a bid without raising it?"
        yield _menu(text, "auction.dealer_hold", draft.rules.bidding.dealer_hold, holds)
    yield from _card_questions(draft.rules)
    scoring, ending = draft.rules.scoring, draft.rules.ending
    yield _open("Extra points for the best trump?", "scoring.best_trump_bonus", scoring.bonus)
    if not ending.mid_hand:
        text = "Does landing on some score send you back to zero? Give it, or none"
        yield _open(text, "scoring.back_to_zero", scoring.back_to_zero)
    if ending.hands:
        yield _open("How many hands in a match?", "match.hands", ending.hands)
    else:
        yield _open("What score wins?", "match.target", ending.target)
    if draft.rules.bidding and not ending.hands:
        key, text = "match.must_bid_to_win", "Must you make a bid to go out?"
        yield _yes_or_no(text, ending.must_bid_to_win, {key: True}, {key: False})
    if draft.rules.bidding:
        yield from _house_rule_questions()


def _house_rule_questions() -> Iterator[Question]:
    def asking(text: str, name: str, fact: str, more: Changes, then: Changes) -> Question:
        def changes(answer: str) -> Changes:
            if not (number := Number(off=False).tidy(answer)):
                return {}
            when = {fact: {"at_least": number}, **more}
            return {f"house_rules.{name}": {"when": when, "then": then}}

        return Question(text, "none", changes)

    text = "From some score, does only the bidder score? Give it, or none"
    yield asking(text, "bid-to-score", "score", {"role": "defender"}, {"points": 0})
    text = "Does a side lose after so many sets? Give how many, or none"
    yield asking(text, "too-many-sets", "sets", {}, {"outcome": "lose"})


def _card_questions(rules: Rules) -> Iterator[Question]:
    ranking, play = rules.settings["ranking"], rules.settings["play"]
    key, top = "ranking.top_trumps", ranking["top_trumps"].replace(str(JOKER), "")
    text = "Do you use a joker?"
    yield _yes_or_no(text, JOKER in rules.deck, {key: top.replace("J", "J Joker")}, {key: top})
    orders = {"The ace": OFF_SUITS["ace-high"], "The king": OFF_SUITS["classical"]}
    text = "Which card is highest in a suit that is not trump?"
    yield _menu(text, "ranking.off_suit", ranking["off_suit"], orders)
    top_trumps = "The top trumps (five, jack, ace of hearts, any joker)"
    text = "Reneging: which trumps may be held back when a lower trump is led?"
    choices = {top_trumps: "top-trumps", "Only the five": "5", "None": "none"}
    yield _menu(text, "play.renege", play["renege"], choices)
    text = "If you can follow suit, which trumps may you play instead?"
    choices = {"Any": "any", top_trumps: "top-trumps", "None": "none"}
    yield _menu(text, "play.trump_in", play["trump_in"], choices)
