"""The questions of Find my game as prompts, and the rules that a run of replies leads to.

All that is kept between questions is the replies, so going back is dropping the last.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ...config.schema.kinds import Number
from ...config.schema.outline import SETTINGS
from ...english.rulebook import bundled_game, bundled_games
from ...errors import UnreadableError
from ...prompts import Option, Prompt
from ...rules.ruleset import Rules
from ...situations.flags import SIDES, given_for
from ...situations.kinds import Bids, Legal, Score, Situation, Trick
from ...situations.wording import question as question_about
from ...words import listed, printable
from .. import edits, labels
from ..draft import Draft
from ..fields import Inputs
from ..overview import what_changed
from .choosing import is_any_number
from .narrowing import Narrowing
from .result import assumptions, found_draft, nearest
from .rulings import CANNOT, Question

OTHER, UNSURE, NUMBER = "other", "unsure", "number"
_DOES_NOT_ARISE = "That does not arise in our game"


@dataclass(frozen=True, kw_only=True)
class SpotPrompt(Prompt):
    """A situation, and the question about it in `text`. An option's command is its reply.

    Where there is a `number_label`, the reply may also be NUMBER, sent with a `number`.
    The last two options are always OTHER and UNSURE.
    """

    id: str = "spot"
    number: int  # From 1.
    replies: Sequence[str]  # Those so far, to be sent back with `start` as `from`.
    start: str
    situation: str
    legend: str = ""  # Who its letters stand for.
    details: Sequence[str] = ()  # Statements, all of which are asked about at once.
    cards: Sequence[tuple[str, Sequence[str]]] = ()  # To picture, each row with its label.
    number_label: str = ""
    nearest: str = ""  # The name of the bundled game that fits best so far.
    ask: str  # The same situation as data: its kind and its flags, or the keys of its settings.
    given: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class FoundGamePrompt(Prompt):
    """Where the answers have led. Its `text` says what the game is nearest to."""

    id: str = "found-game"
    replies: Sequence[str]
    start: str
    nearest: str
    differences: Sequence[str]
    assumed: Sequence[str]
    unexplained: Sequence[str]  # Situations whose answer no known rule gives.
    has_more: bool  # Questions, if the person has stopped early.


def replies_in(sent: Inputs, start: Rules | None, kept: Sequence[str]) -> list[str]:
    """All the replies, once a command is obeyed. If it brings none, those `kept` are used."""
    if sent.one("again"):
        return []
    if "replies" not in sent:
        with suppress(UnreadableError):  # A later release may ask other questions.
            narrowed(start, kept)
            return [*kept]
    replies, reply = sent.one("replies").split(), "".join(sent.one("reply").split())
    if reply == NUMBER:
        reply += "".join(sent.one("number").split())
    return replies[:-1] if sent.one("back") else [*replies, *filter(None, [reply])]


def narrowed(start: Rules | None, replies: Sequence[str]) -> Narrowing:
    """Where these replies lead, from a game or from the bundled ones. Raises UnreadableError."""
    found = _narrowed(start, ())
    for count in range(1, len(replies) + 1):  # In turn, so that no run of replies recurses deeply.
        found = _narrowed(start, tuple(replies[:count]))
    return found


@lru_cache(maxsize=128)
def _narrowed(start: Rules | None, replies: tuple[str, ...]) -> Narrowing:
    if not replies:
        return Narrowing.among([start] if start else [*bundled_games().values()])
    before, reply = _narrowed(start, replies[:-1]), replies[-1]
    if (question := before.question) is None:
        raise UnreadableError("there is no question left to answer")
    if reply in (OTHER, UNSURE):
        return before.after(None, is_unsure=reply == UNSURE)
    if reply.startswith(NUMBER) and (kind := _number_asked_for(question)):
        number = kind.tidy(reply.removeprefix(NUMBER))
        if type(number) is not int or not kind.low <= number <= kind.high:
            raise UnreadableError(f"give {kind.typed()}")
        return before.after(json.dumps([number]))
    offered = {str(place): said for place, said in enumerate(_in_order(question), start=1)}
    if reply not in offered:
        raise UnreadableError("choose one of the answers")
    return before.after(offered[reply])


def _number_asked_for(question: Question) -> Number | None:
    setting = SETTINGS[keys[0]].setting if len(keys := question.keys) == 1 else None
    kind = setting.kind if setting else None
    return kind if isinstance(kind, Number) and is_any_number(keys[0]) else None


def _in_order(question: Question) -> list[str]:
    """The answers on offer, in an order that does not hint at which is expected."""

    def place(said: str) -> tuple[bool, int, str]:
        value = json.loads(said)[0] if question.keys and said != CANNOT else None
        return said == CANNOT, value if isinstance(value, int) else 0, said

    return sorted(question.offered, key=place)


def value_words(key: str, value: object, players: int) -> str:
    if value is None:
        return _DOES_NOT_ARISE
    if key == "table.teams":
        return edits.seating_label(max(players, 3), value)
    return labels.answer(SETTINGS[key], value)


def spot_prompt(found: Narrowing, replies: Sequence[str], start: str) -> SpotPrompt:
    question, players = found.question, found.likeliest.players
    assert question is not None
    situation, keys, details = question.situation, question.keys, []
    answers, other = _in_order(question), "None of these"
    if len(keys) == 1:
        chosen = [None if said == CANNOT else json.loads(said)[0] for said in answers]
        answers = [value_words(keys[0], value, players) for value in chosen]
    elif keys:
        values = zip(keys, json.loads(answers[0]), strict=True)
        details = [
            f"{labels.label(SETTINGS[key])}: {value_words(key, it, players)}" for key, it in values
        ]
        answers, other = ["Yes"], "No, not all of it"
    options = [Option(str(place), printable(said)) for place, said in enumerate(answers, start=1)]
    is_repeated = any(reply.question.situation == situation for reply in found.replies)
    is_open = not start and len(replies) > 1
    return SpotPrompt(
        text=("Once more, with other answers. " if is_repeated else "") + question_about(situation),
        options=(*options, Option(OTHER, other), Option(UNSURE, "Not sure")),
        number=len(replies) + 1,
        replies=[*replies],
        start=start,
        situation=printable(question.shown),
        legend=_legend(situation, found.likeliest),
        details=details,
        cards=_pictured(situation),
        number_label="Another number" if _number_asked_for(question) else "",
        nearest=bundled_game(nearest(found.likeliest)).name if is_open else "",
        ask=situation.ask,
        given={"keys": [*keys]} if keys else given_for(situation),
    )


def found_prompt(
    found: Narrowing, replies: Sequence[str], start: str, draft: Draft
) -> FoundGamePrompt:
    """How the answers change `draft`, which is the person's own or the nearest bundled game."""
    differences = what_changed(draft, found_draft(draft, found))
    name = printable(draft.rules.name if start else draft.parent.rules.name)
    unexplained = [
        f"{it.shown} {question_about(it.situation)}".strip()
        for it in found.unexplained
        if len(it.keys) < 2  # Each setting of a group is then asked alone, or listed as assumed.
    ]
    return FoundGamePrompt(
        text=f"Your game is {name}, {'with these differences:' if differences else 'as it is.'}",
        replies=[*replies],
        start=start,
        nearest=name,
        differences=differences,
        assumed=[*map(printable, assumptions(found))],
        unexplained=[*dict.fromkeys(map(printable, unexplained))],
        has_more=found.question is not None,
    )


def _legend(situation: Situation, rules: Rules) -> str:
    if not (isinstance(situation, Score) or (isinstance(situation, Bids) and situation.scores)):
        return ""
    who = "players" if rules.sides == rules.players else "teams"
    return f"The {who} are {listed(SIDES[: rules.sides])}."


def _pictured(situation: Situation) -> list[tuple[str, list[str]]]:
    if isinstance(situation, Trick):
        return [("Played, in order", [*map(str, situation.cards)])]
    if isinstance(situation, Legal):
        led = [("Led", [str(situation.led)])] if situation.led else []
        return [*led, ("You hold", [*map(str, situation.hand)])]
    return []
