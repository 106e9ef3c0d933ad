"""The terminal's side of `new` and `edit`: putting the editor's questions, and saving."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import typer

from ..config.layer import MAX_BYTES
from ..config.reading.text import tidied
from ..config.schema.json_schema import json_schema
from ..editor.controller import Editor
from ..editor.disk import DiskLibrary
from ..editor.draft import Changes
from ..editor.prompts import InterviewPrompt, SavedPrompt
from ..errors import FortyFivesError, RecordError, RulesetError, UnreadableError
from ..prompts import Prompt
from ..storage.files import write_if_possible
from ..words import as_sentence, capital, listed
from . import documents, keyboard, output
from .asking import ask, tell
from .finding import find_game

SCHEMA = ".fortyfives-schema.json"


@contextmanager
def stoppable() -> Iterator[None]:
    """If the questions are interrupted, say that nothing was written, and exit."""
    try:
        yield
    except (EOFError, KeyboardInterrupt):
        output.say("\nStopped. Nothing was written.")
        raise typer.Exit(output.INTERRUPTED) from None


def interview(editor: Editor, prompt: Prompt | None = None) -> None:
    """Put the editor's questions, from the first or else from this `prompt`."""
    keyboard.edit_lines()
    prompt = prompt or editor.send("interview")
    while isinstance(prompt, InterviewPrompt):
        _draw_statements(prompt)
        if prompt.id == "end":
            return
        if job := editor.job:
            output.say(prompt.text)
            prompt = editor.finish(job, job.run())
        elif prompt.id == "game":
            prompt = _closest_game(editor, prompt)
        else:
            choices = [option.label for option in prompt.options]
            prompt = ask(prompt.text, prompt.offered, partial(_reply, editor), choices)


def after_finding(editor: Editor, game: str | None, changes: Changes) -> Prompt:
    """Run Find my game, from this game if any is named, and give the next interview question."""
    editor.begin(game or "", changes)
    find_game(editor, from_draft=bool(game or changes))
    output.say()
    return editor.send("interview?short=yes")


def show_found(game: str | None) -> None:
    """Find the game by questions, and print its file."""
    editor = Editor(DiskLibrary())
    editor.begin(game or "", {})
    with stoppable():
        find_game(editor, from_draft=bool(game))
    output.say("\nNothing was written. Here is the file to copy:\n")
    output.say(tidied(editor.file_data, MAX_BYTES))


def _reply(editor: Editor, text: str) -> Prompt:
    return editor.send("reply", {"text": text})


def _draw_statements(prompt: InterviewPrompt) -> None:
    for statement in prompt.told:
        if statement.text or not statement.details:
            tell(statement.text)
        for line in statement.details:
            tell(line, "  ")


def _closest_game(editor: Editor, prompt: InterviewPrompt) -> Prompt:
    output.say(prompt.text)
    for number, game in enumerate(prompt.options, start=1):
        output.say(f"  {number:>2}. {game.label:<22} {game.note}")
    output.say("Not sure? Type find, and say what happens at your table.")
    while True:
        try:
            typed = keyboard.read_line(f"Its number or name [{prompt.offered}]: ")
            if typed.lower() in ("find", "?", "not sure"):
                return after_finding(editor, None, {})
            return _reply(editor, typed)
        except UnreadableError as mistake:
            tell(f"Please {mistake}.", "  ")
        except RulesetError as error:
            faults = [each for each in error.diagnostics if each.severity == "error"]
            tell(capital(faults[0].message), "  ")
        except FortyFivesError as error:
            tell(as_sentence(error), "  ")


def name_taken(path: Path) -> str:
    return f"{path} already exists; use another name, or --force to replace it"


def save(
    editor: Editor, path: Path, *, was_asked: bool, force: bool = False, conflict: str = ""
) -> None:
    """Save the rules. If that fails after questions were asked, they are printed to be copied."""
    try:
        prompt = editor.send("save?sure=yes" if force else "save")
        if not isinstance(prompt, SavedPrompt):  # Another program wrote there meanwhile.
            raise RecordError(conflict or name_taken(path))
    except RecordError:
        if was_asked:
            output.say("So that your answers are not lost, here is the file to copy:\n")
            output.say(tidied(editor.file_data, MAX_BYTES))
        raise
    documents.say_kept(Path(prompt.old_copy) if prompt.old_copy else None)


def write_schema(beside: Path) -> None:
    """Put the JSON Schema beside a file, for a text editor to find with no network."""
    schema = json.dumps(json_schema(), separators=(",", ":"))
    write_if_possible(beside.with_name(SCHEMA), f"{schema}\n".encode())


def say_what_next(editor: Editor, path: Path) -> None:
    name, program, draft = output.as_typed(path), output.program(), editor.draft
    others = [count for count in draft.counts if count != draft.rules.players]
    output.say(f"Wrote {path}. Next:")
    output.say(f"  {program} play --ruleset {name}")
    if others:
        more = f"  (or {listed(others[1:], 'or')})" if others[1:] else ""
        output.say(f"  {program} play --ruleset {name} --players {others[0]}{more}")
    output.say(f"  {program} show {name}")
    output.say(f"To change it: {program} edit {name}")
