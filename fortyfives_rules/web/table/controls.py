"""A move's prompt as the browser's buttons, and reading what they send."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...cards import Card
from ...errors import IllegalMoveError
from ...table.move_prompt import MoveOption, MovePrompt


class Controls(NamedTuple):
    """What a page offers for a move. A button sends its command, with any cards that are ticked."""

    question: str
    buttons: Sequence[MoveOption] = ()
    menu: Sequence[MoveOption] = ()  # For more choices than there is room for buttons.
    cards: Collection[Card] | None = None  # Those that may be tapped, if the move is one of cards.
    ticks: str = ""  # "checkbox" or "radio". Without either, a tap plays the card.
    ticked: Collection[Card] = ()


def controls(prompt: MovePrompt) -> Controls:
    options = prompt.options
    if prompt.menu_button:
        return Controls(
            prompt.text, [MoveOption("", prompt.menu_button, is_suggested=True)], options
        )
    if not prompt.card_moves:
        return Controls(prompt.text, options)
    cards = {Card(card) for move in prompt.card_moves for card in move.cards}
    if [move.verb for move in prompt.card_moves] == ["play"]:
        return Controls(prompt.text, options, cards=cards)
    # A move that is offered beside the usual one is easily missed, so it comes first.
    *others, main = prompt.card_moves
    buttons = [MoveOption(it.verb, it.label, is_suggested=it is main) for it in (main, *others)]
    how = "Tap a card to keep or throw it." if main.takes_several else "Pick a card."
    return Controls(
        f"{prompt.text} {how}",
        [*buttons, *options],
        cards=cards,
        ticks="checkbox" if main.takes_several else "radio",
        ticked=[*map(Card, main.suggested)],
    )


def sent_move(prompt: MovePrompt, pressed: str, ticked: Sequence[str]) -> str:
    """The notation of the move that a button and the ticked cards make."""
    for move in prompt.card_moves:
        if move.verb == pressed:
            if not ticked and not move.takes_several:
                raise IllegalMoveError("pick one of your cards first")
            return " ".join([pressed, *(ticked or ["none"])])
    return pressed
