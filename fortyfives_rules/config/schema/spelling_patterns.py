import re
from collections.abc import Mapping, Sequence
from typing import Any


def any_spelling(*words: str) -> str:
    """A pattern for these words in any case and punctuation. JSON Schema's have no flags."""

    def letters(word: str) -> str:
        return "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word)

    spellings = dict.fromkeys([*words, *(word.replace("kiddie", "kitty") for word in words)])
    pieces = [map(letters, re.findall(r"s(?=[-_])|[a-z]+?(?=s?[-_]|$)", it)) for it in spellings]
    return "|".join("[-_ '’]*".join(each) for each in pieces)


def words_schema(usual: Sequence[object], *spellings: str) -> dict[str, Any]:
    pattern = f"^ *(?:{any_spelling(*spellings)}) *$"
    return {"anyOf": [{"enum": [*usual]}, {"type": "string", "pattern": pattern}]}


def table_schema(properties: Mapping[str, Any]) -> dict[str, Any]:
    respelt = {f"^(?!{key}$)(?:{any_spelling(key)})$": it for key, it in properties.items()}
    return {
        "type": "object",
        "properties": dict(properties),
        "patternProperties": respelt,
        "additionalProperties": False,
    }
