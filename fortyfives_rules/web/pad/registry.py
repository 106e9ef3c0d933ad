"""Every pad on the host's computer, and who may open which.

A pad's file name ends in a hash of the browser that began it.
"""

import os
import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from threading import Lock

from ...errors import RecordError
from ...pad.controller import ReadOnlyError
from ...pad.pad import Pad
from ...pad.pad_file import fresh_pad_path, latest_pad, pads_folder
from ...pad.sheet import Sheet
from ..pages import RefusedError
from ..routing import Visit
from ..stored import id_of
from .open_pad import OpenPad, file_lock, read_pad_record

PADS_A_DAY = 200
PADS_A_DAY_FOR_A_GUEST = 20
_KEPT_OPEN = 100
_BEGUN_BY = "-by-"
DELETED = "deleted"  # A folder among the pads.
_READ_ONLY = "this pad's file is read-only on the host's computer, so nothing can be written on it"


class PadRegistry:
    """The pads that browsers can reach, with the most recently used kept open."""

    def __init__(self, records: Path) -> None:
        self._records = records
        self._guests = {
            it.stem: {*read_pad_record(it).shared_with} for it in records.glob("*.toml")
        }
        self._open: OrderedDict[Path, OpenPad] = OrderedDict()
        self._lock, self._beginning = Lock(), Lock()

    def _check_room(self, visit: Visit) -> None:
        prefix = time.strftime("%Y-%m-%d")
        paths = [*self._paths(), *(_real_folder() / DELETED).glob("*.toml")]
        today = [it for it in paths if it.name.startswith(prefix) and _BEGUN_BY in it.name]
        own = [path for path in today if path.name.endswith(_name_ending(visit))]
        if len(today) >= PADS_A_DAY:
            limit = f"{PADS_A_DAY} pads have been begun here today, which is the limit"
        elif len(own) >= PADS_A_DAY_FOR_A_GUEST and not visit.is_host:
            limit = f"you have begun {PADS_A_DAY_FOR_A_GUEST} pads today, which is the limit"
        else:
            return
        raise RefusedError(f"{limit}; play another match on one of them", 429)

    def begin(self, visit: Visit, pad: Pad, sheet: Sheet) -> OpenPad:
        path = _real_folder() / (fresh_pad_path(pad).stem + _name_ending(visit))
        opened = OpenPad(path, self._record_path(path), pad, sheet)
        with self._beginning:
            self._check_room(visit)
            opened.save()
            return self._keep(opened)

    def paths_for(self, visit: Visit) -> list[Path]:
        return [path for path in self._paths() if self._may_open(visit, path)]

    def share(self, visit: Visit) -> None:
        """Let this browser open the pad from now on."""
        path = self._find(visit, self._paths())
        if not self._may_open(visit, path):
            with in_words_for(visit):
                self.open(path).share_with(visit.browser)
            self._guests.setdefault(id_of(path), set()).add(visit.browser)

    def own_path(self, visit: Visit) -> Path:
        path = self._find(visit, self.paths_for(visit))
        if not is_owner(visit, path):
            raise RefusedError("only the host, or whoever began this pad, can do that", 403)
        return path

    def delete(self, visit: Visit) -> None:
        """The file is moved aside, where the host can find it. It need not be one that loads."""
        if (path := self.own_path(visit)).parent != _real_folder():
            raise RefusedError(
                "this pad was saved in a folder of your own, so delete it there", 409
            )
        with closing(file_lock(path)):
            (deleted := path.parent / DELETED).mkdir(exist_ok=True)
            if opened := self._open.pop(path, None):
                opened.close_for_good()
            with suppress(FileNotFoundError):  # It was never saved.
                path.rename(_unused(deleted / path.name))
        self._guests.pop(id_of(path), None)
        self._record_path(path).unlink(missing_ok=True)

    @contextmanager
    def asked_for(self, visit: Visit) -> Iterator[OpenPad]:
        with in_words_for(visit):
            yield self.pad_for(visit)

    def pad_for(self, visit: Visit) -> OpenPad:
        with in_words_for(visit):
            return self.open(self._find(visit, self.paths_for(visit)))

    def open(self, path: Path) -> OpenPad:
        return self._keep(self._open.get(path) or OpenPad(path, self._record_path(path)))

    def _record_path(self, path: Path) -> Path:
        return self._records / f"{id_of(path)}.toml"

    def _may_open(self, visit: Visit, path: Path) -> bool:
        return is_owner(visit, path) or visit.browser in self._guests.get(id_of(path), ())

    def _find(self, visit: Visit, paths: Iterable[Path]) -> Path:
        if (path := next((it for it in paths if id_of(it) == visit.part("id")), None)) is None:
            raise RefusedError("there is no such pad, or it was begun on another phone", 404)
        return path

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


def address_of(path: Path) -> str:
    return f"/pad/{id_of(path)}"


def is_owner(visit: Visit, path: Path) -> bool:
    return visit.is_host or path.name.endswith(_name_ending(visit))


@contextmanager
def in_words_for(visit: Visit) -> Iterator[None]:
    """Puts a fault of a pad's file in words for this visitor."""
    try:
        yield
    except ReadOnlyError:
        raise RefusedError(_READ_ONLY, 409) from None
    except RecordError as error:
        # The reason names the path, which is no business of a guest's.
        why = f": {error}" if visit.is_host else "; the host's own browser will say why"
        raise RefusedError(f"this pad's file cannot be read{why}", 409) from None


def _unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(it for it in chain([path], others) if not os.path.lexists(it))


def _real_folder() -> Path:
    """As the latest pad is named, so that one file never has two ids."""
    return pads_folder().resolve()


def _name_ending(visit: Visit) -> str:
    """How the file names end of the pads that this browser began."""
    return f"{_BEGUN_BY}{sha256(visit.browser.encode()).hexdigest()[:16]}.toml"
