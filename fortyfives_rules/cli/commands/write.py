"""Commands for writing rules: new, edit and validate."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from ...errors import Diagnostic, RecordError
from ...findings import Finding
from ...words import counted
from .. import output
from ..completion import setting_keys
from ..options import Find, Force, Json, Set, lineage, overrides, ruleset_names

_JSON_FIELDS = ("severity", "file", "line", "column", "key", "code", "message")


def new(
    file: Annotated[Path, typer.Argument(help="The file to write, ending in .toml or .yaml.")],
    extends: Annotated[
        str | None,
        typer.Option(metavar="RULESET", help="The game to build on.", autocompletion=ruleset_names),
    ] = None,
    settings: Set = None,
    force: Force = False,
    find: Find = False,
) -> None:
    """Write a rules file by answering a few questions.

    With --extends or --set, or with no terminal, it asks nothing, unless you give --find.
    """
    from ...config.pipeline import resolve
    from ...editor.controller import Editor
    from ...editor.disk import DiskLibrary
    from ...validating import diagnose
    from ..interview import (
        SCHEMA,
        after_finding,
        interview,
        name_taken,
        save,
        say_what_next,
        stoppable,
        write_schema,
    )

    if file.name and not file.suffix:
        file = file.with_suffix(".toml")
    if file.suffix.lower() not in (".toml", ".yaml", ".yml"):
        raise typer.BadParameter("the file's name must end in .toml or .yaml")
    if os.path.lexists(file) and not force:
        raise typer.BadParameter(name_taken(file))
    editor = Editor(DiskLibrary(file), file=file, schema=f"./{SCHEMA}")
    asks = find or (extends is None and not settings and output.is_interactive())
    if asks:
        with stoppable():
            interview(editor, after_finding(editor, extends, overrides(settings)) if find else None)
    else:
        editor.begin(extends or "", overrides(settings))
    output.notes(editor.draft.parent.notes)
    try:
        save(editor, file, force=force, was_asked=asks)
    except RecordError as error:
        raise typer.BadParameter(str(error)) from None
    write_schema(file)
    if not asks:  # The interview has told of each warning as it arose.
        output.diagnostics(diagnose(resolve(file), quick=False))
    say_what_next(editor, file)


def edit(
    file: Annotated[
        str, typer.Argument(help="A rules file, or your game's name.", autocompletion=ruleset_names)
    ],
    settings: Set = None,
    unset: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY",
            help="Take a setting, a rule or an example out of the file. May be repeated.",
            autocompletion=setting_keys,
        ),
    ] = None,
    find: Find = False,
) -> None:
    """Change a rules file, keeping its comments and all else as they are.

    With no flags, it asks the questions of "new".
    """
    from .. import amending

    if find and (settings or unset):
        raise typer.BadParameter(
            "it asks questions, so leave out --set and --unset", param_hint="--find"
        )
    if settings or unset:
        amending.change(file, overrides(settings), unset or [])
    else:
        amending.go_through(file, find=find)


def validate(
    files: Annotated[
        list[str],
        typer.Argument(
            help="Rules files, folders of them, or names.", autocompletion=ruleset_names
        ),
    ],
    as_json: Json = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Skip the trial matches that see whether a game ends.")
    ] = False,
    settings: Set = None,
) -> None:
    """Check rules files, and their examples, and say how to mend each fault."""
    from ...config.library import called

    changes = overrides(settings)
    found: list[Diagnostic] = []
    for ruleset, own, parent in (each for file in files for each in _checked(file, changes, quick)):
        # A fault in a parent is told once, however many files extend it.
        fresh = [each for each in own if each not in found]
        found += fresh
        if not as_json:
            output.diagnostics(fresh, err=False)
            output.say(f"{called(str(ruleset))}: {_verdict(own, parent, strict)}")
    if as_json:
        output.as_json([{field: getattr(each, field) for field in _JSON_FIELDS} for each in found])
    if any(strict or each.severity == "error" for each in found):
        raise typer.Exit(1)


def _checked(
    file: str, changes: dict[str, object], quick: bool
) -> Iterator[tuple[str | Path, list[Diagnostic], str | None]]:
    """Each ruleset that an argument stands for, with its diagnostics and what it extends."""
    from ...config import library
    from ...config.pipeline import resolve
    from ...validating import diagnose

    is_folder = os.path.isdir(file) and not library.bundled_named(file)  # noqa: PTH112
    rulesets: Sequence[str | Path] = _within(file) if is_folder else [file]
    if not rulesets:
        yield file, [Diagnostic(severity="error", file=file, finding=Finding("empty-folder"))], None
    for ruleset in rulesets:
        resolved = resolve(ruleset, changes)
        output.notes(resolved.notes)
        yield ruleset, diagnose(resolved, quick=quick), resolved.parent


def _within(top: str) -> list[Path]:
    """The rules files in a folder and below it. Any others that end as they do are named."""
    from ...config.layer import holds_instead
    from ...config.library import rules_files

    paths, passed_over = [], {}
    for folder, subfolders, _ in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in [*subfolders]:
            if name == "node_modules" or os.path.isfile(Path(folder, name, "pyvenv.cfg")):  # noqa: PTH113
                passed_over[Path(folder, name)] = "another program's folder"
                subfolders.remove(name)
        for path in rules_files(Path(folder)):
            if kind := holds_instead(path):
                passed_over[path] = kind
            else:
                paths.append(path)
    output.notes(f"passed over {path}, which is {kind}" for path, kind in passed_over.items())
    return paths


def _verdict(found: list[Diagnostic], parent: str | None, strict: bool) -> str:
    errors = sum(each.severity == "error" for each in found)
    warnings = counted(len(found) - errors, "warning")
    if errors:
        return counted(errors, "error") + (f" and {warnings}" if len(found) > errors else "")
    if found and strict:
        return f"{warnings}, which --strict does not allow"
    return f"ok{f', with {warnings}' if found else ''}. It {lineage(parent)}."
