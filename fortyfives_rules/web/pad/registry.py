"""Every pad on the host's computer, who may open which, and taking turns at one.

A pad's file name ends in a mark of the browser that began it, so nothing else need be stored.
"""

import os
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock

from ...errors import RecordError
from ...pad.controller import PadController, Picked, ReadOnlyError
from ...pad.pad import Pad
from ...pad.pad_file import PadFile, fresh_pad_path, latest_pad, pads_folder
from ...pad.sheet import Sheet
from ...records.autosave import SaveFile
from ...storage.store import InUseError
from ..pages import RefusedError
from ..routing import Visit
from ..stored import id_of

PADS_A_DAY = 200
PADS_A_DAY_FOR_A_GUEST = 20
_KEPT_OPEN = 100
_BEGUN_BY = "-by-"
_PATIENCE = 5  # Seconds that a request waits for the one before, keeping a thread from others.
_IN_USE = "this pad is open in a terminal on the host's computer; quit it there, and tap again"
_READ_ONLY = "this pad's file is read-only on the host's computer, so nothing can be written on it"


class OpenPad:
    """A pad's controller, shared between requests. RecordError means its file will not load.

    The file is locked only to write on it, so a terminal may take turns with a phone.
    """

    def __init__(self, path: Path, pad: Pad | None = None, sheet: Sheet | None = None) -> None:
        self.path = path
        self._controller = PadController(PadFile(path), pad, sheet)
        self._lock = Lock()

    @property
    def fault(self) -> str:
        """Why the last save failed, without the path."""
        return self._controller.fault.replace(str(self.path), "its file")

    @contextmanager
    def locked(self) -> Iterator[PadController]:
        """The controller, up to date with its file, for this request alone."""
        if not self._lock.acquire(timeout=_PATIENCE):
            raise RefusedError("the pad is still working out the last tap; wait a moment", 503)
        try:
            self._controller.catch_up()
            yield self._controller
        finally:
            self._lock.release()

    def tap(self, picked: Picked) -> None:
        """The hand is worked out with no lock held, so the pad can be looked at meanwhile."""
        with self.locked() as controller:
            job = controller.send(picked)
        reply = job.run()
        with self._writing() as controller:
            controller.finish(job, reply)

    def save(self) -> None:
        with self._writing() as controller:
            controller.save()

    @contextmanager
    def _writing(self) -> Iterator[PadController]:
        with self.locked() as controller:
            try:
                file_lock = SaveFile(self.path, new=not self.path.exists())
            except InUseError:
                raise RefusedError(_IN_USE, 409) from None
            with closing(file_lock):
                controller.catch_up()  # A terminal may have saved while we waited.
                yield controller


class PadRegistry:
    """The pads that browsers can reach, with the most recently used kept open."""

    def __init__(self) -> None:
        self._open: OrderedDict[Path, OpenPad] = OrderedDict()
        self._lock, self._beginning = Lock(), Lock()

    def check_room(self, visit: Visit) -> None:
        prefix = time.strftime("%Y-%m-%d")
        today = [it for it in self._paths() if it.name.startswith(prefix) and _BEGUN_BY in it.name]
        own = [path for path in today if path.name.endswith(_mark(visit))]
        if len(today) >= PADS_A_DAY:
            limit = f"{PADS_A_DAY} pads have been begun here today, which is the limit"
        elif len(own) >= PADS_A_DAY_FOR_A_GUEST and not visit.is_host:
            limit = f"you have begun {PADS_A_DAY_FOR_A_GUEST} pads today, which is the limit"
        else:
            return
        raise RefusedError(f"{limit}; play another match on one of them", 429)

    def begin(self, visit: Visit, pad: Pad, sheet: Sheet) -> OpenPad:
        name = fresh_pad_path(pad).stem + _mark(visit)
        opened = OpenPad(_real_folder() / name, pad, sheet)
        with self._beginning:
            self.check_room(visit)
            opened.save()
            return self._keep(opened)

    def paths_for(self, visit: Visit) -> list[Path]:
        return [it for it in self._paths() if visit.is_host or it.name.endswith(_mark(visit))]

    @contextmanager
    def asked_for(self, visit: Visit) -> Iterator[OpenPad]:
        """The pad that the visit asks for. A fault of its file is put in words for this visitor."""
        path = next((it for it in self.paths_for(visit) if id_of(it) == visit.part("id")), None)
        if path is None:
            raise RefusedError("there is no such pad, or it was begun on another phone", 404)
        try:
            yield self.open(path)
        except ReadOnlyError:
            raise RefusedError(_READ_ONLY, 409) from None
        except RecordError as error:
            # The reason names the path, which is no business of a guest's.
            why = f": {error}" if visit.is_host else "; the host's own browser will say why"
            raise RefusedError(f"this pad's file cannot be read{why}", 409) from None

    def open(self, path: Path) -> OpenPad:
        return self._keep(self._open.get(path) or OpenPad(path))

    def _keep(self, pad: OpenPad) -> OpenPad:
        with self._lock:
            pad = self._open.setdefault(pad.path, pad)
            self._open.move_to_end(pad.path)
            saved = [path for path, each in self._open.items() if not each.fault]
            for path in saved[:-_KEPT_OPEN]:
                del self._open[path]
        return pad

    def _paths(self) -> set[Path]:
        with self._lock:
            opened = [*self._open.values()]
        # One may be unsaved, or kept elsewhere and no longer the latest.
        paths = {pad.path for pad in opened if pad.fault or os.path.lexists(pad.path)}
        with suppress(OSError):
            paths.update(_real_folder().glob("*.toml"))
        with suppress(OSError, ValueError, RecordError):
            if (latest := latest_pad()).is_file():
                paths.add(latest)
        return paths


def _real_folder() -> Path:
    """As the latest pad is named, so that one file never has two ids."""
    return pads_folder().resolve()


def _mark(visit: Visit) -> str:
    return f"{_BEGUN_BY}{sha256(visit.browser.encode()).hexdigest()[:16]}.toml"
