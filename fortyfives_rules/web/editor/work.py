"""A draft as a browser keeps it between requests. The server keeps nothing."""

import json
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from ...config import library
from ...config.merging.one_file import stem_of
from ...config.reading.source import KeyPath
from ...config.writing import standalone, to_toml
from ...drafting.draft import Changes, Draft, nested, settings_in
from ...drafting.remarks import Remark
from ...errors import FortyFivesError
from ...words import fold
from ..refusals import RefusedError
from ..shelf import Offer, Shelf

UNNAMED = "Our Rules"
EXTENDS = ("extends",)


class Kept(BaseModel):
    game: str | dict[str, Any]  # What it builds on: an offer's id, or a whole game.
    own: dict[str, Any]
    remarks: list[tuple[KeyPath, str]] = []


class Work(NamedTuple):
    game: str | Changes
    draft: Draft
    remarks: list[Remark]

    @property
    def kept(self) -> str:
        table = {"game": self.game, "own": nested(self.draft.own), "remarks": self.remarks}
        return json.dumps(table, ensure_ascii=False)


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
    if not _goes_by_its_name(game):
        return work_on(standalone(game.rules.settings), own, remarks)
    return Work(game.id, Draft(path, str(game.path or game.id), own), remarks)


def work_from(text: str, shelf: Shelf) -> Work:
    try:
        kept = Kept.model_validate_json(text)
        own = settings_in(kept.own)
    except (ValidationError, FortyFivesError):
        raise GarbledError("the rules kept in this browser cannot be read", 422) from None
    try:
        game = shelf.find(kept.game) if isinstance(kept.game, str) else kept.game
        return work_on(game, own, [Remark(*each) for each in kept.remarks])
    except FortyFivesError:
        # The error itself may tell of the host's paths.
        extends = {"extends": kept.game} if isinstance(kept.game, str) else {}
        raise StrandedError(to_toml(extends | nested(own))) from None


def hides_a_bundled_game(stem: str) -> bool:
    return fold(stem) in library.bundled() or fold(stem) in library.bundled_aliases()


def _goes_by_its_name(offer: Offer) -> bool:
    """Whether a file can extend it without giving a path."""
    if offer.kind == "own" and offer.path:
        return not hides_a_bundled_game(stem_of(offer.path))
    return offer.kind == "bundled"
