"""The page that saves everything on the phone to one file, and brings it back."""

import time

from starlette.responses import Response
from starlette.routing import Route

from ..pages import page
from ..routing import Visit, get, post
from ..site import Site
from .archive import MOST_BYTES, Archive


def routes(site: Site) -> list[Route]:
    def archive(visit: Visit) -> Archive:
        return Archive(draft=site.folder / "drafts" / f"{visit.browser}.json")

    def show(visit: Visit) -> Response:
        return page("backup.html", held=archive(visit).counts(), brought=None)

    def save(visit: Visit) -> Response:
        name = f"fortyfives-{time.strftime('%Y-%m-%d')}.zip"
        headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(archive(visit).packed(), headers=headers, media_type="application/zip")

    def bring_back(visit: Visit) -> Response:
        brought = archive(visit).bring_back(visit.text("name"), visit.body)
        return page("backup.html", held=archive(visit).counts(), brought=brought)

    return [
        get("/backup", show),
        post("/backup/save", save),
        post("/backup/bring-back", bring_back, MOST_BYTES),
    ]
