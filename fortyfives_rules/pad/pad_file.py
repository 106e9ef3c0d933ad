"""Where pads are kept, and saving one without losing what a person has put in its file."""

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path

from ..config.reading.text import why_failed
from ..errors import FortyFivesError, RecordError
from ..records.autosave import fresh_path, matches_folder
from ..records.stored import refusing
from ..storage.comments import carry_comments
from ..storage.files import (
    check_writable,
    create_file,
    folder_for,
    keep_copy,
    real_path,
    replace_file,
    saving,
)
from ..storage.store import FileStore
from .keeper import Keeper
from .pad import Pad
from .pad_text import OUR_COMMENTS, SavedPad, pad_from_text, pad_text
from .sheet import Entry, Mark


def pads_folder() -> Path:
    return matches_folder().with_name("pads")


def fresh_pad_path(pad: Pad) -> Path:
    return pads_folder() / fresh_path(pad.rules.name).name


def _latest() -> Path:
    return pads_folder() / "latest.path"


def latest_pad() -> Path:
    try:
        written = _latest().read_bytes()
    except OSError:
        raise RecordError("there is no score pad to carry on; begin one without --resume") from None
    if not written or b"\0" in written:  # As a power cut may leave it.
        raise RecordError(f"{_latest()} is damaged, so name the pad: --resume FILE")
    return Path(os.fsdecode(written))


def read_pad(file: FileStore) -> SavedPad:
    with refusing(str(file.path)):
        text = file.load()
    return pad_from_text(text, file.path)


class PadFile:
    """A keeper and its file. A failure to save is told in `fault`, and never stops the scoring."""

    def __init__(self, file: FileStore, keeper: Keeper | None = None) -> None:
        """With no keeper, the pad is read from the file."""
        self.path, self.fault = file.path, ""
        self.surplus: list[str] = []  # Lines typed into the file after the last match was over.
        self._file = file
        self._news: list[str] = []
        self._text: str | None = None  # As last read or saved, with the entries that it holds.
        self._entries: tuple[Entry, ...] = ()
        self._is_broken = self._needs_copy = False
        self.keeper = keeper or self._read()

    def take_news(self) -> list[str]:
        news, self._news = self._news, []
        return news

    def check_writable(self) -> None:
        """A line is refused, and not just left unsaved, if the file is meant to stay as it is."""
        with saving(self.path):
            check_writable(self.path)

    def catch_up(self) -> None:
        """Take in any edit to the file. Raises RecordError for as long as it will not load."""
        is_edited = self._file.is_changed or (self._is_broken and self.path.exists())
        if self._text is None or not is_edited:
            return
        ours, saved = self.keeper, self._entries
        theirs = self._read()
        if self._entries == saved and theirs.pad.is_like(ours.pad):
            return  # Only its comments or its layout.
        news = "The pad's file was edited, so it has been read again."
        if len(self._entries) < len(saved):
            # An editor that was opened some hands ago saves the file without them.
            gone = Counter(map(ours.pad.write, saved)) - Counter(map(ours.pad.write, self._entries))
            news += f" These lines are not in it: {'; '.join(gone.elements())}."
        if _add_unsaved(theirs, ours, saved):
            self.keeper = theirs
            self._news.append(news)
        else:  # Ours goes on, and the next save keeps theirs as a copy.
            self._needs_copy, self._entries = True, saved

    def save(self) -> None:
        try:
            self.catch_up()
            text = self._with_comments()
            self._write(text)
        except (OSError, RecordError) as error:
            self.fault = why_failed(error)
            self._news.append(
                f"The pad could not be saved: {self.fault}. Any earlier save is kept."
            )
            return
        if self.fault:
            self._news.append("Saving works again.")
        self._text, self._entries = text, self.keeper.sheet.entries
        self.fault, self._is_broken, self._needs_copy = "", False, False
        _note_latest(self.path)

    def rescue(self) -> Path | None:
        """Save the pad under a new name among the others, if that much can be done."""
        path = fresh_pad_path(self.keeper.pad)
        try:
            with folder_for(path):
                create_file(path, self._with_comments())
        except OSError:
            return None
        _note_latest(path)
        return path

    def _read(self) -> Keeper:
        self._is_broken = True
        found = read_pad(self._file)
        self._is_broken, self._needs_copy = False, found.is_typed
        self._text, self._entries, self.surplus = found.text, found.sheet.entries, found.surplus
        return Keeper(found.pad, found.sheet)

    def _with_comments(self) -> str:
        text = pad_text(self.keeper.pad, self.keeper.sheet)
        return carry_comments(self._text or "", text, OUR_COMMENTS)

    def _write(self, text: str) -> None:
        copy = keep_copy(self.path) if self._needs_copy and self.path.exists() else None
        try:
            self._file.save(text)
        except (OSError, RecordError):
            if copy:
                copy.unlink()
            raise
        if copy:
            self._news.append(f"The file as you wrote it is kept in {copy}")


def _add_unsaved(theirs: Keeper, ours: Keeper, saved: tuple[Entry, ...]) -> bool:
    """Add our lines since the last save to the edited pad. False if the two cannot be joined."""
    entries = ours.sheet.entries
    if entries == saved:
        return True
    if entries[: len(saved)] != saved or theirs.pad.rules != ours.pad.rules:
        return False
    for entry in entries[len(saved) :]:
        if entry is Mark.NEXT_MATCH and theirs.sheet.winner is None:
            return False  # The edit has undone the end of a match that we have gone on from.
        try:
            theirs.add(entry)
        except FortyFivesError:
            return False
        if theirs.waiting:
            return False
    return True


def _note_latest(path: Path) -> None:
    with suppress(OSError), folder_for(_latest()):
        replace_file(_latest(), os.fsencode(real_path(path)))
