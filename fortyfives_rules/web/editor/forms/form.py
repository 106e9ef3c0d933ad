from collections.abc import Callable, Sequence
from typing import NamedTuple

from ....config.schema.outline import OUTLINE
from ....editor import edits
from ....editor.draft import Draft
from ....editor.edits import Edit, Item
from ....terms import FEWEST_PLAYERS, MOST_PLAYERS
from ...pages import RefusedError
from ..controls import Option
from ..fields import Field, Sent
from ..rows import noun, title

_ENTRIES = {entry.key: entry for entry in OUTLINE.walk()}
COUNTS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)


class Group(NamedTuple):
    fields: Sequence[Field]
    heading: str = ""
    invitation: str = ""
    spare: Sequence[Option] = ()  # The fields that can be added to it.


class Form(NamedTuple):
    title: str
    groups: Sequence[Group]
    edit: Callable[[], Edit]  # May raise UnreadableError.
    verb: str = "Use this"
    about: str = ""
    topics: Sequence[str] = ()  # Where the rules sheet gives it.
    other_way: Option | None = None  # A label, and the query of another form.

    @property
    def fields(self) -> list[Field]:
        return [field for group in self.groups for field in group.fields]


def players_in(sent: Sent) -> int | None:
    counts = {"": None} | {str(count): count for count in COUNTS}
    if (players := sent.get("players", "")) not in counts:
        raise no_such_rule()
    return counts[players]


def no_such_rule() -> RefusedError:
    return RefusedError("there is no such rule to change", 404)


def item_in(sent: Sent) -> Item:
    entry = _ENTRIES.get(sent.get("about", ""))
    item = edits.item_at(entry.path) if entry else None
    if item is None or item.entry is not entry:
        raise no_such_rule()
    return Item(item.entry, sent.get("name", ""), players_in(sent))


def form_title(draft: Draft, item: Item) -> str:
    is_new = not (item.entry.setting or item.name)
    heading = f"A new {noun(item.entry)}" if is_new else title(draft, item)
    return f"{heading}, with {item.players} players" if item.players else heading
