"""One pad, with all the phones that are at it, and what is stored of them."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from threading import Lock

from ...config.writing import to_toml
from ...errors import RecordError
from ...pad.controller import PadController, Picked
from ...pad.pad import Pad
from ...pad.pad_file import PadFile
from ...pad.questions import Step
from ...pad.sheet import Sheet
from ...records.autosave import SaveFile
from ...records.stored import Flag, StoredTable
from ...storage.files import folder_for, replace_file
from ...storage.store import InUseError
from ..pages import RefusedError
from ..stored import ServerFile, read_server_file

MOST_GUESTS = 50
_WAIT_SECONDS = 5  # For the request before. Waiting keeps a thread from others.
_IN_USE = "this pad is open in a terminal on the host's computer; quit it there, and tap again"


class _Phone(StoredTable):
    """A browser's entry in progress, and its last tap, by which one that is sent again is known."""

    picks: list[str] = []
    version: str = ""  # Of the prompt that they led to.
    tap: str = ""
    wrote: Flag = False


class PadRecord(ServerFile):
    """What the server stores of a pad, besides the pad's own file."""

    shared_with: list[str] = []  # Browsers.
    last_writer: str | None = None
    phones: dict[str, _Phone] = {}


def read_pad_record(path: Path) -> PadRecord:
    """The record at this path. It holds no hand, so one that will not load is begun afresh."""
    try:
        return read_server_file(path, PadRecord)
    except RecordError:
        return PadRecord()


class OpenPad:
    """A pad's controller, shared between requests. RecordError means its file will not load.

    The file is locked only to write on it, so a terminal may take turns with a phone.
    """

    def __init__(
        self, path: Path, record_path: Path, pad: Pad | None = None, sheet: Sheet | None = None
    ) -> None:
        self.path, self._record_path = path, record_path
        self._controller = PadController(PadFile(path), pad, sheet)
        self._record = read_pad_record(record_path)
        self._controller.last_writer = self._record.last_writer
        self._yet_to_return = {*self._record.phones}  # Since the pad was opened.
        self._lock, self._opening, self._is_deleted = Lock(), token_hex(4), False

    @property
    def fault(self) -> str:
        """Why the last save failed, without the path."""
        return self._controller.fault.replace(str(self.path), "its file")

    @contextmanager
    def locked(self, browser: str = "") -> Iterator[PadController]:
        """The controller, up to date with its file, for this request alone."""
        if not self._lock.acquire(timeout=_WAIT_SECONDS):
            raise RefusedError("the pad is still working out the last tap; wait a moment", 503)
        try:
            if self._is_deleted:
                raise RefusedError("this pad has been deleted", 404)
            self._controller.catch_up()
            self._controller.take_notices()  # Each phone has its own news.
            if browser in self._yet_to_return:
                self._bring_back(browser)
            yield self._controller
        finally:
            self._lock.release()

    def mark(self, browser: str) -> str:
        """A version of this browser's page, which changes whenever the page would."""
        return f"{self._opening}-{self._controller.version_for(browser)}-{bool(self.fault):d}"

    def tap(self, browser: str, picked: Picked, id: str) -> bool:
        """Returns whether it changed the sheet. A tap with the last one's id is not made again.

        The hand is worked out with no lock held, so the pad can be looked at meanwhile.
        """
        phones = self._record.phones
        with self.locked(browser) as controller:
            if id and browser in phones and phones[browser].tap == id:
                return phones[browser].wrote
            job = controller.send(picked, browser)
        reply = job.run()
        writes = reply is not None and not isinstance(reply, Step)
        with self._writing() as controller:
            controller.check(job, browser)
            if writes:  # First, so that whether it was written is known even after a power cut.
                self._remember(browser, id, wrote=True, with_entry=True)
            controller.finish(job, reply, browser)
            self._remember(browser, id, wrote=writes, with_entry=not writes)
        return writes

    def share_with(self, browser: str) -> None:
        with self.locked():
            guests = self._record.shared_with
            if len(guests) >= MOST_GUESTS:
                raise RefusedError(f"a pad may be shared with {MOST_GUESTS} phones", 429)
            guests.append(browser)
            self._store_record()

    def rename(self, title: str, names: Sequence[str]) -> None:
        with self._writing() as controller:
            controller.rename(title, names)

    def save(self) -> None:
        with self._writing() as controller:
            controller.save()

    def close_for_good(self) -> None:
        with self._lock:
            self._is_deleted = True

    def _remember(self, browser: str, tap: str, *, wrote: bool, with_entry: bool) -> None:
        controller = self._controller
        version = controller.prompt_for(browser).version if with_entry else ""
        picks = [*controller.picks_of(browser)]
        self._record.phones[browser] = _Phone(picks=picks, version=version, tap=tap, wrote=wrote)
        self._record.last_writer = controller.last_writer
        self._store_record()

    def _bring_back(self, browser: str) -> None:
        self._yet_to_return.remove(browser)
        phone = self._record.phones[browser]
        is_as_it_was = self._controller.pick_again(browser, phone.picks, phone.version)
        if is_as_it_was and phone.wrote:  # The server stopped before the pad was saved.
            phone.tap = ""

    def _store_record(self) -> None:
        # A full disk is no reason not to score, and the pad's own save tells of it.
        with suppress(OSError), folder_for(self._record_path):
            replace_file(self._record_path, to_toml(self._record.model_dump(exclude_none=True)))

    @contextmanager
    def _writing(self) -> Iterator[PadController]:
        with self.locked() as controller, closing(file_lock(self.path)):
            controller.catch_up()  # A terminal may have saved while we waited.
            yield controller


def file_lock(path: Path) -> SaveFile:
    try:
        return SaveFile(path, new=not path.exists())
    except InUseError:
        raise RefusedError(_IN_USE, 409) from None
