"""The JSON Schema of rules files. It suggests the usual spellings, and accepts the others."""

from typing import Any

from ...terms import FEWEST_PLAYERS, MOST_PLAYERS
from .outline import ANY_NAME, BY_PLAYERS, OUTLINE, Entry
from .settings import GameSettings
from .written_values import any_spelling, table_schema


def json_schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {}
    keys = {name: _defined(child, definitions) for name, child in OUTLINE.children.items()}
    schema = _holding(keys | {BY_PLAYERS: {"$ref": f"#/$defs/{BY_PLAYERS}"}})
    schema["properties"]["$schema"] = {"type": "string"}
    tables = {key: it for key, it in keys.items() if key in GameSettings.model_fields}
    counts = [*map(str, range(FEWEST_PLAYERS, MOST_PLAYERS + 1))]
    definitions[BY_PLAYERS] = {
        "description": "Settings that apply when this many play.",
        "type": ["object", "null"],
        "propertyNames": {"enum": counts},
        "additionalProperties": _holding(tables),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "fortyfives rules file",
        "description": "A fortyfives rules file: the differences from the ruleset it extends.",
        **schema,
        "$defs": definitions,
    }


def _defined(entry: Entry, definitions: dict[str, Any]) -> dict[str, Any]:
    if setting := entry.setting:
        schema = setting.json_schema() | {"description": setting.meaning}
        schema["examples"] = [setting.example]
        schema |= {} if entry.default is None else {"default": entry.default}
    else:
        schema = _table(entry, definitions)
    definitions[entry.key] = schema
    return {"$ref": f"#/$defs/{entry.key}"}


def _table(entry: Entry, definitions: dict[str, Any]) -> dict[str, Any]:
    children = {name: _defined(child, definitions) for name, child in entry.children.items()}
    if ANY_NAME in children:
        return {"type": ["object", "null"], "additionalProperties": children[ANY_NAME]}
    return _holding(children)


def _holding(children: dict[str, Any]) -> dict[str, Any]:
    schema = table_schema(children)
    schema["type"] = ["object", "null"]
    # YAML has no dotted keys of its own, so `deal.kiddie` reaches an editor as one word.
    schema["patternProperties"][f"^(?:{any_spelling(*children)})[.]"] = True
    return schema
