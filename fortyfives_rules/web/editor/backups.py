"""A copy, on the host's disk, of what each browser remembers of the editor.

Safari clears a site's storage after seven days without a visit. It leaves the cookie that the
server set, which is how the browser's copy is found again.
"""

from pathlib import Path
from threading import Lock
from typing import Any

from pydantic import BaseModel, ValidationError
from starlette.responses import Response
from starlette.routing import Route

from ...storage.files import folder_for, replace_file
from .. import limits
from ..pages import RefusedError
from ..routing import Visit, get, post


class _Memory(BaseModel):
    """What static/editor-memory.js sends."""

    draft: str
    earlier: list[str]
    form: dict[str, Any] | None


def is_a_draft(content: bytes) -> bool:
    try:
        _Memory.model_validate_json(content)
    except ValidationError:
        return False
    return True


def routes(folder: Path) -> list[Route]:
    lock = Lock()  # Windows replaces no file while it is being read.

    def path_for(visit: Visit) -> Path:
        return folder / f"{visit.browser}.json"

    def load(visit: Visit) -> Response:
        with lock:
            path = path_for(visit)
            content = path.read_bytes() if path.exists() else b"null"
        return Response(content, media_type="application/json")

    def save(visit: Visit) -> Response:
        if not is_a_draft(visit.body):
            raise RefusedError("that is not a draft of the editor's", 422)
        with lock, folder_for(path := path_for(visit)):
            has_place = visit.is_host or path.exists()
            if not has_place and len([*folder.glob("*.json")]) >= limits.DRAFTS:
                raise RefusedError(f"the host's computer keeps only {limits.DRAFTS} drafts", 507)
            replace_file(path, visit.body)
        return Response(status_code=204)

    return [get("/rules/backup", load), post("/rules/backup", save)]
