"""The JSON Schema of rules files. It suggests the usual spellings, and accepts the others.

YAML and JSON have no dotted keys of their own, so `deal.kiddie` reaches an editor as one word. A
table has one pattern for all such keys that it takes, and another for the value of each.
"""

from collections.abc import Iterator
from typing import Any

from ...terms import FEWEST_PLAYERS, MOST_PLAYERS
from .card_kinds import CARDS, cards_schema
from .example import EXAMPLES, PARTS, QUESTIONS
from .kinds import Choice, Compound, Number, Whole
from .outline import ANY_NAME, BY_PLAYERS, LONGEST_NAME, MAX_HOUSE_RULES, NOT_NAMES, OUTLINE, Entry
from .settings import FORMAT, GameSettings
from .written_values import MAX_ITEMS, any_spelling, either, matching, reference, table_schema

_COUNT = "N"  # Stands in a key for a number of players.
_COUNTS = r"\+? ?0*" + either(map(str, range(FEWEST_PLAYERS, MOST_PLAYERS + 1)))
_DOTTED = "dotted_keys"
_DOT, _EDGE = r"\.+", "[\\s\"']*"
_NAME = """(?:"[^"]+"|'[^']+'|[^."'][^.]*)"""


def json_schema() -> dict[str, Any]:
    at_a_count = _at_a_count()
    by_players = Entry((BY_PLAYERS,), {_COUNT: at_a_count})
    root = Entry((), OUTLINE.children | {BY_PLAYERS: by_players})
    definitions = {entry.key: _definition(entry) for entry in root.walk()}
    kinds = [entry.setting.kind for entry in root.walk() if entry.setting]
    definitions |= {it.part_key: it.part_schema() for it in kinds if isinstance(it, Compound)}
    schema = definitions.pop(root.key)
    schema["type"] = "object"
    schema["properties"]["$schema"] = {"description": "Where an editor finds this schema."}
    examples = table_schema({EXAMPLES: _examples()})
    for keys in ("properties", "patternProperties"):
        schema[keys] |= examples[keys]
    schema["patternProperties"][f"^{_quotable(any_spelling(EXAMPLES))}{_DOT}"] = True
    definitions["format"] |= Number(Whole(1, FORMAT)).json_schema()
    definitions[BY_PLAYERS]["description"] = "Settings that apply when this many play."
    # The file, by_players and a count share one list of values, since it is long.
    count = f"(?:[^.]+{_DOT})?[^.A-Za-z]+{_DOT}"
    dotted = _dotted_values(OUTLINE, f"(?:{count})?")
    dotted |= {f"^{count}{_word(it)}$": reference(it.key) for it in at_a_count.children.values()}
    dotted[f"^{_word(by_players)}{_DOT}{_word(at_a_count)}$"] = reference(at_a_count.key)
    for table in (schema, definitions[BY_PLAYERS], definitions[at_a_count.key]):
        table["allOf"] = [reference(_DOTTED)]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "fortyfives rules file",
        "description": "A fortyfives rules file: the differences from the ruleset it extends.",
        **schema,
        "$defs": definitions | {CARDS: cards_schema(), _DOTTED: {"patternProperties": dotted}},
    }


def _examples() -> dict[str, Any]:
    """Only the referee can judge an example's flags and fields."""
    ask = Choice(*QUESTIONS).json_schema() | {"description": "Which question of `ask` it is."}
    given = {"type": "object", "description": "That question's flags, as typed or as lists."}
    expect = {"type": "object", "description": "Any fields of that question's JSON."}
    example = table_schema(dict(zip(PARTS, (ask, given, expect), strict=True)))
    example["patternProperties"][f"^{_quotable(any_spelling(*PARTS))}{_DOT}"] = True
    return {
        "description": "Questions with the answers that the rules must give, each by its name.",
        "type": ["object", "null"],
        "propertyNames": {"pattern": r"\S", "maxLength": LONGEST_NAME},
        "maxProperties": MAX_ITEMS,
        "additionalProperties": example,
    }


def _at_a_count() -> Entry:
    """What `by_players.N` holds: the game's tables, less the number of players."""
    path = (BY_PLAYERS, _COUNT)
    tables = {name: OUTLINE.children[name] for name in GameSettings.model_fields}
    seating = {name: it for name, it in tables["table"].children.items() if name != "players"}
    return Entry(path, tables | {"table": Entry((*path, "table"), seating)})


def _definition(entry: Entry) -> dict[str, Any]:
    if setting := entry.setting:
        schema = setting.json_schema() | {"description": setting.meaning}
        schema["examples"] = [setting.example]
        return schema | ({} if entry.default is None else {"default": entry.default})
    schema = _named(entry) if ANY_NAME in entry.children else _table(entry)
    return schema | {"type": ["object", "null"]}


def _named(entry: Entry) -> dict[str, Any]:
    """A table of things that a file names for itself. A dot is then part of the name."""
    names: dict[str, Any] = {"pattern": r"\S", "maxLength": LONGEST_NAME}
    if taken := NOT_NAMES.get(entry.key):
        names["not"] = matching(any_spelling(*taken))
    return {
        "propertyNames": names,
        "maxProperties": MAX_HOUSE_RULES if entry.key == "house_rules" else MAX_ITEMS,
        "additionalProperties": reference(entry.children[ANY_NAME].key),
    }


def _table(entry: Entry) -> dict[str, Any]:
    keys = {name: reference(child.key) for name, child in entry.children.items()}
    count = keys.pop(_COUNT, None)
    schema = table_schema(keys)
    patterns = schema["patternProperties"]
    if count:
        patterns[rf"^\s*{_COUNTS}\s*$"] = count
    if dotted := [_word(it) + rest for it in entry.children.values() if (rest := _rest(it))]:
        patterns[f"^{either(dotted)}$"] = True
    if entry.path and entry.path[0] != BY_PLAYERS:
        patterns |= _dotted_values(entry)
    return schema


def _word(entry: Entry) -> str:
    """A pattern for an entry's own word in a dotted key."""
    name = entry.path[-1]
    if name == ANY_NAME:
        return _NAME
    return _quotable(_COUNTS if name == _COUNT else any_spelling(name))


def _quotable(pattern: str) -> str:
    return f"{_EDGE}{pattern}{_EDGE}"


def _parts(entry: Entry) -> str:
    """A pattern for `.at_least` and the like, after a setting that may be written as a table."""
    parts = entry.setting.kind.parts if entry.setting else ()
    return _DOT + _quotable(any_spelling(*parts)) if parts else ""


def _rest(entry: Entry) -> str:
    """A pattern for all that may follow an entry's word. Empty if nothing may."""
    words = [
        _word(child) + (f"(?:{rest})?" if (rest := _rest(child)) else "")
        for child in entry.children.values()
    ]
    taken = NOT_NAMES.get(entry.key)
    not_taken = rf"(?!{_quotable(any_spelling(*taken))}(?:\.|$))" if taken else ""
    return _DOT + not_taken + either(words) if words else _parts(entry)


def _dotted_values(table: Entry, before: str = "") -> dict[str, Any]:
    """What each dotted key of a table takes, under a pattern for that key."""
    return {
        f"^{before}{_word(child)}{rest}$": schema
        for child in table.children.values()
        for rest, schema in _values_below(child)
    }


def _values_below(entry: Entry) -> Iterator[tuple[str, dict[str, Any]]]:
    if entry.setting and isinstance(entry.setting.kind, Compound):
        yield _parts(entry), reference(entry.setting.kind.part_key)
    for child in entry.children.values():
        word = _DOT + _word(child)
        yield word, reference(child.key)
        yield from ((word + rest, schema) for rest, schema in _values_below(child))
