"""The server's own small files, which bring everyone back after a restart."""

import os
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from ..config.reading.text import MAX_RECORD_BYTES, read_text
from ..records.stored import Number, StoredTable, read_document, read_table, refusing, within

FORMAT = 1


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
