"""What the editor asks and shows, as plain data. Each `command` is for `Editor.send`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from ..prompts import Option, Prompt


def command(verb: str, /, **where: object) -> str:
    """A command, as in `ask?form=setting&about=deal.kiddie`. Empty values are left out."""
    return f"{verb}?{urlencode({name: it for name, it in where.items() if it})}"


@dataclass(frozen=True)
class RuleRow:
    """A line to tap. With no command, it is only to be read."""

    label: str
    text: str
    command: str
    is_changed: bool = False
    was: str = ""
    put_back: str = ""  # The command that does so.
    adds: bool = False
    name: str = ""  # Of a house rule, a custom or a bid; or a game's id.
    mark: str = ""  # A word of warning.
    other: Option | None = None  # Something else to do with it.


@dataclass(frozen=True)
class RowGroup:
    heading: str
    rows: list[RuleRow]


@dataclass(frozen=True)
class SheetLine:
    """A topic of the rules sheet, or one order of cards."""

    label: str
    is_changed: bool
    text: str = ""
    cards: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class RulesPrompt(Prompt):
    """The whole draft. Its `text` says what was just done, if anything."""

    id: str = "rules"
    name: str
    description: str
    parent: str  # Empty if it stands alone.
    topics: list[RowGroup]
    changes: list[RuleRow]
    warnings: list[RuleRow]
    sheet: dict[str, list[SheetLine]]  # Under each heading.
    is_unsaved: bool = False


@dataclass(frozen=True, kw_only=True)
class MenuPrompt(Prompt):
    """Lines to choose from: the "games", what was "found", or any other "menu"."""

    groups: list[RowGroup]
    note: str = ""


@dataclass(frozen=True)
class Box:
    """Somewhere to type, or else to choose from a `menu`."""

    part: str
    label: str
    menu: Sequence[Option] = ()
    is_digits: bool = False
    is_long: bool = False


@dataclass(frozen=True, kw_only=True)
class FormField:
    """One question on a form. Its answers are sent as `NAME/pick`, and `NAME/PART` for each box."""

    name: str
    text: str
    options: Sequence[Option]
    boxes: Sequence[Box]
    picks_several: bool
    is_paired: bool  # Its boxes go two by two.
    replies: Mapping[str, Sequence[str]]  # What is picked and typed so far.
    value: Any
    fault: str = ""  # Why the replies give no value.
    is_optional: bool = False


@dataclass(frozen=True)
class FieldGroup:
    fields: Sequence[FormField]
    heading: str = ""
    invitation: str = ""
    spare: Sequence[Option] = ()  # The fields that can be added to it.


@dataclass(frozen=True, kw_only=True)
class FormPrompt(Prompt):
    """A form about one rule, and what its answers would do. Its `options` are ways round a problem.

    To preview it or to take it, send "ask" or "change" with `where`, the fields' answers, and
    each field's name as `asked`.
    """

    id: str = "form"
    where: dict[str, str]
    groups: Sequence[FieldGroup]
    verb: str
    about: str
    alternative: Option | None
    problem: str = ""
    is_refused: bool = False  # The change was asked for, and was not made.
    now: Sequence[str] = ()  # What the rules say, while the answers change nothing.
    preview: Sequence[str] = ()
    cautions: Sequence[str] = ()
    situation: Sequence[str] = ()  # One that a candidate of the search decides differently.
    left_out: str = ""  # Which of a player's words that candidate takes no account of.


@dataclass(frozen=True)
class Fault:
    line: int | None
    source: str
    text: str


@dataclass(frozen=True, kw_only=True)
class MendPrompt(Prompt):
    """A file that cannot be opened yet. Its `text` is the file's."""

    id: str = "mend"
    name: str
    faults: list[Fault]
    original: str = ""  # Its bytes, encoded, to be sent back with the mended text.
    file: str = ""  # Its id, if it is one of the library's. That is sent back too.
    has_curly_quotes: bool = False
    games: Sequence[RowGroup] = ()  # To build it on, if what it extends is not among them.
    game: str = ""  # The one that is offered.


@dataclass(frozen=True, kw_only=True)
class OwnGamePrompt(Prompt):
    """One of the user's games, to "rename" with a new `name`, or to "delete"."""

    id: str = "own-game"
    file: str  # Its id, to be sent back.
    name: str
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class TrialPrompt(Prompt):
    """What a few matches showed. Its `text` says how long they took, if they ended."""

    id: str = "trial"
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class SavedPrompt(Prompt):
    id: str = "saved"
    old_copy: str  # Where the file that was replaced is kept, if it is.
    has_caught_up: bool = False  # With changes made to the file elsewhere.


@dataclass(frozen=True)
class Statement:
    """Something said in an interview. With no text, it is a break between subjects."""

    text: str = ""
    details: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class InterviewPrompt(Prompt):
    """A step of an interview: the "game", another "question", the "working" or the "end".

    A question's answer is sent as the `text` of "reply", whether it has options or not.
    """

    id: str = "question"
    told: Sequence[Statement] = ()  # Before the question.
    offered: str = ""  # The answer that Enter gives.
