"""Every pad on the host's computer, and who may open which.

A pad's file name ends in a mark of the browser that began it, so nothing else need be stored.
"""

import os
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock

from ...errors import RecordError
from ...pad.keeper import Keeper
from ...pad.pad_file import fresh_pad_path, latest_pad, pads_folder
from ..pages import RefusedError
from ..routing import Visit
from ..stored import id_of
from .open_pad import OpenPad

PADS_A_DAY = 200
PADS_A_DAY_FOR_A_GUEST = 20
_KEPT_OPEN = 100
_BEGUN_BY = "-by-"


class Drawer:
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

    def begin(self, visit: Visit, keeper: Keeper) -> OpenPad:
        path = fresh_pad_path(keeper.pad)
        pad = OpenPad(_real_folder() / (path.stem + _mark(visit)), keeper)
        with self._beginning:
            self.check_room(visit)
            pad.save()
            return self._keep(pad)

    def paths_for(self, visit: Visit) -> list[Path]:
        return [it for it in self._paths() if visit.is_host or it.name.endswith(_mark(visit))]

    @contextmanager
    def in_hand(self, visit: Visit) -> Iterator[OpenPad]:
        """The pad that the visit asks for, for this request alone."""
        path = next((it for it in self.paths_for(visit) if id_of(it) == visit.part("id")), None)
        if path is None:
            raise RefusedError("there is no such pad, or it was begun on another phone", 404)
        try:
            with (pad := self.open(path)).in_hand():
                yield pad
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
