"""The terminal's side of `edit` and of `ask --keep`: changing a file, and saying what changed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import typer

from ..config import library
from ..config.editing.layout import path_of
from ..config.editing.rules_file import RulesFile
from ..config.pipeline import resolve
from ..config.reading.source import FileError
from ..config.schema import keys
from ..config.schema.example import EXAMPLES
from ..config.schema.outline import BY_PLAYERS, OUTLINE
from ..editor.controller import Editor
from ..editor.disk import DiskLibrary
from ..editor.draft import Draft
from ..editor.overview import shortened, what_changed, what_was_edited
from ..errors import FortyFivesError, RulesetError
from ..situations.kinds import Situation
from ..storage.files import check_writable, saving
from ..storage.store import Lock
from ..terms import NAMED_TABLES
from ..words import quoted
from . import output
from .asking import tell
from .finding import find_game
from .interview import interview, save, stoppable
from .options import warn_of_examples

_WAIT = 10  # Seconds, for another command that is changing the same file.
_MOST_LINES = 8


def change(ruleset: str, changes: Mapping[str, object], unset: Sequence[str]) -> None:
    for key in changes:
        if path_of([key]) in [path_of([each]) for each in unset]:
            raise typer.BadParameter(f"{quoted(key)} is given to both --set and --unset")
    with _editing(ruleset) as (editor, path):
        before, old = None, _content(path)
        with suppress(RulesetError):  # The edit may mend it.
            editor.open_file()
            before = editor.draft
        present = [key for key in unset if _is_in(path, old, key)]
        try:
            editor.amend(changes, present)
        except RulesetError as error:
            output.diagnostics(each for each in error.diagnostics if each.severity == "error")
            output.say(f"{path} would not load with that edit, so it is as it was.", err=True)
            raise typer.Exit(1) from None
        _save(editor, path, before, old, was_asked=False)


def go_through(ruleset: str, *, find: bool) -> None:
    """Ask the questions. The file is not locked meanwhile: what others change in it is kept."""
    path = _own_file(ruleset)
    with saving(path):
        check_writable(path)
    editor = Editor(DiskLibrary(path), file=path)
    editor.open_file()
    before, old = editor.draft, editor.file_data
    with stoppable():
        if find:
            find_game(editor, from_draft=True)
        else:
            interview(editor)
    _save(editor, path, before, old, was_asked=True)


def keep_example(ruleset: str | None, name: str, situation: Situation) -> None:
    if ruleset is None:
        raise typer.BadParameter("name your rules file with --ruleset", param_hint="--keep")
    with _editing(ruleset) as (editor, path):
        editor.open_file()
        editor.keep_example(name, situation)
        is_new = editor.file_data != _content(path)
        save(editor, path, was_asked=False, conflict=_changed_meanwhile(path))
    kept = "is kept in" if is_new else "was already in"
    output.say(f"The example {quoted(name)} {kept} {path}.", err=True)


@contextmanager
def _editing(ruleset: str) -> Iterator[tuple[Editor, Path]]:
    path = _own_file(ruleset)
    with saving(path):
        lock = Lock(path, wait=_WAIT)
    with lock:
        yield Editor(DiskLibrary(path), file=path), path


def _own_file(ruleset: str) -> Path:
    try:
        found = library.find(ruleset)[0]
    except FileError:
        raise RulesetError(resolve(ruleset).diagnostics) from None
    if found.link:
        new = f"{output.program()} new ours.toml --extends LINK"
        raise typer.BadParameter(f"a link cannot be changed; make it a file with: {new}")
    if found.bundled:
        new = f"{output.program()} new ours.toml --extends {found.path.stem}"
        raise typer.BadParameter(f"a bundled game is never changed; begin your own with: {new}")
    return found.path


def _content(path: Path) -> bytes:
    try:
        return DiskLibrary().content(path)
    except FileError:
        raise RulesetError(resolve(path).diagnostics) from None


def _is_in(path: Path, data: bytes, key: str) -> bool:
    """Whether the file has a key. If not, a note says so; or an error, if it is no setting."""
    with suppress(FileError):  # The edit will say what cannot be read.
        if RulesFile(path.name, data).has([key]):
            return True
        parts = path_of([key])
        in_game = parts[2:] if parts[0] == BY_PLAYERS else parts
        is_named = len(in_game) > 1 and in_game[0] in (*NAMED_TABLES, EXAMPLES)
        entries = keys.find(".".join(in_game))
        if in_game and not is_named and not any(len(it.path) == len(in_game) for it in entries):
            meant = entries[0].path if entries else keys.guess(OUTLINE, in_game[-1]).meant
            fix = f'; did you mean "{".".join(meant)}"?' if meant else ""
            raise FortyFivesError(f"{quoted(key)} is not a setting{fix}")
        output.say(f"note: {quoted(key)} is not in {path}, so there is nothing to unset", err=True)
        return False
    return True


def _changed_meanwhile(path: Path) -> str:
    return f"{path} has been changed by another program, in a way that does not fit with this edit"


def _save(editor: Editor, path: Path, before: Draft | None, old: bytes, *, was_asked: bool) -> None:
    if editor.file_data == old:
        output.say(f"Nothing was changed in {path}.")
        return
    after = editor.draft
    save(editor, path, was_asked=was_asked, conflict=_changed_meanwhile(path))
    output.say(f"Changed {path}." if before else f"Mended {path}, which now loads.")
    if before:
        for line in what_was_edited(before, after):
            tell(line, "  ")
        sheet = shortened(what_changed(before, after), _MOST_LINES)
        output.say("Your rules now say:" if sheet else "That makes no difference to the play.")
        for line in sheet:
            tell(line, "  ")
    resolved = resolve(path)
    known = [each.finding for each in before.resolved.diagnostics] if before else []
    output.diagnostics(each for each in resolved.diagnostics if each.finding not in known)
    warn_of_examples(resolved)
