"""Everything on a phone as one zip file, of the very files that the command line reads.

Bringing one back only adds: it replaces nothing. Every later release must read this format.
"""

import io
import os
import time
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from ...config.layer import MAX_BYTES, other_kind, stem_of, suffix_of
from ...config.library import own_files, user_folder
from ...config.reading.source import FileError
from ...config.reading.text import KIB, MAX_RECORD_BYTES, tidied
from ...editor import own_games
from ...engine.game import moves
from ...errors import RecordError
from ...pad.pad_file import pads_folder
from ...records.autosave import matches_folder
from ...records.reading import read_record, record_from_text
from ...records.stored import read_document
from ...records.writing import BANNER
from ...storage.files import create_file, folder_for
from ...words import printable
from ..editor.backups import is_a_draft
from ..pad import registry
from ..pages import RefusedError

FORMAT = 1
MOST_BYTES = 100 * KIB * KIB  # Unpacked.
MOST_FILES = 20_000
_ABOUT, _DRAFT = "about.toml", "editor-draft.json"
_DELETED = {"rules": own_games.DELETED, "pads": registry.DELETED}  # Folders inside theirs.
_ABOUT_TEXT = f"""\
# Everything from the Forty-Fives phone app. To bring it back there, choose Save everything.
# On a computer, the fortyfives command reads the files in rules, matches and pads.
format = {FORMAT}
"""
_FOLDERS = {"rules": user_folder, "matches": matches_folder, "pads": pads_folder}
_KINDS = {"a saved match": "matches", "a score pad": "pads"}
_LONGEST_NAME = 200


class _File(NamedTuple):
    name: PurePosixPath
    data: bytes
    written_at: float | None = None


@dataclass
class BroughtBack:
    added: Counter[str] = field(default_factory=Counter)  # By folder.
    had_already: int = 0
    notes: list[str] = field(default_factory=list)


class Archive:
    def __init__(self, draft: Path) -> None:
        self._draft = draft

    def counts(self) -> Counter[str]:
        found = {name: len([*folder().glob("*.toml")]) for name, folder in _FOLDERS.items()}
        return Counter(found | {"rules": len(own_files())})

    def packed(self) -> bytes:
        with ZipFile(made := io.BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_ABOUT, _ABOUT_TEXT)
            if self._draft.exists():
                archive.write(self._draft, _DRAFT)
            for name, folder in _FOLDERS.items():
                for path in sorted(folder().rglob("[!.]*")):
                    if path.is_file() and path.suffix != ".path":
                        archive.write(path, f"{name}/{path.relative_to(folder()).as_posix()}")
        return made.getvalue()

    def bring_back(self, name: str, data: bytes) -> BroughtBack:
        """Take in an archive, or one file of rules, a match or a pad."""
        is_an_archive = data.startswith(b"PK")
        files = _unpacked(data) if is_an_archive else [_File(PurePosixPath(name), data)]
        for about in (it for it in files if is_an_archive and it.name.name == _ABOUT):
            if about.name.parent.name != "rules":
                read_document("that file", about.data.decode(errors="replace"), FORMAT, "file")
                files = [it for it in files if it is not about]
        brought = BroughtBack()
        for file in files:
            try:
                self._take(file, brought)
            except (FileError, RecordError) as error:
                why = error.problem if isinstance(error, FileError) else error
                brought.notes.append(f"{printable(file.name.name)} is left out: {why}.")
        return brought

    def _take(self, file: _File, brought: BroughtBack) -> None:
        if file.name.name != _DRAFT:
            _add(file, brought)
        elif not is_a_draft(file.data):
            raise RecordError("it is damaged")
        elif not self._draft.exists():
            _write(self._draft, file)
        elif self._draft.read_bytes() != file.data:
            brought.notes.append("The editor goes on with the rules that it has open here.")


def _unpacked(data: bytes) -> list[_File]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = [it for it in archive.infolist() if not it.is_dir()]
            if len(members) <= MOST_FILES and sum(it.file_size for it in members) <= MOST_BYTES:
                files = (_file_in(archive, member) for member in members)
                # A Mac adds hidden files to any archive that it makes.
                return [it for it in files if not it.name.name.startswith(".")]
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise RefusedError("that file is damaged or locked, so nothing was taken from it") from None
    limit = f"{MOST_FILES:,} files and {MOST_BYTES // KIB**2} MiB"
    raise RefusedError(f"that file holds too much: the limit is {limit}", 413)


def _file_in(archive: ZipFile, member: ZipInfo) -> _File:
    name = PurePosixPath(member.filename.replace("\\", "/"))
    return _File(name, archive.read(member), time.mktime((*member.date_time, 0, 0, -1)))


def _add(file: _File, brought: BroughtBack) -> None:
    """Add a file to the folder that its contents call for. Of its path, only the name is used."""
    kind, name = _kind_of(file), printable(file.name.name).lstrip(".")[-_LONGEST_NAME:]
    if kind == "matches" and BANNER.encode() not in file.data:
        # One that was typed may have a mistake. To check all would be slow for a thousand.
        record_from_text(tidied(file.data, MAX_RECORD_BYTES))
    is_deleted = file.name.parent.name == _DELETED.get(kind)
    folder = _FOLDERS[kind]() / (_DELETED[kind] if is_deleted else "")
    stem, ending = stem_of(Path(name)), name.removeprefix(stem_of(Path(name)))
    ending = ending if kind == "rules" else ".toml"
    for number in count(1):
        path = folder / (f"{stem}{ending}" if number == 1 else f"{stem}-{number}{ending}")
        if not path.exists():
            break
        if path.read_bytes() == file.data or (kind == "matches" and _is_further_on(path, file)):
            brought.had_already += 1
            return
    _write(path, file)
    if not is_deleted and path.suffix != ".bak":
        brought.added[kind] += 1
    if number > 1:
        brought.notes.append(f"{name} differs from the one here, so both are kept.")


def _kind_of(file: _File) -> str:
    if other := other_kind(tidied(file.data, MAX_RECORD_BYTES)):
        if other.name not in _KINDS:
            raise RecordError(f"it is {other.name}")
        return _KINDS[other.name]
    if not (suffix_of(Path(file.name.name)) or file.name.suffix == ".bak"):
        raise RecordError("it is not a rules file, a saved match or a score pad")
    tidied(file.data, MAX_BYTES)
    return "rules"


def _is_further_on(path: Path, file: _File) -> bool:
    """Whether the match that is here is the same one, and has gone at least as far."""
    with suppress(RecordError):
        ours, theirs = read_record(path), record_from_text(tidied(file.data, MAX_RECORD_BYTES))
        here, there = (
            [it for game in each.series.games for it in moves(game)] for each in (ours, theirs)
        )
        is_same = ours.series.games[0].seed == theirs.series.games[0].seed
        return is_same and here[: len(there)] == there
    return False


def _write(path: Path, file: _File) -> None:
    with folder_for(path):
        create_file(path, file.data)
    if file.written_at:
        os.utime(path, (file.written_at, file.written_at))
