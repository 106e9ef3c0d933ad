"""The table's commands and prompts that are not moves, and the wording of a hint."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from ..bots.hints import Hint
from ..cards import SUIT_NAMES, Style
from ..engine.actions import Action
from ..english.bid_odds import chances_of_making
from ..english.moves import describe, wording
from ..prompts import Option, Prompt
from ..words import capital, in_100, listed, percent


class Command(StrEnum):
    """The first word of a command. Any other command is a move, in its notation."""

    ANYWAY = "anyway"  # Then a move, which is made without its warning.
    UNDO = "undo"
    ALLOW_UNDO = "allow-undo"
    REFUSE_UNDO = "refuse-undo"  # Whoever asked withdraws with it.
    NEXT_HAND = "next-hand"  # Then the number of the hand whose result has been read.
    NEXT_MATCH = "next-match"
    SHOW_CARDS = "show-cards"


class PromptId(StrEnum):
    """The id of each prompt. A move's prompt has the name of its phase."""

    WAIT = "wait"
    WARNING = "warning"
    UNDO = "undo"
    NEXT_HAND = "next-hand"
    NEXT_MATCH = "next-match"  # Of a series.
    ANOTHER_MATCH = "another-match"
    HAND_OVER = "hand-over"


def wait_prompt(name: str = "", *, is_away: bool = False, is_free: bool = False) -> Prompt:
    """Nothing is asked. `name` is the person whom the table is waiting for, if it is."""
    why = ", who is away" if is_away else ", whose seat is empty" if is_free else ""
    return Prompt(id=PromptId.WAIT, text=f"Waiting for {name}{why}." if name else "")


def warning_prompt(warning: str, action: Action, style: Style) -> Prompt:
    option = Option(f"{Command.ANYWAY} {action}", describe(action, style))
    return Prompt(id=PromptId.WARNING, text=warning, options=(option,))


def undo_prompt(
    seat: int | None, asker: int, waiting_for: Collection[int], names: Sequence[str]
) -> Prompt:
    refuse = Option(Command.REFUSE_UNDO, "Let the move stand")
    if seat in waiting_for:
        allow = Option(Command.ALLOW_UNDO, "Allow it", is_suggested=True)
        text = f"{names[asker]} asks to take back their last move."
        return Prompt(id=PromptId.UNDO, text=text, options=(allow, refuse))
    text = f"Waiting for {listed(names[it] for it in sorted(waiting_for))} to allow the undo."
    return Prompt(id=PromptId.UNDO, text=text, options=() if seat is None else (refuse,))


def next_hand_prompt(headline: str, hand_number: int, *, may_answer: bool) -> Prompt:
    option = Option(f"{Command.NEXT_HAND} {hand_number}", "Next hand", is_suggested=True)
    return Prompt(id=PromptId.NEXT_HAND, text=headline, options=(option,) if may_answer else ())


def next_match_prompt(headline: str, *, series_is_over: bool, may_answer: bool) -> Prompt:
    id = PromptId.ANOTHER_MATCH if series_is_over else PromptId.NEXT_MATCH
    label = "Another match" if series_is_over else "Next match"
    option = Option(Command.NEXT_MATCH, label, is_suggested=not series_is_over)
    return Prompt(id=id, text=headline, options=(option,) if may_answer else ())


def hand_over_prompt(name: str, device: str) -> Prompt:
    option = Option(Command.SHOW_CARDS, "See your cards", is_suggested=True)
    text = f"Pass the {device} to {name}. Everyone else, look away."
    return Prompt(id=PromptId.HAND_OVER, text=text, options=(option,))


class WordedHint(NamedTuple):
    text: str
    cards: tuple[str, ...]  # Those of the hand that the move uses.


def worded_hint(hint: Hint, style: Style) -> WordedHint:
    text = f"Hint: {describe(hint.action, style)}. {capital(hint.reason)}."
    if hint.odds and hint.odds.making:
        making = chances_of_making(hint.odds.making, hint.action)
        text += f" In {SUIT_NAMES[hint.odds.suit]}, your best suit, you would make {making}."
    moves = [f"{describe(move, style)}, {percent(chance)}" for move, chance in hint.chances.items()]
    if moves:
        text += f" Your chance of the match: {'; '.join(moves)}."
    if hint.odds and hint.action in hint.chances:
        best, chance = next(iter(hint.chances.items()))
        if best in hint.odds.making and in_100(chance) > in_100(hint.chances[hint.action]):
            text += f" To {describe(best, style)} may gain a little, but is not sound."
    return WordedHint(text, tuple(map(str, wording(hint.action).cards or ())))
