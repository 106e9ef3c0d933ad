"""The one controller of a lesson, which the terminal and the browser both drive.

| Prompt   | What it is                                      | Commands, besides skip |
|----------|-------------------------------------------------|------------------------|
| read     | Some paragraphs                                 | go-on                  |
| hand     | The same, before `first_hand` at a table        | go-on                  |
| rule     | The same, before the questions on them          | go-on                  |
| question | A position, with any cards to choose from       | answer TEXT, give-up   |
| marked   | That question again, with its answer explained  | go-on                  |
| end      | How many were right                             |                        |
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from ..cards import Style
from ..engine.game import Game
from ..errors import UnreadableError
from ..prompts import Option, Prompt
from ..rules.ruleset import Rules
from . import course, drills
from .drills import Drill, Practice
from .first_hand import first_hand

GO_ON, SKIP, ANSWER, GIVE_UP = "go-on", "skip", "answer", "give-up"
_QUESTIONS = 5  # In each drill.
# By the letter that stands for a reply in the state: right, wrong, or given up.
_VERDICTS = {
    "r": "Right.",
    "w": "Not quite. This one will come again.",
    "g": "Here is the answer. This one will come again.",
}
_NO_SUCH_PLACE = "that is not a place in a lesson; begin it again"
_A_FIRST_HAND = (
    "Now play one hand with the computer. Each step is explained when you come to it, and a good "
    "move is offered with its reason."
)


class _Part(NamedTuple):
    title: str
    id: Literal["read", "hand", "rule"]  # Of its first prompt.
    paragraphs: Callable[[Rules, Style], Iterable[str]]
    drills: Callable[[Rules, Random, Style, Sequence[str]], list[Drill]] | None = None


_PARTS = (
    _Part("The game", "read", lambda rules, _: course.the_game(rules)),
    _Part("How the cards rank", "read", course.the_ranking),
    _Part("A first hand", "hand", lambda *_: [_A_FIRST_HAND]),
    _Part(
        "Who takes the trick",
        "rule",
        lambda rules, _: course.taking_tricks(rules),
        lambda rules, rng, style, _: drills.trick_drills(rules, rng, style, _QUESTIONS),
    ),
    _Part(
        "What may be played",
        "rule",
        lambda rules, _: course.following_suit(rules),
        lambda rules, rng, style, _: drills.play_drills(rules, rng, style, _QUESTIONS),
    ),
    _Part(
        "What a hand scores",
        "rule",
        lambda rules, _: course.scoring(rules),
        lambda rules, rng, style, names: drills.score_drills(rules, rng, style, _QUESTIONS, names),
    ),
)


@dataclass(frozen=True, kw_only=True)
class LessonPrompt(Prompt):
    """The text is a question, or what is said of its answer."""

    heading: str = ""  # Of the part.
    paragraphs: tuple[str, ...] = ()  # To read first, and to look back at during the questions.
    count: str = ""  # Which question it is.
    position: tuple[str, ...] = ()
    trump: str | None = None
    cards_are: str = ""
    cards: tuple[str, ...] = ()  # With none, the answer is a number.
    takes_several: bool = False
    right_cards: tuple[str, ...] = ()  # These three are given once it is marked.
    is_right: bool = False
    explanation: tuple[str, ...] = ()


class _State(BaseModel):
    seed: int
    part: int = Field(default=0, ge=0, le=len(_PARTS))
    replies: str | None = Field(default=None, pattern="^[rwg]*$")  # None until the questions begin.
    is_marked: bool = False  # Whether the last reply's answer is still being read.
    marks: dict[int, tuple[int, int]] = {}  # By part: how many were right first time, and of what.


class Lesson:
    """One person's lesson. It carries on from any `state` that it has given."""

    def __init__(self, rules: Rules, names: Sequence[str], style: Style, start: int | str) -> None:
        """`start` is a seed, or a state."""
        self._rules, self._names, self._style = rules, tuple(names), style
        try:
            self._at = (
                _State(seed=start) if isinstance(start, int) else _State.model_validate_json(start)
            )
        except ValidationError:
            raise UnreadableError(_NO_SUCH_PLACE) from None

    @property
    def state(self) -> str:
        return self._at.model_dump_json(exclude_defaults=True)

    @property
    def marks(self) -> list[str]:
        marks = self._at.marks
        return [
            f"{part.title}: {marks[number][0]} of {marks[number][1]} right first time."
            for number, part in enumerate(_PARTS)
            if number in marks
        ]

    def first_hand(self) -> Game:
        return first_hand(self._rules, self._at.seed)

    @property
    def prompt(self) -> LessonPrompt:
        at = self._at
        if at.part == len(_PARTS):
            return LessonPrompt(
                id="end", text="That is the whole lesson.", paragraphs=(*self.marks,)
            )
        part, skip = _PARTS[at.part], Option(SKIP, "Skip this part")
        prompt = LessonPrompt(
            id=part.id,
            text="",
            options=(Option(GO_ON, "Go on", is_suggested=True), skip),
            heading=f"Part {at.part + 1} of {len(_PARTS)}: {part.title}",
            paragraphs=(*part.paragraphs(self._rules, self._style),),
        )
        if at.replies is None:
            return prompt
        reply = at.replies[-1:] if at.is_marked else ""
        practice = self._practice(at.replies.removesuffix(reply))
        if practice.is_over:
            raise UnreadableError(_NO_SUCH_PLACE)
        drill, again = practice.drill, ", again" if practice.is_a_repeat else ""
        prompt = replace(
            prompt,
            count=f"Question {practice.number} of {practice.total}{again}",
            position=(*drill.position,),
            trump=drill.trump,
            cards_are=drill.cards_are,
            cards=(*map(str, drill.cards),),
            takes_several=drill.takes_several,
        )
        if not reply:
            options = Option(GIVE_UP, "Show me"), skip
            return replace(prompt, id="question", text=drill.question, options=options)
        right = drill.answer if isinstance(drill.answer, set) else {drill.answer}
        return replace(
            prompt,
            id="marked",
            text=_VERDICTS[reply],
            right_cards=(*(str(card) for card in drill.cards if card in right),),
            is_right=reply == "r",
            explanation=(*drill.explanation,),
        )

    def send(self, command: str) -> None:
        """Carry out a command. An unreadable answer raises UnreadableError, and is not marked."""
        at, asked = self._at, self.prompt.id
        word, _, reply = command.partition(" ")
        if asked == "question" and word in (ANSWER, GIVE_UP):
            replies = at.replies or ""
            is_right = word == ANSWER and self._practice(replies).drill.is_right(reply)
            at.replies = replies + ("r" if is_right else "w" if word == ANSWER else "g")
            at.is_marked = True
            if (practice := self._practice(at.replies)).is_over:
                at.marks[at.part] = practice.right_first_time, practice.total
        elif asked == "rule" and word == GO_ON and not self._practice("").is_over:
            at.replies = ""
        elif asked == "marked" and word == GO_ON and at.part not in at.marks:
            at.is_marked = False
        elif asked != "end" and (word == SKIP or (word == GO_ON and asked != "question")):
            at.part, at.replies, at.is_marked = at.part + 1, None, False
        else:
            raise UnreadableError("that is no answer to what is being asked")

    def _practice(self, replies: str) -> Practice:
        at = self._at
        practice = Practice(_drills(self._rules, at.seed, at.part, self._style, self._names))
        for reply in replies:
            if not practice.is_over:
                practice.mark(is_right=reply == "r")
        return practice


@lru_cache(maxsize=32)
def _drills(
    rules: Rules, seed: int, part: int, style: Style, names: tuple[str, ...]
) -> list[Drill]:
    make = _PARTS[part].drills
    return make(rules, Random(f"{seed} {part}"), style, names) if make else []
