"""A move's prompt as the terminal puts it, and reading the typed answer.

Menu choices are `#1`, `#2` ..., since every digit is some rank or bid and most letters are some
rank or suit.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...cards import RANKS, Card
from ...engine.actions import Action, Decline
from ...engine.notation import read_move, spelt_out
from ...english.moves import DECISIONS
from ...errors import AmbiguousMoveError, UnreadableError
from ...table.move_prompt import MovePrompt
from ...words import capital, fold, listed

MOVES_HELP = "\n".join("{:<10} {}".format(*each.help) for each in DECISIONS if each.help)
_NO = ("no", "n", "pass", "leave", "decline")
_SPOKEN = {"p": "pass", "five": "5", "ten": "10", "fifteen": "15", "twenty": "20"}
_SPOKEN |= {"twenty-five": "25", "thirty": "30", "thirty-for-sixty": "30 for 60"}


class Question(NamedTuple):
    text: str
    prompt: str = "> "
    choices: Sequence[str] = ()  # What #1, #2 ... stand for.
    open_cards: Sequence[Card] = ()  # The cards that may be chosen.
    is_play: bool = False  # Whether choosing one plays it.


def question(prompt: MovePrompt) -> Question:
    text, unexplained = prompt.typed, [option for option in prompt.options if option.short]
    if unexplained and prompt.card_moves:
        text += " Or type " + listed((f'"{option.command}"' for option in unexplained), "or") + "."
    elif unexplained:
        menu = ", ".join(f"{it.short} (#{n})" for n, it in enumerate(unexplained, start=1))
        text = f"{text[:-1]}: {menu}." if text.endswith(".") else f"{text} {capital(menu)}."
    if suggestion := prompt.suggestion:
        text += f" Enter: {suggestion.label}."
        text += f" {capital(suggestion.note)}." if suggestion.note else ""
    cards = [*map(Card, prompt.card_moves[0].cards)] if prompt.card_moves else []
    return Question(
        text, choices=_choices(prompt), open_cards=cards, is_play=_verb(prompt) == "play"
    )


def read_answer(reply: str, prompt: MovePrompt) -> Action:
    """The action that a typed line means. The game judges whether it is legal."""
    verb, hand = _verb(prompt), [*map(Card, prompt.hand)]
    offered = [option.command for option in prompt.options]
    if not reply:
        if prompt.suggestion is None:
            raise UnreadableError('type your move, or "help"')
        return read_move(prompt.suggestion.command, verb, hand, offered)
    reply = re.sub(r"(?i)^i(?:['’]ll| will)? (?=\w)", "", reply)  # As it is said at a table.
    # As a hint words it: "go on the kiddie".
    as_labelled = {fold(option.label): option.command for option in prompt.options}
    reply = as_labelled.get(fold(reply).replace("kitty", "kiddie"), reply)
    if prompt.card_moves:
        _refuse_bare_numbers(reply, len(hand))
    if reply.lower() in _NO:
        if prompt.id == "rob":
            return Decline()
        verbs = [move.verb for move in prompt.card_moves]
        if verbs == ["play", "dig"]:
            return Decline()
        if verbs == ["play", "rob"]:
            raise UnreadableError("to go without robbing, just play a card")
    if verb == "bid":
        reply = _SPOKEN.get(fold(re.sub(r"(?i)^bid ", "", reply)), reply)
    return read_move(spelt_out(reply, _choices(prompt)), verb, hand, offered)


def _verb(prompt: MovePrompt) -> str:
    """The verb that may be left off."""
    return prompt.card_moves[0].verb if prompt.card_moves else prompt.id


def _choices(prompt: MovePrompt) -> Sequence[str]:
    if prompt.card_moves:
        return prompt.hand
    return [option.command for option in prompt.options if option.short]


def _refuse_bare_numbers(reply: str, held: int) -> None:
    """Refuse a number with no # or suit: a lone 2 could be a two, or the second card."""
    for number in re.findall(
        r"(?<![#\w])(?<!# )[0-9]{1,2}\b(?! ?(?:of |[shdc♠♥♦♣]))", reply.lower()
    ):
        if 1 <= int(number) <= held:
            rank = f", or add a suit for a rank, as in {number}h" if number in RANKS else ""
            raise AmbiguousMoveError(f"type #{number} for card number {number}{rank}")
