"""The prompt for a seat's move, made from its view in the same way for every kind of decision."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..bots.advice import Advice
from ..bots.standard import Standard
from ..cards import Card, Style
from ..engine.actions import Action, Discards
from ..engine.view import View
from ..english.moves import MoveWording, describe, moves_to_show, open_decisions, wording
from ..prompts import Option, Prompt
from ..words import capital
from .scene import sorted_hand


@dataclass(frozen=True)
class MoveOption(Option):
    """A move that needs no card picked from the hand. Its command is its notation."""

    short: str = ""  # For a list of what to type. Empty if the prompt's `typed` explains it.
    sign: str = ""


@dataclass(frozen=True)
class CardMove:
    """A move made by picking from the hand. Its command is the verb, then the cards or "none"."""

    verb: str
    label: str
    cards: tuple[str, ...]  # Those that may be picked.
    takes_several: bool = False
    suggested: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class MovePrompt(Prompt):
    """What a seat is asked on its turn. The id is the name of the phase."""

    options: tuple[MoveOption, ...] = ()
    card_moves: tuple[CardMove, ...] = ()  # The usual one first.
    typed: str  # The text for someone at a keyboard.
    brief: str  # And for a screen with no room.
    explained: tuple[str, ...]  # What the choices mean at this table, in a line or a few.
    hand: tuple[str, ...]  # In the order that it is shown.
    suggestion: Option | None = None  # Its label describes the move, and its note may say why.
    menu_button: str = ""  # If given, the options are too many for a button each.


def move_prompt(
    view: View, names: Sequence[str], style: Style = Style.WORDS, advice: Advice | None = None
) -> MovePrompt:
    """The prompt for the seat whose turn it is. Advice takes the place of the usual suggestion."""
    legal, decisions = moves_to_show(view), open_decisions(view)
    questions = {decision: decision.question(view, names, style) for decision in decisions}
    suggested = advice.action if advice else None
    # A move is safe to offer unasked if it is the only one, or one of little account.
    if suggested is None and (len(legal) == 1 or all(each.suggests for each in decisions)):
        suggested = Standard().choose(view)
    moves = {} if isinstance(legal, Discards) else {move: wording(move, style) for move in legal}
    options = [
        MoveOption(
            str(move),
            capital(words.label or words.description),
            is_suggested=move == suggested,
            short="" if questions[words.decision].typed else words.short or str(move),
            sign=words.sign,
        )
        for move, words in moves.items()
        if words.cards is None
    ]
    suggestion = None
    if suggested is not None:
        reason = advice.reason if advice else ""
        suggestion = Option(str(suggested), describe(suggested, style), reason, is_suggested=True)
    return MovePrompt(
        id=view.phase,
        text=" ".join(each.text for each in questions.values()),
        typed=" ".join(each.typed or each.text for each in questions.values()),
        brief=" ".join(each.brief or each.text for each in questions.values()),
        # A decision that is offered beside the usual one is the less familiar, so it comes first.
        explained=tuple(line for each in reversed(decisions) for line in each.explain(view)),
        options=tuple(options),
        card_moves=_discard(legal, suggested) if isinstance(legal, Discards) else _picks(moves),
        hand=_texts(sorted_hand(view.rules, view.hand, view.trump, view.demoted)),
        suggestion=suggestion,
        menu_button=decisions[0].menu_button,
    )


def _discard(legal: Discards, suggested: Action | None) -> tuple[CardMove]:
    thrown = wording(suggested).cards if suggested else None
    label = capital(wording(legal[0]).label)
    return (CardMove(_verb(legal[0]), label, _texts(legal.may_go), True, _texts(thrown or ())),)


def _picks(moves: dict[Action, MoveWording]) -> tuple[CardMove, ...]:
    """The moves that take one card each, gathered by their verb."""
    cards: dict[tuple[str, str], list[Card]] = {}
    for move, words in moves.items():
        if words.cards is not None:
            cards.setdefault((_verb(move), capital(words.label)), []).extend(words.cards)
    return tuple(CardMove(verb, label, _texts(each)) for (verb, label), each in cards.items())


def _verb(move: Action) -> str:
    return str(move).split()[0]


def _texts(cards: Sequence[Card]) -> tuple[str, ...]:
    return tuple(map(str, cards))
