"""The question for each decision, and reading its answer.

Menu choices are `#1`, `#2` ..., since every digit is some rank or bid and most letters are some
rank or suit.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, assert_never

from ...bots.advice import Advice
from ...cards import RANKS, Card, Style
from ...engine.actions import Action, Announce, Decline, Play, Rob
from ...engine.discards import Discards
from ...engine.notation import read_move
from ...engine.view import View, may_rob
from ...english import questions
from ...english.menu_choices import spelt_out
from ...english.moves import describe
from ...errors import AmbiguousMoveError, UnreadableError
from ...table.answers import suggested_move
from ...table.scene import sorted_hand
from ...words import capital, fold, listed

_SPOKEN = {"p": "pass", "five": "5", "ten": "10", "fifteen": "15", "twenty": "20"}
_SPOKEN |= {"twenty-five": "25", "thirty": "30", "thirty-for-sixty": "30 for 60"}


class Question(NamedTuple):
    text: str
    prompt: str = "> "
    default: Action | None = None  # What Enter does.
    choices: Sequence[str] = ()  # What #1, #2 ... stand for.
    open_cards: Sequence[Card] = ()  # The cards that may be chosen.


def question(
    view: View, names: Sequence[str], style: Style, advice: Advice | None = None
) -> Question:
    """With advice, Enter takes it."""
    actions, default = view.legal_actions(), advice.action if advice else suggested_move(view)
    hand = sorted_hand(view.rules, view.hand, view.trump, view.demoted)
    choices: list[str] = [*map(str, hand)]
    open_cards: Sequence[Card] = hand
    match view.phase:
        case "deal":
            text = f"{questions.DEALING}, like 3 2, 2 3 or 1 2 2."
            choices = []
        case "bid" | "trump":
            choices, open_cards = [*map(str, actions)], ()
            menu = [f"{questions.option(it)} (#{n})" for n, it in enumerate(actions, start=1)]
            asking = (
                questions.bidding(view, names) if view.phase == "bid" else questions.NAMING_TRUMP
            )
            text = f"{asking}: {', '.join(menu)}."
        case "discard":
            assert isinstance(actions, Discards)
            text = questions.discarding(view, actions)
            text += ': name the cards to throw, or "keep" and the cards.'
            open_cards = actions.may_go
            text += f" {questions.TRUMPS_ARE_KEPT}" * (len(open_cards) < len(hand))
        case "call":
            text, open_cards = questions.CALLING, ()
            choices = []
        case "jink":
            choices, open_cards = [*map(str, actions)], ()
            text = f"{questions.jinking(view)} Stop (#1), or jink (#2) for all five?"
        case "rob":
            text = questions.turned(view, style)
            if may_rob(view):
                others = [f'"{it}"' for it in actions if type(it) is not Rob]
                text += listed([" Name a card to discard for it", *others], "or") + "."
            else:
                open_cards = ()
        case "play" | "over":
            open_cards = [action.card for action in actions if type(action) is Play]
            text = _playing(view, style, can_play=bool(open_cards))
            open_cards = open_cards or hand
        case _:
            assert_never(view.phase)
    if default is not None:
        text += f" Enter: {describe(default, style)}."
        text += f" {capital(advice.reason)}." if advice else ""
    return Question(text, default=default, choices=choices, open_cards=open_cards)


def _playing(view: View, style: Style, can_play: bool) -> str:
    text = questions.playing(view, style)
    if not may_rob(view):
        return text
    announce = ' Or type "announce".' * (Announce() in view.legal_actions())
    how = ': type "rob" and a card to discard.' if can_play else ". Name a discard."
    return f"{text.removesuffix('.')}{how}{announce}"


def read_answer(reply: str, asked: Question, view: View) -> Action:
    """The action that a typed line means. The game judges whether it is legal."""
    if not reply:
        if asked.default is None:
            raise UnreadableError('type your move, or "help"')
        return asked.default
    phase = view.phase
    reply = re.sub(r"(?i)^i(?:['’]ll| will)? (?=\w)", "", reply)  # As it is said at a table.
    if phase in ("discard", "rob", "play"):
        _refuse_bare_numbers(reply, asked)
    if phase == "play" and not any(type(action) is Play for action in view.legal_actions()):
        phase = "rob"
    elif (phase == "rob" or may_rob(view)) and reply.lower() in (
        "no",
        "n",
        "pass",
        "leave",
        "decline",
    ):
        if phase == "play":
            raise UnreadableError("to go without robbing, just play a card")
        return Decline()
    elif phase == "bid":
        reply = _SPOKEN.get(fold(re.sub(r"(?i)^bid ", "", reply)), reply)
    return read_move(spelt_out(reply, asked.choices), phase, view.hand)


def _refuse_bare_numbers(reply: str, asked: Question) -> None:
    """A lone 2 could be a two, or the second card."""
    for number in re.findall(
        r"(?<![#\w])(?<!# )[0-9]{1,2}\b(?! ?(?:of |[shdc♠♥♦♣]))", reply.lower()
    ):
        if 1 <= int(number) <= len(asked.choices):
            rank = f", or add a suit for a rank, as in {number}h" * (number in RANKS)
            raise AmbiguousMoveError(f"type #{number} for card number {number}{rank}")
