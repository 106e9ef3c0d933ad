"""One pad in use. Its file is held only during a tap, so a terminal may take turns with a phone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from threading import Lock

from ...pad.keeper import Keeper
from ...pad.pad_file import PadFile
from ...pad.tapping import Tapping
from ...records.autosave import SaveFile
from ...storage.files import is_read_only
from ...storage.store import FileStore, InUseError
from ..pages import RefusedError

_PATIENCE = 5  # Seconds that a request waits for the one before, keeping a thread from others.
_IN_USE = "this pad is open in a terminal on the host's computer; quit it there, and tap again"
_READ_ONLY = "this pad's file is read-only on the host's computer, so nothing can be written on it"


class OpenPad:
    """Opening it, or taking it in hand, raises RecordError if its file will not load."""

    def __init__(self, path: Path, keeper: Keeper | None = None) -> None:
        self.path = path
        self._lock = Lock()
        self._file = PadFile(FileStore(path), keeper)
        self._versions: dict[str, str] = {}  # Of a question, before and after an edit to the file.
        self._notice = ""
        self.tapping = Tapping(self._file.keeper)

    def take_notice(self) -> str:
        """News of an edit to the file, which is told once."""
        notice, self._notice = self._notice, ""
        return notice

    @property
    def fault(self) -> str:
        """Why the last save failed, without the path."""
        return self._file.fault.replace(str(self.path), "its file")

    @property
    def version(self) -> str:
        """Of the question on show. It outlasts the server, and any tap changes it."""
        keeper = self.tapping.keeper
        shown = [*map(keeper.pad.write, keeper.sheet.entries)], self.tapping.trail
        return sha256(repr((shown, self.tapping.step.topic)).encode()).hexdigest()[:16]

    @contextmanager
    def in_hand(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=_PATIENCE):
            raise RefusedError("the pad is still working out the last tap; wait a moment", 503)
        try:
            self._catch_up()
            yield
        finally:
            self._lock.release()

    def tap(self, key: str, version: str) -> bool:
        """False, with nothing done, if the tap was meant for some other question."""
        with self._held():
            if self.version not in (version, self._versions.get(version)):
                return False
            before = self.tapping.keeper.sheet
            self.tapping.tap(key)
            self._versions = {}
            if self.tapping.keeper.sheet is not before:
                self._save()
        return True

    def save(self) -> None:
        with self._held():
            self._save()

    @contextmanager
    def _held(self) -> Iterator[None]:
        exists = self.path.exists()
        if exists and is_read_only(self.path):
            raise RefusedError(_READ_ONLY, 409)
        try:
            lock = SaveFile(self.path, new=not exists)
        except InUseError:
            raise RefusedError(_IN_USE, 409) from None
        with closing(lock):
            self._catch_up()
            yield

    def _save(self) -> None:
        self._file.save()
        self._file.take_news()  # It names files, and the page shows `fault`.
        self._follow_file()

    def _catch_up(self) -> None:
        self._file.catch_up()
        self._notice = " ".join(self._file.take_news()) or self._notice
        self._follow_file()

    def _follow_file(self) -> None:
        """A hand that was being tapped in goes on, if the edit only corrected earlier ones."""
        old, keeper = self.tapping, self._file.keeper
        if keeper is old.keeper:
            return
        shown_as = [self.version, *self._versions]
        self.tapping, self._versions = Tapping(keeper), {}
        if again := old.on(keeper):
            self.tapping = again
            self._versions = dict.fromkeys(shown_as, self.version)
