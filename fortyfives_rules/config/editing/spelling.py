"""New keys and values in a file's own syntax, and in the manner of the value that they replace."""

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import tomli
import yaml

from ..schema.written_values import NO, YES, whole_number, word_of
from ..writing import is_bare_in_yaml, needs_escapes, toml_key, toml_value, yaml_value

_YES_AND_NO = [("true", "false"), ("yes", "no"), ("on", "off"), ("y", "n"), ("yes", "none")]


def like(old: object, value: object) -> object:
    """The value, by the same kind of word as the old one if both say yes or no."""
    was, now = word_of(old), word_of(value)
    if was not in YES + NO or now not in YES + NO:
        return value
    if isinstance(old, bool):
        return now in YES
    word = next(pair for pair in _YES_AND_NO if was in pair)[now in NO]
    return word.upper() if str(old).isupper() else word.title() if str(old).istitle() else word


class Toml:
    """How TOML spells keys and values. The other syntaxes change what they must.

    `can_hold` says whether the file's encoding has every letter of a text.
    """

    equals = " = "

    def __init__(self, can_hold: Callable[[str], bool]) -> None:
        self._can_hold = can_hold

    def key(self, parts: Sequence[str]) -> str:
        return self._held(".".join(map(toml_key, parts)))

    def pair(self, key: str, value: object) -> str:
        return f"{key}{self.equals}{self.value(value)}"

    def value(self, value: object) -> str:
        return self._held(toml_value(value))

    def in_place_of(self, old: str, value: object, *, in_brackets: bool) -> str:
        """The value, quoted as `old` is, which is the text that it replaces in the file."""
        is_quoted = old[:1] in ("'", '"')
        if type(value) is int and is_quoted and whole_number(old.strip("'\"")) is not None:
            value = str(value)
        if isinstance(value, str) and self._can_hold(value) and not needs_escapes(value):
            return self._text(old, value, in_brackets) or self.value(value)
        return self.value(value)

    def _text(self, old: str, text: str, in_brackets: bool) -> str | None:
        """The text in the old value's kind of quotes. None if the usual ones are to be used."""
        quote = old[:3] if old[:3] in ("'''", '"""') else old[:1]
        lead = trail = ""
        if len(quote) == 3 and (inside := old[3:-3]).strip():  # Its opening and closing lines stay.
            lead, trail = inside[: -len(inside.lstrip())], inside[len(inside.rstrip()) :]
        escaped = text.replace("\\", "\\\\") if quote == '"""' else text
        spelt = quote + lead + escaped + trail + quote
        with suppress(tomli.TOMLDecodeError):
            if tomli.loads(f"v = {spelt}") == {"v": lead.removeprefix("\n") + text + trail}:
                return spelt
        return None

    def _held(self, written: str) -> str:
        return "".join(c if self._can_hold(c) else self._escape(c) for c in written)

    def _escape(self, character: str) -> str:
        return f"\\U{ord(character):08x}" if ord(character) > 0xFFFF else f"\\u{ord(character):04x}"


class Yaml(Toml):
    equals = ": "

    def key(self, parts: Sequence[str]) -> str:
        # YAML has no dotted keys of its own, so the loader parts one at any dot that is not quoted.
        dotted = [f"'{part}'" if "." in part and len(parts) > 1 else part for part in parts]
        return self.value(".".join(dotted))

    def value(self, value: object) -> str:
        if isinstance(value, Mapping):
            pairs = ", ".join(self.pair(self.key([key]), each) for key, each in value.items())
            return f"{{ {pairs} }}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.value, value))}]"
        if isinstance(value, str) and self._is_bare(value):
            return value
        return self._held(yaml_value(value))

    def _is_bare(self, text: str) -> bool:
        return is_bare_in_yaml(text.replace(".", "")) or bool(re.fullmatch("[1-9][0-9]*|0", text))

    def _text(self, old: str, text: str, in_brackets: bool) -> str | None:
        if block := re.match(r"([|>]).*(\n+)( *)", old):
            gap = "\n" if block[1] == "|" else "\n\n"  # Folding makes a space of one line end.
            lines = (line and block[3] + line for line in text.replace("\n", gap).split("\n"))
            return block[0].rstrip(" ") + "\n".join(lines) if text else None
        if "\n" in text or text.lower() in ("", "~", "null") or not old:
            return None
        if old[0] == '"':
            return yaml_value(text)
        style = "'" if old[0] == "'" else None
        events = [
            yaml.StreamStartEvent(),
            yaml.DocumentStartEvent(),
            yaml.SequenceStartEvent(None, None, True, flow_style=in_brackets),
            yaml.ScalarEvent(None, None, (True, True), text, style=style),
            yaml.SequenceEndEvent(),
            yaml.DocumentEndEvent(),
            yaml.StreamEndEvent(),
        ]
        line: str = yaml.emit(events, width=math.inf, allow_unicode=True).partition("\n")[0]
        return line[1:-1] if in_brackets else line.removeprefix("- ")

    def _escape(self, character: str) -> str:
        return json.dumps(character)[1:-1]


class Json(Yaml):
    def _is_bare(self, text: str) -> bool:
        return False

    def _text(self, old: str, text: str, in_brackets: bool) -> str | None:
        return None
