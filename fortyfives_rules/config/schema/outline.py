"""What the schema says of each setting, and the outline of keys that it adds up to."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ConfigDict
from pydantic_core import core_schema

from .kinds import Kind

ANY_NAME = "NAME"  # Stands in a key for the name of a contract or a house rule.


class Scope(NamedTuple):
    """When a setting applies: while `key` is (or is not) `value`."""

    key: str
    value: object
    wanted: bool
    words: str


class Setting:
    """A setting's kind, meaning and example.

    Outside its scopes it lapses. `moot` is the value that can then be written with no warning.
    """

    def __init__(
        self, kind: Kind, meaning: str, example: object, *scopes: Scope, moot: object = None
    ) -> None:
        self.kind, self.meaning, self.example = kind, meaning, example
        self.scopes, self.moot = scopes, moot

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> Any:
        return self.validation()

    def validation(self) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.kind.read)


class Table(BaseModel):
    """A table of a rules file. A file gives only its differences, so no key is required."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class Entry(NamedTuple):
    """A key of the outline: a setting, or a table of further entries."""

    path: tuple[str, ...]
    setting: Setting | None
    default: object
    children: dict[str, "Entry"]

    @property
    def key(self) -> str:
        return ".".join(self.path)

    def validation(self) -> core_schema.CoreSchema:
        """What pydantic checks a file's values by, giving plain tables of those that were set."""
        if self.setting:
            return self.setting.validation()
        if ANY_NAME in self.children:
            return core_schema.dict_schema(values_schema=self.children[ANY_NAME].validation())
        fields = {
            name: core_schema.typed_dict_field(child.validation(), required=False)
            for name, child in self.children.items()
        }
        return core_schema.typed_dict_schema(fields)

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


def outline(model: type[Table], path: tuple[str, ...] = ()) -> Entry:
    children = {}
    for name, field in model.model_fields.items():
        here, kind = (*path, name), field.annotation
        if field.metadata:
            children[name] = Entry(here, field.metadata[0], field.default, {})
        elif get_origin(kind) is dict:
            named = outline(get_args(kind)[1], (*here, ANY_NAME))
            children[name] = Entry(here, None, None, {ANY_NAME: named})
        else:
            children[name] = outline(get_args(kind)[0], here)
    return Entry(path, None, None, children)
