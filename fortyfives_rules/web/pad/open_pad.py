"""One pad in use. Its file is held only during a tap, so a terminal may take turns with a phone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from threading import Lock

from ...errors import RecordError
from ...scorepad.keeper import Keeper
from ...scorepad.pad_file import PadFile, read_pad
from ...scorepad.sheet import Sheet
from ...scorepad.tapping import Tapping
from ...storage.stored_file import InUseError
from ..refusals import RefusedError

_PATIENCE = 5  # Seconds that a request waits for the one before, keeping a thread from others.
_IN_USE = "this pad is open in a terminal on the host's computer; quit it there, and tap again"
_DAMAGED = "this pad's file cannot be read; the host can see why with fortyfives score --resume"


class OpenPad:
    def __init__(self, path: Path, keeper: Keeper | None = None) -> None:
        self.path, self.fault = path, ""
        self._lock = Lock()
        self._stamp: object = None
        self._found: tuple[str, Sheet] | None = None  # As read, until it has been saved over.
        self.tapping = Tapping(keeper or self._read())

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
        with self._held() as file:
            if version != self.version:
                return False
            before = self.tapping.keeper.sheet
            self.tapping.tap(key)
            if self.tapping.keeper.sheet is not before:
                self._save(file)
        return True

    def save(self) -> None:
        with self._held() as file:
            self._save(file)

    @contextmanager
    def _held(self) -> Iterator[PadFile]:
        try:
            file = PadFile(self.path, new=self._stamp_now() is None)
        except InUseError:
            raise RefusedError(_IN_USE, 409) from None
        with closing(file):
            self._catch_up()
            yield file

    def _save(self, file: PadFile) -> None:
        keeper = self.tapping.keeper
        if self._found:
            file.found(self._found[0], keeper.pad, self._found[1])
        file.save(keeper.pad, keeper.sheet)
        self.fault = file.fault.replace(str(self.path), "its file")
        if not self.fault:
            self._stamp, self._found = self._stamp_now(), None

    def _catch_up(self) -> None:
        if self._stamp_now() in (None, self._stamp):
            return
        theirs = self._read()
        if not self.fault:
            self.tapping = Tapping(theirs)
        elif self._found:
            # Unsaved hands are not given up. The other version will be kept as a copy.
            self._found = self._found[0], self.tapping.keeper.sheet

    def _read(self) -> Keeper:
        stamp = self._stamp_now()
        try:
            pad, sheet, text = read_pad(self.path)
        except RecordError:
            raise RefusedError(_DAMAGED, 409) from None  # The reason names the path.
        self._stamp, self._found = stamp, (text, sheet)
        return Keeper(pad, sheet)

    def _stamp_now(self) -> object:
        try:
            found = self.path.stat()
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size, found.st_ino
