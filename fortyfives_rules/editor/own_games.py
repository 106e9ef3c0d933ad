"""The list of games, and what can be done with the user's own: mending, renaming and deleting."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..config.layer import Layer, stem_of, suffix_of
from ..config.lookup.recipes import free_name
from ..english.rulebook import summary
from ..errors import Diagnostic, UnreadableError
from ..prompts import Option
from ..storage.files import saving
from ..storage.store import AS_BYTES
from ..words import as_sentence, capital, fold, listed, printable, quoted
from .documents import UnopenedError, file_faults, file_stem
from .file_text import FileBytes, amended
from .library import Library, ListedGame
from .prompts import Fault, MendPrompt, MenuPrompt, RowGroup, RuleRow, command
from .saving import unused_path

DELETED = ".deleted"  # In the folder of own games. A name with a dot first is in no list.


def games_prompt(library: Library, *, is_owner: bool, done: str = "", undo: str = "") -> MenuPrompt:
    groups = _game_menu(library, library.games(), is_owner=is_owner)
    if paths := library.files_in(library.folder / DELETED) if is_owner else ():
        groups.append(RowGroup("Deleted", [*map(_deleted_row, paths)]))
    return MenuPrompt(
        id="games",
        text="Start from a game or a file",
        groups=groups,
        note=printable(done),
        options=(Option(undo, "Undo"),) if undo else (),
    )


def _deleted_row(path: Path) -> RuleRow:
    restore = command("restore", file=path.name)
    return RuleRow(printable(stem_of(path)), "Tap to bring it back", restore)


def _game_menu(library: Library, games: Iterable[ListedGame], *, is_owner: bool) -> list[RowGroup]:
    groups = [RowGroup(it, []) for it in ("Your own", "With bidding", "With a turned card")]
    own, with_bidding, turn_up = (group.rows for group in groups)
    for id, name, rules, is_bundled, path in games:
        start, other = command("start", game=id), None
        if is_owner and path and path.parent == library.folder:
            form = command("ask", form="game", file=library.id_of(path))
            other = Option(form, "Rename or delete")
        if rules is None:
            text, start = ("Tap to mend it", start) if is_owner else ("The host can mend it", "")
            own.append(RuleRow(printable(name), text, start, mark="Has a mistake", other=other))
            continue
        row = RuleRow(printable(name), capital(summary(rules)), start, name=id, other=other)
        (own if not is_bundled else with_bidding if rules.bidding else turn_up).append(row)
    return [group for group in groups if group.rows]


def mend_prompt(
    error: UnopenedError, library: Library, build_on: str = "", path: Path | None = None
) -> MendPrompt:
    errors = [each for each in error.diagnostics if each.severity == "error"]
    faults = [*_faults(errors, error.layer)]
    faults += [Fault(None, "", as_sentence(error))] if error.lacking else []
    games = library.games() if error.lacking or build_on else []
    games = [it for it in games if it.rules and (path is None or it.path != path)]
    usual = library.game("").id if games else ""
    return MendPrompt(
        name=error.file.name,
        text=error.file.text,
        faults=faults,
        original=error.file.encoded,
        file=library.id_of(path) if path else "",
        has_curly_quotes=any(each.code == "curly-quotes" for each in errors),
        games=_game_menu(library, games, is_owner=False),
        game=build_on or usual,
    )


def _faults(errors: Iterable[Diagnostic], layer: Layer | None) -> Iterator[Fault]:
    for each in errors:
        is_ours = layer is None or each.file == layer.source.name
        line, source = (each.line, each.source) if is_ours else (None, "")
        spot = layer.spots.get(tuple(str(each.key).split("."))) if layer else None
        if line is None and layer and spot and (line := spot.key.line):
            source = layer.source.text.split("\n")[line - 1]
        text = printable(each.message)
        text = text if each.key and text.startswith(each.key) else capital(text)
        yield Fault(line, source.strip()[:200], text if text.endswith("?") else f"{text}.")


def own_game(file: str, library: Library) -> tuple[Path, str]:
    """The path and the name of the game in the file with this id."""
    for game in library.games():
        if game.path and game.path.parent == library.folder and library.id_of(game.path) == file:
            return game.path, printable(game.name)
    raise UnreadableError("that game is no longer here")


def renamed(path: Path, name: str, library: Library, file_name: str = "") -> Path:
    """Give a game a new name, and its file too unless another game finds it by the old one.

    An undo gives the `file_name` that it had.
    """
    if not (name := printable(name).strip()):
        raise UnreadableError("give the game a name")
    children = library.built_on(path)
    old_stem = fold(stem_of(path))
    if by_name := [child for child, called in children if fold(stem_of(Path(called))) != old_stem]:
        raise UnreadableError(f"{_files(by_name)} it by its present name, so that must stay")
    store = library.store(path)
    with saving(path):
        old = FileBytes(path.name, store.load().encode(errors=AS_BYTES))
        with file_faults("mend its file first: "):
            store.save(amended(old, {"name": name}).data.decode(errors=AS_BYTES))
        stem = stem_of(Path(file_name)) if file_name else file_stem(name)
        if children or fold(stem) == old_stem:
            return path
        to = unused_path(name, suffix_of(path), library)
        if _is_plain(file_name) and not library.files_named(stem):
            to = library.folder / file_name
        library.move(path, to)
    return to


def deleted(path: Path, library: Library) -> Path:
    """Put a game's file out of sight, and give its new place."""
    if children := [child for child, _ in library.built_on(path)]:
        raise UnreadableError(f"{_files(children)} this game, so it cannot be deleted")
    folder = library.folder / DELETED
    taken = {fold(stem_of(each)) for each in library.files_in(folder)}
    to = folder / (free_name(stem_of(path), taken) + path.name.removeprefix(stem_of(path)))
    with saving(path):
        library.move(path, to)
    return to


def restored(name: str, library: Library) -> Path:
    for path in library.files_in(library.folder / DELETED):
        if path.name == name:
            to = library.folder / name
            if library.files_named(stem_of(path)) or library.exists(to):
                to = unused_path(stem_of(path), suffix_of(path), library)
            with saving(to):
                library.move(path, to)
            return to
    raise UnreadableError(f"{quoted(name)} is not among the deleted games")


def _is_plain(file_name: str) -> bool:
    """Whether it names a rules file, and no folder."""
    return bool(re.fullmatch(r"[^./\\:\0][^/\\:\0]*", file_name) and suffix_of(Path(file_name)))


def _files(paths: list[Path]) -> str:
    return f"{listed(path.name for path in paths)} {'builds' if len(paths) == 1 else 'build'} on"
