"""The question for each decision, and the buttons that answer it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, assert_never

from ...cards import SUIT_SYMBOLS, Card, Style
from ...engine.actions import Action, Call, NameTrump, Play, Rob
from ...engine.discards import Discards
from ...engine.view import View, may_rob, playable
from ...english import questions
from ...english.moves import describe
from ...table.answers import suggested_move
from ...words import capital

_MOST_BUTTONS = 8


class Choice(NamedTuple):
    move: str  # Any cards that are ticked go after it.
    label: str
    is_main: bool = False
    sign: str = ""


class Controls(NamedTuple):
    question: str
    buttons: Sequence[Choice] = ()
    menu: Sequence[Choice] = ()  # For more choices than there is room for buttons.
    cards: Collection[Card] | None = None  # Those that may be tapped, if the move is one of cards.
    ticks: str = ""  # "checkbox" or "radio". Without either, a tap plays the card.
    ticked: Collection[Card] = ()


def controls(view: View, names: Sequence[str]) -> Controls:
    actions = view.legal_actions()
    match view.phase:
        case "bid":
            return Controls(f"{questions.bidding(view, names)}.", _buttons(actions))
        case "trump":
            return Controls(f"{questions.NAMING_TRUMP}.", _buttons(actions))
        case "jink":
            return Controls(f"{questions.jinking(view)} Go on for all five?", _buttons(actions))
        case "deal":
            return _one_of_many(view, f"{questions.DEALING}.", "Deal")
        case "call":
            return _one_of_many(view, questions.CALLING, "Call it")
        case "discard":
            assert isinstance(actions, Discards)
            return Controls(
                f"{questions.discarding(view, actions)}. Tap a card to keep or throw it.",
                [Choice("discard", "Discard", is_main=True)],
                cards=actions.may_go,
                ticks="checkbox",
                ticked=getattr(suggested_move(view), "cards", ()),
            )
        case "rob":
            question = questions.turned(view, Style.WORDS)
            return (
                _robbing(view, question) if may_rob(view) else Controls(question, _buttons(actions))
            )
        case "play" | "over":
            question = questions.playing(view, Style.WORDS)
            return (
                _robbing(view, question)
                if may_rob(view)
                else Controls(question, cards=playable(view))
            )
        case _:
            assert_never(view.phase)


def _robbing(view: View, question: str) -> Controls:
    actions = view.legal_actions()
    buttons = [Choice("rob", "Rob, and throw it", is_main=True)]
    buttons += [Choice("play", "Play it")] * bool(playable(view))
    buttons += _buttons([action for action in actions if not isinstance(action, Rob | Play)])
    cards = [*playable(view), *(action.discard for action in actions if type(action) is Rob)]
    return Controls(f"{question} Pick a card.", buttons, cards=cards, ticks="radio")


def _one_of_many(view: View, question: str, verb: str) -> Controls:
    actions, suggested = view.legal_actions(), suggested_move(view)
    choices = [_choice(action, is_main=action == suggested) for action in actions]
    if len(choices) <= _MOST_BUTTONS:
        return Controls(question, choices)
    return Controls(question, [Choice("", verb, is_main=True)], choices)


def _buttons(actions: Sequence[Action]) -> list[Choice]:
    return [_choice(action, is_main=len(actions) == 1) for action in actions]


def _choice(action: Action, *, is_main: bool) -> Choice:
    label = questions.option(action)
    if type(action) is Call:
        label = Style.WORDS.card(action.card)
    elif label == str(action):
        label = describe(action, Style.WORDS)
    sign = SUIT_SYMBOLS[action.suit] if type(action) is NameTrump else ""
    return Choice(str(action), capital(label), is_main, sign)
