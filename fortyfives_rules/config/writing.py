"""Settings as TOML, YAML or JSON text that reads back the same."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import tomli_w

from ..words import is_unsafe, printable
from .reading.source import KeyPath
from .reading.text import INVISIBLE
from .schema.card_kinds import OFF_SUITS
from .schema.settings import FORMAT

Comments = Callable[[KeyPath], str]
_INLINE = ("when", "then", "penalty", "off_suit")
_YAML_WORDS = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")


def standalone(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Resolved settings as a file that needs no other."""
    labels = {key: value for key, value in settings.items() if not isinstance(value, dict)}
    return {"format": FORMAT, **labels, "extends": "none", **abbreviated(settings)}


def abbreviated(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings with a well-known off-suit order given by its name."""
    ranking = settings.get("ranking", {})
    for name, order in OFF_SUITS.items():
        if ranking.get("off_suit") == order:
            return {**settings, "ranking": ranking | {"off_suit": name}}
    return dict(settings)


def _escaped(text: str) -> str:
    # Bare, an odd space may be read as a space, and an invisible mark is passed over.
    text = "".join(
        _codes(c) if (is_unsafe(c) or c.isspace()) and c not in " \n" else c for c in text
    )
    return INVISIBLE.sub(lambda found: _codes(found[0]), text)


def _codes(text: str) -> str:
    """As all three formats read them inside double quotes."""
    return "".join(f"\\u{ord(c):04x}" for c in text)


def toml_value(value: object) -> str:
    """One value on one line. tomli-w would give each item of a list a line of its own."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {toml_value(each)}" for key, each in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return _escaped(tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n"))


def _yaml_value(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_yaml_key(key)}: {_yaml_value(each)}" for key, each in value.items())
        return f"{{ {pairs} }}"
    return _escaped(json.dumps(value, ensure_ascii=False))


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_-]*", key) else _yaml_value(key)


def _yaml_key(key: str) -> str:
    """Other programs would take a bare `no` for false, and `010` for eight."""
    is_word = re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", key) and key.lower() not in _YAML_WORDS
    return key if is_word else _yaml_value(key)


def _is_table(path: KeyPath, value: object) -> bool:
    is_name = path[-2:-1] in (("house_rules",), ("contracts",), ("customs",))
    return isinstance(value, dict) and (is_name or path[-1] not in _INLINE)


def _no_comments(path: KeyPath) -> str:
    return ""


def _commented(line: str, comment: str, above: bool) -> Iterator[str]:
    indent = line[: len(line) - len(line.lstrip())]
    if above:
        yield from (f"{indent}# {printable(each)}" for each in comment.splitlines())
    yield f"{line:<40}  # {printable(comment)}" if comment and not above else line


def to_toml(
    table: Mapping[str, Any],
    comments: Comments = _no_comments,
    *,
    above: bool = False,
    at: KeyPath = (),
) -> str:
    """`comments` gives the remark for each key, to go beside it or `above` it."""
    tables = {key: value for key, value in table.items() if _is_table((*at, key), value)}
    lines = [f"\n[{'.'.join(map(_key, at))}]"] if at and len(tables) < len(table) else []
    for key, value in table.items():
        if key not in tables:
            lines += _commented(f"{_key(key)} = {toml_value(value)}", comments((*at, key)), above)
    inner = [to_toml(value, comments, above=above, at=(*at, key)) for key, value in tables.items()]
    return "".join([*(line + "\n" for line in lines), *inner])


def to_yaml(
    table: Mapping[str, Any],
    comments: Comments = _no_comments,
    *,
    above: bool = False,
    at: KeyPath = (),
) -> str:
    text = ""
    for key, value in table.items():
        path, start = (*at, key), f"{'  ' * len(at)}{_yaml_key(key)}:"
        if _is_table(path, value):
            text += f"{start}\n" if at else f"\n{start}\n"
            text += to_yaml(value, comments, above=above, at=path)
        else:
            lines = _commented(f"{start} {_yaml_value(value)}", comments(path), above)
            text += "".join(line + "\n" for line in lines)
    return text


def to_json(value: object) -> str:
    return _escaped(json.dumps(value, indent=2, ensure_ascii=False)) + "\n"
