"""A draft as a browser keeps it between requests. The server keeps nothing."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from ...config import library
from ...config.layer import stem_of
from ...config.reading.source import KeyPath
from ...config.writing import standalone, to_toml
from ...editor.draft import Changes, Draft, nested, settings_in
from ...editor.remarks import Remark
from ...errors import FortyFivesError
from ...terms import BUNDLED_PREFIX
from ..catalog import Offer, RulesetCatalog
from ..pages import RefusedError
from ..stored import id_of

UNNAMED = "Our Rules"
EXTENDS = ("extends",)


class Origin(BaseModel):
    """The file that the rules were opened from, or last saved in."""

    stem: str = ""
    id: str = ""  # If it is on the host.
    digest: str = ""  # Of its text as the editor writes it.


class Kept(BaseModel):
    game: str | dict[str, Any]  # What it builds on: an offer's id, or a whole game.
    own: dict[str, Any]
    remarks: list[tuple[KeyPath, str]] = []
    origin: Origin = Origin()


class Work(NamedTuple):
    game: str | Changes
    draft: Draft
    remarks: list[Remark]
    origin: Origin = Origin()

    def kept_in(self, path: Path, text: str) -> "Work":
        origin = Origin(stem=stem_of(path), id=id_of(path.absolute()), digest=digest(text.encode()))
        return self._replace(origin=origin)

    @property
    def kept(self) -> str:
        table = {"game": self.game, "own": nested(self.draft.own), "remarks": self.remarks}
        return json.dumps(table | {"origin": self.origin.model_dump()}, ensure_ascii=False)


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


class GarbledError(RefusedError):
    pass


class StrandedError(RefusedError):
    """A draft that no longer plays, as when the file that it builds on has gone or changed."""

    def __init__(self, text: str) -> None:
        super().__init__("the game that these rules build on has changed; reload the page", 409)
        self.text = text


def work_on(game: Offer | Changes, own: dict[KeyPath, Any], remarks: list[Remark]) -> Work:
    own = {("name",): UNNAMED} | {path: it for path, it in own.items() if path != EXTENDS}
    # In no real folder, so that it is never the very file that it extends.
    path = library.user_folder() / "unsaved" / f"{UNNAMED}.toml"
    if not isinstance(game, Offer):
        return Work(game, Draft(path, game, own), remarks)
    if game.kind not in ("bundled", "own"):  # A file could extend it only by a path.
        return work_on(standalone(game.rules.settings), own, remarks)
    return Work(game.id, Draft(path, str(game.path or BUNDLED_PREFIX + game.id), own), remarks)


def work_from(text: str, catalog: RulesetCatalog) -> Work:
    try:
        kept = Kept.model_validate_json(text)
        own = settings_in(kept.own)
    except (ValidationError, FortyFivesError):
        raise GarbledError("the rules kept in this browser cannot be read", 422) from None
    try:
        game = catalog.find(kept.game) if isinstance(kept.game, str) else kept.game
        work = work_on(game, own, [Remark(*each) for each in kept.remarks])
        return work._replace(origin=kept.origin)
    except FortyFivesError:
        # The error itself may tell of the host's paths.
        extends = {"extends": kept.game} if isinstance(kept.game, str) else {}
        if extends and kept.game in library.bundled() and not library.is_bundled(str(kept.game)):
            extends["extends"] = f"{BUNDLED_PREFIX}{kept.game}"
        raise StrandedError(to_toml(extends | nested(own))) from None
