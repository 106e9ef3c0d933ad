"""The settings as a tree of keys, for whatever goes through them all."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from .example import EXAMPLES, PARTS
from .setting import Setting, SettingsTable, setting_of
from .settings import Settings

ANY_NAME = "NAME"  # Stands in a key for the name of a contract, a house rule or a custom.
BY_PLAYERS = "by_players"  # It holds any of the other tables, so the outline leaves it out.
MAX_HOUSE_RULES = 200
LONGEST_NAME = 100
# Where a name should be, one of these words means that the name was left out.
NOT_NAMES = {"house_rules": ("when", "then"), "customs": ("text", "penalty"), EXAMPLES: PARTS}


class Entry(NamedTuple):
    """A setting, or a table of further entries. Its values are as a file has them."""

    path: tuple[str, ...]
    children: dict[str, "Entry"]
    setting: Setting | None = None
    default: object = None
    lapsed: object = None  # What the rules see where it does not apply.

    @property
    def key(self) -> str:
        return ".".join(self.path)

    def holding(self, value: object, name: str = ANY_NAME) -> Any:
        """The nested tables of a file that gives only this entry, with this value."""
        for key in reversed(self.path):
            value = {name if key == ANY_NAME else key: value}
        return value

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


def _outline(model: type[SettingsTable], path: tuple[str, ...]) -> Entry:
    children = {}
    for name, field in model.model_fields.items():
        here = (*path, name)
        kind: Any = field.annotation
        if name == BY_PLAYERS:
            continue
        if setting := setting_of(field):
            lapsed = None if field.default == "" else setting.kind.plain(field.default)
            default = lapsed if setting.default is None else setting.default
            children[name] = Entry(here, {}, setting, default, lapsed)
        elif named := get_args(kind):
            children[name] = Entry(here, {ANY_NAME: _outline(named[1], (*here, ANY_NAME))})
        else:
            children[name] = _outline(kind, here)
    return Entry(path, children)


OUTLINE = _outline(Settings, ())
SETTINGS = {entry.key: entry for entry in OUTLINE.walk() if entry.setting}
