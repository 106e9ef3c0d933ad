"""The rules editor's controller: it takes a command, and gives its state and the next prompt.

| Command   | Inputs                                  | Prompt                                     |
|-----------|-----------------------------------------|--------------------------------------------|
| start     | game                                    | rules, or mend                             |
| open      | name, original, text, file, game,       | rules, or mend                             |
|           | straighten                              |                                            |
| show      |                                         | rules, or mend                             |
| undo      | earlier, a state to go back to          | rules, or mend                             |
| search    | said                                    | found                                      |
| ask       | form, and any answers so far            | form, menu, games, own-game, or working    |
| change    | form, its answers, and any fix          | rules, or the form again                   |
| save      | another, sure                           | saved, or replace                          |
| rename    | file, name                              | games, or own-game again                   |
| delete    | file                                    | games, or own-game again                   |
| restore   | file                                    | games                                      |
| find      | from, replies; reply and any number,    | spot, found-game, or rules                 |
|           | or back, again, stop or keep            |                                            |
| interview | short                                   | game, or question                          |
| reply     | text                                    | question, working, or end                  |

A "working" prompt comes with a `job`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import parse_qs

from ..config.layer import stem_of
from ..config.reading.source import CURLY_QUOTES, FileError, Report
from ..errors import FortyFivesError, UnreadableError
from ..prompts import Job, Prompt
from ..situations.kinds import Situation
from ..words import as_sentence, printable, quoted
from . import documents, edits, own_games, recipes, saving, search
from .documents import Document, GarbledStateError, StaleStateError, UnopenedError
from .draft import Changes, Draft, settings_of
from .examples import keeping
from .fields import Inputs
from .file_text import FileBytes, amended, differs, written
from .find_game import asking, result
from .forms import FilledForm, players_in
from .interview import RulesInterview
from .library import Library
from .overview import RuleRows, rules_prompt, trial_report
from .prompts import MenuPrompt, OwnGamePrompt, TrialPrompt, command

_STRAIGHT = str.maketrans({mark: "'" if mark in "‘’" else '"' for mark in CURLY_QUOTES})


class Editor:
    """One person's editing of one set of rules.

    It carries on from any `state` that it has given, so a client keeps earlier ones to undo to.
    `file` is where to save the rules, in place of the usual file. `schema` is the JSON Schema that
    a new file points to. Only the library's owner is shown the text of its files, or changes them.
    """

    def __init__(
        self,
        library: Library,
        state: str = "",
        *,
        file: Path | None = None,
        schema: str = "",
        is_owner: bool = True,
    ) -> None:
        self._schema = schema
        self._library, self._state, self._file, self._is_owner = library, state, file, is_owner
        self._interview: RulesInterview | None = None
        self._version, self._has_rules = 0, False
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
        return f"{self._document.stem}{self._document.suffix}"

    @property
    def file_data(self) -> bytes:
        return self._document.data(self._library, self._file)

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

    def open_file(self) -> None:
        """Open its `file`. Raises RulesetError if that has mistakes."""
        assert self._file is not None
        self._take(documents.from_library(self._file, self._library))
        self._has_rules = True

    def amend(self, changes: Changes, unset: Sequence[str]) -> None:
        """Open its `file` with these settings from the command line, which may mend a mistake."""
        assert self._file is not None
        with documents.file_faults():
            try:
                old = FileBytes(self._file.name, self._library.content(self._file))
                layer = documents.read_layer(old, Report())
                new = amended(old, changes, unset, settings_of(layer) if layer else {})
            except FileError:
                self.open_file()  # Which says where any line is that cannot be read.
                raise
        self._library.load(new.data, self._file, None)
        self._take(documents.from_library(self._file, self._library, new))

    def keep_example(self, name: str, situation: Situation) -> None:
        edit = keeping(self.draft, name, situation)
        self._take(self._document.after(edits.applied(self.draft, edit), edit))

    def _take(self, document: Document) -> None:
        self._document, self.job = document._replace(schema=self._schema), None
        self._version += 1

    def _rules(self, said: str = "") -> Prompt:
        return replace(rules_prompt(self.draft, said), is_unsaved=self._document.is_unsaved)

    def _start(self, sent: Inputs) -> Prompt:
        game = self._library.game(sent.one("game"))
        try:
            self._take(documents.started(game, self._library, is_owner=self._is_owner))
        except UnopenedError as error:
            return own_games.mend_prompt(error, self._library, path=game.path)
        said = f"{'Starting from' if game.is_bundled else 'Opened'} {printable(game.name)}."
        return self._rules(said if sent.one("game") else "")

    def _open(self, sent: Inputs) -> Prompt:
        try:
            file = FileBytes.decoded(sent.one("name"), sent.one("original"))
        except ValueError:
            raise UnreadableError("the file did not arrive whole; open it again") from None
        if "text" in sent:
            text = sent.one("text").translate(_STRAIGHT if sent.one("straighten") else {})
            file = documents.retyped(file, text)
        path = self._library.file_with(sent.one("file")) if self._is_owner else None
        return self._opened(file, sent.one("game"), path)

    def _opened(self, file: FileBytes, build_on: str = "", path: Path | None = None) -> Prompt:
        library = self._library
        try:
            if path:
                self._take(documents.from_library(path, library, file, build_on))
            else:
                self._take(documents.opened(file, library, build_on))
        except UnopenedError as error:
            return own_games.mend_prompt(error, library, build_on, path)
        said = f"Opened {printable(self.draft.rules.name)}."
        if self._document.base is None:
            said += " It is now a whole game in itself, without any comments that it had."
        if path:
            said += " To keep it mended, choose Save."
        return self._rules(said)

    def _show(self, sent: Inputs) -> Prompt:
        try:
            said = saving.CAUGHT_UP if self._catch_up() else ""
            return self._rules(said)
        except StaleStateError as error:
            return self._opened(error.file)
        except GarbledStateError as error:
            return replace(self._start(Inputs()), text=as_sentence(error))

    def _catch_up(self) -> bool:
        """Take in any changes made to the file elsewhere, and say whether there were some."""
        newer = saving.caught_up(self._document, self._library) if self._is_owner else None
        self._take(newer or self._document)
        return newer is not None

    def _undo(self, sent: Inputs) -> Prompt:
        try:
            now, earlier = self._document, documents.resumed(sent.one("earlier"), self._library)
        except (StaleStateError, GarbledStateError):
            self.__dict__.pop("_document", None)
            self._state = sent.one("earlier")
            return self._show(sent)
        # What has been saved since is not taken for someone else's change.
        is_same_file = earlier.base == now.base and earlier.origin.id == now.origin.id
        self._take(earlier._replace(origin=now.origin) if is_same_file else earlier)
        return self._rules()

    def _search(self, sent: Inputs) -> Prompt:
        return search.found_prompt(self.draft, sent.one("said"))

    def _ask(self, sent: Inputs) -> Prompt:
        form = sent.one("form")
        if form == "start":
            return own_games.games_prompt(self._library, is_owner=self._is_owner)
        if form == "game":
            return self._own_game(sent)[1]
        if form == "recipes":
            return recipes.menu(self.draft)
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
        before, after = (
            [(it.spelt(at), value) for at, value in written(it).items()]
            for it in (self.draft, form.after)
        )
        done = "Done." if differs(sorted(before), sorted(after)) else "Nothing was changed."
        self._take(self._document.after(form.after, form.edit))
        return self._rules(" ".join([done, *form.losses()]))

    def _save(self, sent: Inputs) -> Prompt:
        document, library = self._document, self._library
        if sent.one("another"):
            path = saving.unused_path(self.draft.rules.name, document.suffix, library)
        else:
            path = self._file or saving.usual_path(document, library)
        may_replace = sent.one("sure") == "yes"
        self._document, prompt = saving.saved(document, library, path, may_replace=may_replace)
        return prompt

    def _find(self, sent: Inputs) -> Prompt:
        """Find my game: among all games, or else `from` the draft."""
        document, start = self._document, "draft" if sent.one("from") else ""
        rules = document.draft.rules if start else None
        replies = asking.replies_in(sent, rules, document.finding.get(start, ()))
        found = asking.narrowed(rules, replies)
        self._document = document._replace(finding={start: replies})
        if found.question and not (sent.one("stop") or sent.one("keep")):
            return asking.spot_prompt(found, replies, start)
        if not start:
            game = self._library.bundled(result.nearest(found.likeliest))
            document = documents.begun(game, self._library, self._file)
        if not sent.one("keep"):
            return asking.found_prompt(found, replies, start, document.draft)
        self._take(document.after(result.found_draft(document.draft, found))._replace(finding={}))
        self._has_rules = True
        return self._rules("These are your rules now. Your answers are kept in them.")

    def _own_game(self, sent: Inputs) -> tuple[Path, OwnGamePrompt]:
        self._must_be_owner()
        path, name = own_games.own_game(sent.one("file"), self._library)
        return path, OwnGamePrompt(text=name, file=sent.one("file"), name=name)

    def _must_be_owner(self) -> None:
        if not self._is_owner:
            raise UnreadableError("only the host can change the games here")

    def _rename(self, sent: Inputs) -> Prompt:
        (path, game), name, library = self._own_game(sent), sent.one("name").strip(), self._library
        if name == game.name:
            return own_games.games_prompt(library, is_owner=True, done="Nothing was changed.")
        try:
            to = own_games.renamed(path, name, library, sent.one("as"))
        except FortyFivesError as error:
            return replace(game, name=name, problem=as_sentence(error))
        if (origin := self._document.origin).id == game.file:
            moved = origin.model_copy(update={"id": library.id_of(to), "stem": stem_of(to)})
            self._take(self._document._replace(origin=moved))
            self._catch_up()
        undo = command("rename", **{"file": library.id_of(to), "name": game.name, "as": path.name})
        done = f"{quoted(game.name)} is now called {quoted(name)}, and is in {to.name}."
        return own_games.games_prompt(library, is_owner=True, done=done, undo=undo)

    def _delete(self, sent: Inputs) -> Prompt:
        path, game = self._own_game(sent)
        try:
            undo = command("restore", file=own_games.deleted(path, self._library).name)
        except FortyFivesError as error:
            return replace(game, problem=as_sentence(error))
        done = f"{quoted(game.name)} is deleted."
        return own_games.games_prompt(self._library, is_owner=True, done=done, undo=undo)

    def _restore(self, sent: Inputs) -> Prompt:
        self._must_be_owner()
        done = f"{own_games.restored(sent.one('file'), self._library).name} is back."
        return own_games.games_prompt(self._library, is_owner=True, done=done)

    def _begin_interview(self, sent: Inputs) -> Prompt:
        draft = self.draft if self._has_rules else None
        is_short = bool(draft and sent.one("short"))
        self._interview = RulesInterview(self._library, self._file, draft, is_short=is_short)
        return self._interview.prompt

    def _reply(self, sent: Inputs) -> Prompt:
        if self._interview is None or self.job:
            raise UnreadableError("no question is being asked")
        return self._answer(sent.one("text"))

    def _answer(self, answer: str | TrialPrompt) -> Prompt:
        interview = self._interview
        assert interview is not None
        interview.reply(answer)
        draft = interview.draft
        self._take(self._document._replace(draft=draft) if self._has_rules else Document(draft))
        if interview.prompt.id == "working":
            self._try_matches()
        elif interview.prompt.id == "end":
            self._interview = None
        return interview.prompt


_COMMANDS: dict[str, Callable[[Editor, Inputs], Prompt]] = {
    "start": Editor._start,
    "open": Editor._open,
    "show": Editor._show,
    "undo": Editor._undo,
    "search": Editor._search,
    "ask": Editor._ask,
    "change": Editor._change,
    "save": Editor._save,
    "find": Editor._find,
    "rename": Editor._rename,
    "delete": Editor._delete,
    "restore": Editor._restore,
    "interview": Editor._begin_interview,
    "reply": Editor._reply,
}
