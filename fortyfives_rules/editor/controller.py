"""The rules editor's controller: it takes a command, and gives its state and the next prompt.

| Command   | Inputs                              | Prompt                                      |
|-----------|-------------------------------------|---------------------------------------------|
| start     | game                                | rules                                       |
| open      | name, text, game, straighten        | rules, or mend                              |
| show      |                                     | rules, or mend                              |
| search    | said                                | found                                       |
| ask       | form, and any answers so far        | form, menu, games, or working with a `job`  |
| change    | form, its answers, and any fix      | rules, or the form again                    |
| save      | another, sure                       | saved, or replace                           |
| interview |                                     | game                                        |
| reply     | text                                | question, working with a `job`, or end      |
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import parse_qs

from ..config.lookup.recipes import recipes
from ..config.reading.source import CURLY_QUOTES
from ..errors import UnreadableError
from ..prompts import Job, Option, Prompt
from ..words import capital, printable, quoted
from . import documents, edits, search
from .documents import Document, GarbledStateError, Library, StaleStateError
from .draft import Changes, Draft
from .fields import Inputs
from .forms import FilledForm, players_in
from .interview import RulesInterview
from .overview import RuleRows, rules_prompt, trial_report
from .prompts import MendPrompt, MenuPrompt, RowGroup, RuleRow, TrialPrompt, command

_STRAIGHT = str.maketrans({mark: "'" if mark in "‘’" else '"' for mark in CURLY_QUOTES})


class Editor:
    """One person's editing of one set of rules.

    It carries on from any `state` that it has given, so a client undoes by keeping earlier ones.
    A `file` is where the rules are to be saved, in place of the usual one. Someone who is not the
    library's owner is not shown the comments in its files.
    """

    def __init__(
        self, library: Library, state: str = "", *, file: Path | None = None, is_owner: bool = True
    ) -> None:
        self._library, self._state, self._file, self._is_owner = library, state, file, is_owner
        self._interview: RulesInterview | None = None
        self._version = 0
        self.job: Job[TrialPrompt] | None = None  # To be run, and its result given to `finish`.

    @cached_property
    def _document(self) -> Document:
        # Read when first needed, since starting afresh must work whatever the state holds.
        return documents.resumed(self._state, self._library)

    @property
    def state(self) -> str:
        return self._document.state

    @property
    def draft(self) -> Draft:
        return self._document.draft

    @property
    def file_name(self) -> str:
        return f"{self._document.stem}.toml"

    @property
    def file_text(self) -> str:
        return self._document.text(self._library, self._file)

    def send(self, command: str, answers: Mapping[str, str | Sequence[str]] = {}) -> Prompt:
        """Carry out a command, such as one from a prompt, along with what was typed and picked.

        Raises FortyFivesError if it is refused, and then nothing has changed.
        """
        verb, _, query = command.partition("?")
        sent = Inputs(parse_qs(query))
        for name, given in answers.items():
            sent[name] = sent.all(name) + ([given] if isinstance(given, str) else [*given])
        if verb not in _COMMANDS:
            raise UnreadableError(f"the editor has no command called {quoted(verb)}")
        return _COMMANDS[verb](self, sent)

    def finish(self, job: Job[TrialPrompt], result: TrialPrompt) -> Prompt | None:
        """Take a job's result. None if the rules have changed since, and it is dropped."""
        if job.version != self._version:
            return None
        self.job = None
        return self._answer(result) if self._interview else result

    def begin(self, game: str, overrides: Changes) -> None:
        """Start new rules that build on a game, with settings from the command line."""
        document = documents.begun(game, self._library, self._file)
        self._take(document._replace(draft=edits.overridden(document.draft, overrides)))

    def _take(self, document: Document) -> None:
        self._document, self.job = document, None
        self._version += 1

    def _start(self, sent: Inputs) -> Prompt:
        game = self._library.game(sent.one("game"))
        self._take(documents.started(game, self._library, is_owner=self._is_owner))
        said = f"{'Starting from' if game.is_bundled else 'Opened'} {printable(game.rules.name)}."
        return rules_prompt(self.draft, said if sent.one("game") else "")

    def _open(self, sent: Inputs) -> Prompt:
        text = sent.one("text").translate(_STRAIGHT) if sent.one("straighten") else sent.one("text")
        opened = documents.opened(sent.one("name"), text, self._library, sent.one("game"))
        if isinstance(opened, MendPrompt):
            return opened
        self._take(opened)
        return rules_prompt(self.draft, f"Opened {printable(self.draft.rules.name)}.")

    def _show(self, sent: Inputs) -> Prompt:
        try:
            return rules_prompt(self.draft)
        except StaleStateError as error:
            return self._open(Inputs(text=[error.text]))
        except GarbledStateError as error:
            return replace(self._start(Inputs()), text=f"{capital(str(error))}.")

    def _search(self, sent: Inputs) -> Prompt:
        said = printable(sent.one("said")[: search.LONGEST]).strip()
        groups = [RowGroup("", search.rows_found(self.draft, said))] if said else []
        keep = Option(
            command("ask", form="custom", said=said),
            "Keep your words as a custom",
            "Printed with the rules, but not enforced",
        )
        return MenuPrompt(id="found", text=said, groups=groups, options=(keep,) if said else ())

    def _ask(self, sent: Inputs) -> Prompt:
        form = sent.one("form")
        if form == "start":
            groups = documents.game_menu(self._library)
            return MenuPrompt(id="games", text="Start from a game or a file", groups=groups)
        if form == "recipes":
            return _recipe_menu(self.draft)
        if form == "count" and (players := players_in(sent)):
            return MenuPrompt(
                id="menu",
                text=f"Rules only for {players} players",
                note=f"What you change here holds only when {players} play.",
                groups=RuleRows(self.draft).topics(players),
            )
        if form == "trial":
            self._try_matches()
            return Prompt(id="working", text="The computer is trying a few matches.")
        return FilledForm(self.draft, sent).prompt()

    def _try_matches(self) -> None:
        self.job = Job(self._version, partial(trial_report, self.draft))

    def _change(self, sent: Inputs) -> Prompt:
        form = FilledForm(self.draft, sent)
        if form.after is None:
            return form.prompt(is_refused=True)
        done = "Nothing was changed." if form.after.own == self.draft.own else "Done."
        self._take(self._document._replace(draft=form.after))
        return rules_prompt(self.draft, " ".join([done, *form.losses()]))

    def _save(self, sent: Inputs) -> Prompt:
        document, library = self._document, self._library
        if sent.one("another"):
            path = documents.unused_path(document, library)
        else:
            path = self._file or documents.usual_path(document, library)
        may_replace = sent.one("sure") == "yes"
        self._document, prompt = documents.saved(document, library, path, may_replace=may_replace)
        return prompt

    def _begin_interview(self, sent: Inputs) -> Prompt:
        self._interview = RulesInterview(self._library, self._file)
        return self._interview.prompt

    def _reply(self, sent: Inputs) -> Prompt:
        if self._interview is None or self.job:
            raise UnreadableError("no question is being asked")
        return self._answer(sent.one("text"))

    def _answer(self, answer: str | TrialPrompt) -> Prompt:
        interview = self._interview
        assert interview is not None
        interview.reply(answer)
        self._take(Document(interview.draft))
        if interview.prompt.id == "working":
            self._try_matches()
        elif interview.prompt.id == "end":
            self._interview = None
        return interview.prompt


_COMMANDS: dict[str, Callable[[Editor, Inputs], Prompt]] = {
    "start": Editor._start,
    "open": Editor._open,
    "show": Editor._show,
    "search": Editor._search,
    "ask": Editor._ask,
    "change": Editor._change,
    "save": Editor._save,
    "interview": Editor._begin_interview,
    "reply": Editor._reply,
}


def _recipe_menu(draft: Draft) -> MenuPrompt:
    rows = [
        RuleRow(recipe.heading(), "", command("ask", form="recipe", about=recipe.name))
        for recipe in recipes().values()
        # Trying them all takes a moment, and a game with bidding can play nearly every one.
        if draft.rules.bidding or not search.obstacle_to(draft, recipe)
    ]
    note = "Pick the nearest. You can put in your own numbers."
    return MenuPrompt(id="menu", text="Ready-made rules", note=note, groups=[RowGroup("", rows)])
