"""One question at the keyboard, asked until its answer can be read."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..editor.answers import chosen, is_yes
from ..errors import UnreadableError
from . import keyboard, output

_Answer = TypeVar("_Answer")
_ROOM_TO_TYPE = 8


def tell(text: str, indent: str = "") -> None:
    output.say(output.wrapped(text, indent, "  " if indent else ""))


def ask(
    text: str, offered: object, read: Callable[[str], _Answer], choices: Sequence[str] = ()
) -> _Answer:
    """Ask until `read` accepts the answer. Enter gives what is offered."""
    prompt = f"{text} [{offered}]: "
    if choices:
        tell(text)
        for number, choice in enumerate(choices, start=1):
            output.say(output.wrapped(f"{number}. {choice}", "  ", "   "))
        prompt = f"Its number [{offered}]: "
    elif len(prompt) + _ROOM_TO_TYPE > output.width():
        tell(text)
        prompt = f"[{offered}]: "
    while True:
        try:
            return read(keyboard.read_line(prompt) or str(offered))
        except UnreadableError as mistake:
            tell(f"Please {mistake}.", "  ")


def confirm(text: str, offered: str = "yes") -> bool:
    return ask(text, offered, is_yes)


def choose(text: str, choices: Sequence[str], offered: int = 0) -> int:
    """Ask for one of the choices, and return its place, from 0."""
    return ask(text, offered + 1, lambda answer: chosen(answer, choices), choices)
