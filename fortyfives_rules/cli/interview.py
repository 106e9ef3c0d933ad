"""The terminal's side of `new`: it draws the editor's questions, and says what was written."""

from functools import partial
from pathlib import Path

import typer

from ..editor.controller import Editor
from ..editor.prompts import InterviewPrompt, SavedPrompt
from ..errors import FortyFivesError, RecordError, RulesetError, UnreadableError
from ..prompts import Prompt
from ..words import capital, listed
from . import documents, keyboard, output
from .asking import ask, tell


def interview(editor: Editor) -> None:
    keyboard.edit_lines()
    prompt: Prompt | None = editor.send("interview")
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
    while True:
        try:
            return _reply(editor, keyboard.read_line(f"Its number or name [{prompt.offered}]: "))
        except UnreadableError as mistake:
            tell(f"Please {mistake}.", "  ")
        except RulesetError as error:
            faults = [each for each in error.diagnostics if each.severity == "error"]
            tell(capital(faults[0].message), "  ")
        except FortyFivesError as error:
            tell(f"{capital(str(error))}.", "  ")


def name_taken(path: Path) -> str:
    return f"{path} already exists; use another name, or --force to replace it"


def save(editor: Editor, path: Path, *, force: bool, was_asked: bool) -> None:
    try:
        prompt = editor.send("save?sure=yes" if force else "save")
        if not isinstance(prompt, SavedPrompt):  # Another program took the name meanwhile.
            raise RecordError(name_taken(path))
    except RecordError as error:
        if was_asked:
            output.say("So that your answers are not lost, here is the file to copy:\n")
            output.say(editor.file_text)
        raise typer.BadParameter(str(error)) from None
    documents.say_kept(Path(prompt.old_copy) if prompt.old_copy else None)


def say_what_next(editor: Editor, path: Path) -> None:
    name, program, draft = output.as_typed(path), output.program(), editor.draft
    others = [count for count in draft.counts if count != draft.rules.players]
    output.say(f"Wrote {path}. Next:")
    output.say(f"  {program} play --ruleset {name}")
    if others:
        more = f"  (or {listed(others[1:], 'or')})" if others[1:] else ""
        output.say(f"  {program} play --ruleset {name} --players {others[0]}{more}")
    output.say(f"  {program} show {name}")
    output.say(f"If you edit it, check it with: {program} validate {name}")
