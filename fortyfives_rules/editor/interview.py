"""The interview of `new`: one question at a time, and no answer undone without asking.

Each step is a generator that yields a question, and is sent its answer once that can be read.
"""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ..config.lookup.phrases import words_of
from ..config.lookup.setting_words import setting_words
from ..config.reading.source import KeyPath
from ..config.schema.outline import BY_PLAYERS, SETTINGS
from ..english.rulebook import summary
from ..errors import UnreadableError
from ..prompts import Option
from ..terms import BUNDLED_PREFIX
from ..words import listed
from . import edits, search
from .answers import chosen, is_yes, numbers_in, read_counts
from .conflicts import Conflict, attempt, is_short_stock, new_warnings, short_stocks
from .documents import begun
from .draft import PLAYERS, TEAMS, Draft, settings_in, value_at
from .edits import BIDS, Edit
from .labels import problem_of
from .library import Library
from .overview import shortened, what_changed
from .prompts import InterviewPrompt, Statement, TrialPrompt
from .questions import AS_IT_IS, SettingQuestion, about_setting, usual_questions
from .saving import data_to_save
from .searching.candidates import Candidate, offer_for, situation_lines

_T = TypeVar("_T")
_Asking = Generator[tuple[InterviewPrompt, Callable[[Any], Any]], Any, _T]

_WAYS_TO_END = """no, n, nope, no thanks, no thank you, nothing else, no more, done, finished, quit,
    exit, that's all, that is all, that's it, no that's all, no that's it"""
_DONE = [words_of(each) for each in _WAYS_TO_END.split(",")]
_NOT_A_RULE = [words_of(each) for each in ("yes", "y", "help", "?")]
_HOW = (
    'Say any other rule in your own words, one at a time, such as "dealer is bagged at 15" or '
    '"three sets and you lose". Type undo to take one back. Press Enter when there are no more.'
)
_MOST_DIFFERENCES = 10


class RulesInterview:
    """An interview under way. Given no `draft`, it has one once the first question is answered.

    One that `is_short` follows Find my game, which has asked about the usual settings.
    """

    draft: Draft

    def __init__(
        self, library: Library, path: Path | None, draft: Draft | None, *, is_short: bool
    ) -> None:
        self._library, self._path, self._opened, self._is_short = library, path, draft, is_short
        self._answers: dict[KeyPath, str] = {}  # What was said, under each setting it settled.
        self._will_shuffle: set[int] = set()  # The counts at which a short stock is accepted.
        self._told: list[Statement] = []
        self._steps = self._interview()
        self._advance(None)

    def reply(self, answer: str | TrialPrompt) -> None:
        """Answer the `prompt`. If that raises FortyFivesError, the question stands."""
        self._advance(self._read(answer or self.prompt.offered))

    def _advance(self, answer: object) -> None:
        prompt, self._read = self._steps.send(answer)
        self.prompt: InterviewPrompt = replace(prompt, told=self._told)
        self._told = []

    def _tell(self, text: str = "", details: Sequence[str] = ()) -> None:
        self._told.append(Statement(text, details))

    def _tell_each(self, heading: str, lines: Sequence[str]) -> None:
        if lines:
            self._tell()
            self._tell(heading, lines)

    def _interview(self) -> _Asking[None]:
        which = "last questions" if self._is_short else "questions about your table's rules"
        self._tell(f"A few {which}. Enter keeps the answer in [brackets].")
        if not self._opened:
            self._tell()
        self.draft = first = self._opened or (yield from self._closest_game())
        self._tell()
        yield from self._put(about_setting("name", first))
        if not self._is_short:
            self._tell()
            yield from self._seat()
            for question in usual_questions(lambda: self.draft):
                self._tell()
                yield from self._put(question)
        yield from self._see_to_the_stock()
        yield from self._anything_else()
        while not (yield from self._sum_up(first)):
            yield from self._anything_else()
        self._tell()
        yield InterviewPrompt(id="end", text=""), str

    def _closest_game(self) -> _Asking[Draft]:
        games = {str(number): game for number, game in enumerate(self._library.games(), start=1)}

        def read(answer: str) -> Draft:
            answer = answer.rstrip(".") or "1"
            if answer.isdecimal() and answer not in games:
                raise UnreadableError(f"type a number from 1 to {len(games)}")
            id = games[answer].id if answer in games else answer
            document = begun(id, self._library, self._path)
            if self._path:  # A file that could not be written is refused before any question.
                data_to_save(document, self._library, self._path)
            return document.draft

        options = tuple(
            Option(f"reply?text={n}", game.id.removeprefix(BUNDLED_PREFIX), summary(game.rules))
            for n, game in games.items()
            if game.rules
        )
        text = "Which game is closest to yours?"
        prompt = InterviewPrompt(id="game", text=text, options=options, offered="1")
        draft: Draft = yield prompt, read
        return draft

    def _put(self, question: SettingQuestion, *, insist: bool = True) -> _Asking[None]:
        """Ask about a setting. With `insist`, ask again until an answer is taken."""

        def read(answer: str) -> tuple[str, Edit]:
            is_a_choice = question.choices and answer != AS_IT_IS
            said = question.choices[chosen(answer, question.choices)] if is_a_choice else answer
            return f"{question.text} You said: {said}", question.edit(answer)

        while True:
            said, edit = yield from _ask(question.text, question.offered, read, question.choices)
            edit = yield from self._for_other_counts(edit, question.path)
            taken = yield from self._take(edit, [question.path], said)
            if taken or not insist:
                return

    def _for_other_counts(self, edit: Edit, path: KeyPath) -> _Asking[Edit]:
        """Offer to take back what was chosen for only some numbers of players."""
        draft = self.draft
        others = [n for n in draft.counts if n != draft.rules.players]
        others = [n for n in others if edits.only_with(n, path) in draft.own]
        if not (others and edit.changes and isinstance(attempt(draft, edit), Draft)):
            return edit
        text = f"You chose otherwise for {listed(others, 'or')} players. Use this answer there too?"
        if (yield from _confirm(text)):
            paths = [edits.only_with(count, path) for count in others]
            return edit._replace(taken_back=[*edit.taken_back, *paths])
        return edit

    def _seat(self) -> _Asking[None]:
        text = "How many may turn up to play (such as 4, or 5 or 6, or 4-6)?"
        while True:
            counts = yield from _ask(text, listed(self.draft.counts, "or"), read_counts)
            teams = {}
            for count in counts:
                teams[count] = yield from self._teams(count)
            said = f"{listed(counts, 'or')} play, and who partners whom."
            if (yield from self._take(edits.seating(self.draft, teams), [PLAYERS, TEAMS], said)):
                return
            self._tell()

    def _teams(self, count: int) -> _Asking[edits.Teams]:
        choices = edits.team_choices(self.draft, count)
        values, usual = [*choices.values()], edits.usual_teams(self.draft, count)
        self._tell()
        if len(choices) == 1:
            self._tell(f"With {count} there can be no partners in this game, so each plays alone.")
            return values[0]
        text = f"With {count}, who partners whom?"
        if usual not in values:
            text = f"{count} players cannot make {usual} equal teams. {text}"
        offered = values.index(edits.likeliest_teams(self.draft, count))
        return values[(yield from _choose(text, [*choices], offered))]

    def _take(self, edit: Edit, settles: Iterable[KeyPath], said: str) -> _Asking[bool]:
        """Make an edit. False if it cannot be played, or the player thinks better of it."""
        after = yield from self._playable(edit)
        if after is None:
            return False
        undone = _undone(self.draft, after, self._answers)
        # A stock that can run out has a question of its own.
        found = [each for each in new_warnings(self.draft, after) if not is_short_stock(each)]
        warnings = [problem_of(each.finding) for each in found]
        if undone:
            self._tell_each("That changes what you told me earlier:", undone)
            self._tell_each("It would now be:", what_changed(self.draft, after))
        self._tell_each("Take care:", warnings)
        offered = "no" if warnings else "yes"
        if (undone or warnings) and not (yield from _confirm("Go ahead?", offered)):
            return False
        kept = {path: it for path, it in self._answers.items() if it not in undone}
        self.draft, self._answers = after, kept | dict.fromkeys(settles, said)
        return True

    def _playable(self, edit: Edit) -> _Asking[Draft | None]:
        places: list[int] = []
        while isinstance(result := attempt(self.draft, edit, places), Conflict):
            if not result.fixes:
                self._tell("", [result.problem])
                return None
            self._tell()
            labels = [*(fix.label for fix in result.fixes), "Take my answer back"]
            places.append((yield from _choose(f"{result.problem} What shall we do?", labels)))
            if places[-1] == len(result.fixes):
                return None
        return result

    def _see_to_the_stock(self) -> _Asking[None]:
        for count, (problem, fixes) in short_stocks(self.draft).items():
            if count in self._will_shuffle:
                continue
            self._tell()
            place = 0
            if len(fixes) == 1:
                self._tell(f"{problem} The discards are then shuffled, and drawn from.")
            else:
                place = yield from _choose(f"{problem} What do you do?", [it.label for it in fixes])
            if changes := fixes[place].changes:
                self.draft = edits.applied(self.draft, edits.writing(self.draft, changes))
            else:
                self._will_shuffle.add(count)

    def _anything_else(self) -> _Asking[None]:
        earlier: list[tuple[Draft, dict[KeyPath, str]]] = []
        self._tell()
        self._tell(_HOW)
        while True:
            self._tell()
            said = yield from _ask("Anything else?", "no", str)
            before = self.draft, self._answers
            if words_of(said) in _DONE:
                return
            if words_of(said) in _NOT_A_RULE:
                self._tell(_HOW)
            elif words_of(said) != ["undo"]:
                yield from self._hear(said)
                if self.draft is not before[0]:
                    earlier.append(before)
            elif earlier:
                self.draft, self._answers = earlier.pop()
                self._tell("The last one is taken back.")
            else:
                self._tell("There is none to take back.")

    def _hear(self, said: str) -> _Asking[None]:
        """Offer what a player's own words may mean, or else to keep them as a custom."""
        before, offer = self.draft, offer_for(self.draft, said)
        if offer.why_not:
            self._tell(offer.why_not)
        found = [it for it in offer.candidates if it.kind != "explanation" or self._can_ask(it.key)]
        if offer.is_unknown:
            self._tell("I may not know how to play that rule. Other words may find it.")
        meant = (yield from self._which(found)) if found else None
        if meant is None and not any(it.kind == "custom" for it in found):
            self._tell("It can be kept as a custom: printed on your rules sheet, but not enforced.")
            if (yield from _confirm("Keep it as a custom?", "no")):
                yield from self._take(search.as_custom(before, said), [], said)
        elif meant:
            yield from self._follow(meant, said)
        if self.draft is before:
            self._tell("Nothing is changed.")
        else:
            yield from self._see_to_the_stock()
            self._tell_each("Your game now has:", what_changed(before, self.draft))

    def _can_ask(self, key: str) -> bool:
        return bool(setting_words()[key].ask) and not search.out_of_scope(self.draft, key)

    def _which(self, found: Sequence[Candidate]) -> _Asking[Candidate | None]:
        """Ask which candidate is meant. Enter picks none, so that no rule is taken unread."""
        for number, candidate in enumerate(found, start=1):
            says, notes = candidate.says, situation_lines(self.draft, candidate)
            if candidate.kind == "explanation":
                says = f"Ask me: {setting_words()[candidate.key].ask}"
            self._tell()
            self._tell(f"{number}. {says}", [*filter(None, [candidate.left_out, *notes])])
        self._tell()
        numbers = listed(range(1, len(found) + 1), "or")

        def read(answer: str) -> Candidate | None:
            if words_of(answer)[:1] in (["no"], ["0"], ["n"]):
                return None
            if (typed := numbers_in(answer)) and len(typed) == 1 and 0 < typed[0] <= len(found):
                return found[typed[0] - 1]
            raise UnreadableError(f"type {numbers}, or none")

        return (yield from _ask(f"Which is your rule ({numbers}, or none)?", "none", read))

    def _follow(self, candidate: Candidate, said: str) -> _Asking[None]:
        if candidate.changes:
            paths = [it[2:] if it[0] == BY_PLAYERS else it for it in settings_in(candidate.changes)]
            edit = edits.writing(self.draft, candidate.changes)
            yield from self._take(edit, paths, f'You said: "{said}"')
        elif candidate.kind == "explanation" and SETTINGS[candidate.key].path in (PLAYERS, TEAMS):
            yield from self._seat()
        elif candidate.kind == "explanation":
            yield from self._put(about_setting(candidate.key, self.draft), insist=False)

    def _sum_up(self, first: Draft) -> _Asking[bool]:
        """Say how the game turned out. False if it seldom ends, and the player would mend that."""
        self._tell()
        text = "One moment, while the computer tries a few matches by these rules..."
        trial: TrialPrompt = yield InterviewPrompt(id="working", text=text), lambda it: it
        self._tell()
        if not self._opened:  # What an edit has changed is told once its file is saved.
            self._compare(first)
        if trial.text:
            self._tell(trial.text)
        self._tell_each("Take care:", trial.warnings)
        return not trial.warnings or (yield from _confirm("Keep these rules all the same?"))

    def _compare(self, first: Draft) -> None:
        ours, theirs = self.draft.rules.name, self.draft.parent.rules.name
        if changed := what_changed(first, self.draft):
            rest = "And {} more, which your rules sheet gives."
            lines = shortened(changed, _MOST_DIFFERENCES, rest)
            self._tell(f"How {ours} differs from {theirs}:", lines)
        else:
            self._tell(f"{ours} plays just as {theirs} does.")


def _ask(
    text: str, offered: str, read: Callable[[str], _T], choices: Sequence[str] = ()
) -> _Asking[_T]:
    options = tuple(Option(f"reply?text={n}", it) for n, it in enumerate(choices, start=1))
    answer: _T = yield InterviewPrompt(text=text, offered=offered, options=options), read
    return answer


def _confirm(text: str, offered: str = "yes") -> _Asking[bool]:
    return _ask(text, offered, is_yes)


def _choose(text: str, choices: Sequence[str], offered: int = 0) -> _Asking[int]:
    return _ask(text, str(offered + 1), partial(chosen, choices=choices), choices)


def _undone(before: Draft, after: Draft, answers: Mapping[KeyPath, str]) -> list[str]:
    """Those of the earlier answers that do not hold after an edit."""

    def holds(path: KeyPath, count: int) -> bool:
        if path == PLAYERS:
            return count in after.games
        if count not in after.games:
            return True
        old, new = (value_at(each.tables[count], path) for each in (before, after))
        return old == new or (path == BIDS and {*(old or ())} <= {*(new or ())})

    gone = [it for path, it in answers.items() if not all(holds(path, n) for n in before.games)]
    return [*dict.fromkeys(gone)]
