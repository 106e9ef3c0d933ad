"""Changes made one at a time and in any order, each of which leaves the rest of a draft alone."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ..config.reading.source import KeyPath
from ..config.schema.outline import ANY_NAME, BY_PLAYERS, OUTLINE, Entry
from ..errors import RulesetError
from . import snags
from .draft import PLAYERS, Changes, Draft, settings_in

TEAMS = ("table", "teams")


class Edit(NamedTuple):
    changes: Changes = MappingProxyType({})
    taken_back: Sequence[KeyPath] = ()  # With all that is under each.
    as_new_would: bool = False  # Earlier settings give way to it, as they do to a later answer.


class Item(NamedTuple):
    """What a player thinks of as one rule: a setting, a house rule, a custom or a bid's terms."""

    entry: Entry
    name: str = ""
    players: int | None = None  # If it is only for this many.

    @property
    def in_game(self) -> KeyPath:
        return tuple(self.name if key == ANY_NAME else key for key in self.entry.path)

    @property
    def path(self) -> KeyPath:
        return only_with(self.players, self.in_game)


def only_with(players: int | None, path: KeyPath) -> KeyPath:
    return (BY_PLAYERS, str(players), *path) if players else path


def item_at(path: KeyPath) -> Item | None:
    if path[:1] == (BY_PLAYERS,):
        item = item_at(path[2:])
        return item._replace(players=int(path[1])) if item and path[1].isdecimal() else None
    entry = OUTLINE
    for key in path:
        if ANY_NAME in entry.children:
            return Item(entry.children[ANY_NAME], key)
        if key not in entry.children:
            return None
        if (entry := entry.children[key]).setting:
            return Item(entry)
    return None


def items_in(paths: Sequence[KeyPath]) -> list[Item]:
    return [*{item.path: item for item in map(item_at, paths) if item}.values()]


def under(path: KeyPath, settings: dict[KeyPath, Any]) -> dict[KeyPath, Any]:
    """Each by the rest of its path."""
    return {key[len(path) :]: it for key, it in settings.items() if key[: len(path)] == path}


def setting_to(item: Item, value: object, draft: Draft, also: Changes | None = None) -> Edit:
    changes = {**(also or {}), item.entry.key: value}
    if item.players:
        return Edit({BY_PLAYERS: {str(item.players): changes}}, [item.path])
    # The table for the usual number of players would hide the change.
    return Edit(changes, [item.path, only_with(draft.rules.players, item.path)])


def putting_back(item: Item) -> Edit:
    is_seating = item.path in (PLAYERS, TEAMS)
    return Edit({}, [PLAYERS, TEAMS] if is_seating else [item.path])


def edited(draft: Draft, edit: Edit, ways: Sequence[int] = ()) -> Draft | snags.Snag:
    """`ways` are the ways round that were chosen, for each snag in turn."""
    changes, chosen = edit.changes, [*ways]
    while True:
        try:
            if edit.as_new_would:
                return draft.changed(changes)
            return _edited(draft, settings_in(changes), edit.taken_back)
        except RulesetError as error:
            snag = snags.refusal(draft, changes, error)
        if not chosen or not 0 <= chosen[0] < len(snag.ways):
            return snag
        changes = snags.together(changes, snag.ways[chosen.pop(0)].changes)


def _edited(draft: Draft, new: dict[KeyPath, Any], taken_back: Sequence[KeyPath]) -> Draft:
    own: dict[KeyPath, Any] = {}
    for path, value in draft.own.items():
        if not any(path[: len(each)] == each for each in taken_back):
            own[path] = value
        else:
            own |= new  # In the old one's place, since house rules act in order.
    return draft.holding(own | new, [path for path in own if path not in new])


def also_lost(before: Draft, after: Draft, edit: Edit) -> list[Item]:
    """The earlier changes that went with this one, though nobody asked."""
    asked = [*edit.taken_back, *(item.path for item in items_in([*settings_in(edit.changes)]))]
    return [
        item
        for item in items_in([path for path in before.differing if path not in after.own])
        if not any(item.path[: len(each)] == each for each in asked)
    ]
