"""The server's own small files, which bring everyone back after a restart."""

import os
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import platformdirs

from ..config.reading.text import MAX_RECORD_BYTES, read_text
from ..errors import FortyFivesError
from ..records.stored import (
    Number,
    StoredTable,
    read_document,
    read_table,
    refusing,
    within,
)
from ..storage.store import InUseError, Lock

FORMAT = 1


def port_in_use(port: int) -> FortyFivesError:
    return FortyFivesError(
        f"port {port} is in use, perhaps by another fortyfives serve; choose another with --port"
    )


def server_folder(port: int) -> Path:
    """One for each port. Other users cannot look in."""
    servers = platformdirs.user_data_path("fortyfives", appauthor=False) / "serve"
    servers.mkdir(parents=True, exist_ok=True)
    (servers / str(port)).mkdir(mode=0o700, exist_ok=True)
    return servers / str(port)


def lock_server_folder(port: int) -> Lock:
    """Windows and macOS let two servers have one port, if only one of them has --lan."""
    try:
        return Lock(server_folder(port), wait=0)
    except InUseError:
        raise port_in_use(port) from None


class ServerFile(StoredTable):
    format: Number = FORMAT


_File = TypeVar("_File", bound=ServerFile)


def read_server_file(path: Path, model: type[_File]) -> _File:
    with refusing(str(path)):
        text = read_text(path, MAX_RECORD_BYTES)
    document = read_document(str(path), text, FORMAT, "file")
    with within(str(path)):
        return read_table(model, document)


def id_of(path: Path) -> str:
    """What a browser calls a file on the host, since it may not name a path."""
    return sha256(os.fsencode(path)).hexdigest()[:16]
