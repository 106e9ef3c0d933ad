"""TOML with positions.

tomllib gives no positions and stops at its first fault. So the text is split into statements
here, and tomllib, which alone decides what a value is, reads one statement at a time.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from ..words import fold, quoted
from .source import (
    BROKEN,
    CURLY_QUOTES,
    MAX_DEPTH,
    MAX_VALUES,
    KeyPath,
    Place,
    Refusal,
    Report,
    Source,
    Word,
    Written,
    curly_quotes,
    given_twice,
    too_deep,
    too_many_values,
)

Tokens: TypeAlias = Sequence[re.Match[str]]

_TOKEN = re.compile(
    r"""
    \#[^\n]*
    | \"\"\"(?:[^\\]|\\.?)*?(?:"{3,5}|\Z) | '''.*?(?:'{3,5}|\Z)
    | "(?:[^"\\\n]|\\[^\n]?)*+"? | '[^'\n]*+'?
    | [\[\]{}=,.\n]
    | [^ \t\n\[\]{}=,.\#"']+
    """,
    re.VERBOSE | re.DOTALL,
)
_HEADER_LINE = re.compile(r"""[ \t]*+\[[A-Za-z][^\n,\[\]]*+\]""")
_KEY_LINE = re.compile(r"""[ \t]*+[\w.-]++[ \t]*+=""")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def read_toml(source: Source, report: Report) -> Iterator[Written]:
    table: list[Word] | None = []
    headers: dict[tuple[str, ...], Place] = {}
    keys = _Keys()
    for tokens in _counted(source):
        place, is_header = _span(source, tokens), tokens[0][0] == "["
        try:
            if is_header and tokens[-1][0] == "]" and tokens[1][0] == "[":
                raise Refusal(
                    "a heading takes single brackets", "write [deal], or [house_rules.NAME]"
                )
            parsed = _parse(source, tokens)
        except Refusal as refusal:
            key = [] if is_header else [*(table or ()), *_leading_key(source, tokens)]
            report.refuse(refusal, place, ".".join(word.text for word in key) or None)
            if is_header:
                table = None
            yield Written(key if table is not None else (), BROKEN, place)
            continue
        if is_header:
            table = _key(source, tokens[1:-1])
            first = headers.setdefault(tuple(word.text for word in table), place)
            if first != place:
                name = ".".join(word.text for word in table)
                report.error(
                    place, name, f"the heading [{name}] is given twice", given_twice(name, first)
                )
                keys = _Keys()  # Whatever is repeated with the heading is the same mistake.
            written = [Written(table, {}, place)]
        else:
            written = [] if table is None else [*_pair(source, tokens, table, parsed)]
        if written and (earlier := keys.clash(written[0], in_braces=not is_header)):
            name = ".".join(word.text for word in written[0].path)
            report.error(
                written[0].path[-1].place,
                name,
                f"{name} is given twice",
                given_twice(name, earlier),
            )
            written, table = [written[0]._replace(value=BROKEN)], None if is_header else table
        yield from written


class _Keys:
    """Tables merge as they are entered, so one in braces that is given again is caught here."""

    def __init__(self) -> None:
        self._begun: dict[KeyPath, Place] = {}
        self._closed: dict[KeyPath, Place] = {}

    def clash(self, written: Written, in_braces: bool) -> Place | None:
        path = tuple(fold(word.text) for word in written.path)
        tables = [path[:length] for length in range(1, len(path) + 1)]
        earlier = next(filter(None, map(self._closed.get, tables)), None)
        if in_braces and written.value == {}:
            earlier = earlier or self._begun.get(path)
            self._closed.setdefault(path, written.place)
        for table in tables:
            self._begun.setdefault(table, written.place)
        return earlier


def load_toml(source: Source) -> dict[str, Any]:
    """A whole document without positions, or a refusal that points at its first fault."""
    statements = list(_statements(source))
    try:
        return tomllib.loads(source.text)
    except ValueError as error:
        for tokens in statements:
            _parse(source, tokens)
        line = re.search(r"line (\d+)", str(error))
        start = len("\n".join(source.text.split("\n")[: int(line[1]) - 1])) + 1 if line else 0
        place = Place(source, start, start + 1) if line else None
        raise Refusal("a key or heading is given twice", "keep one of them", place) from None


def _counted(source: Source) -> list[Tokens]:
    """The statements, if there are few enough keys and values in them to be worth reading."""
    statements, values = [], 0
    for tokens in _statements(source):
        values += sum(token[0] not in "[]{}=,." for token in tokens)
        if values > MAX_VALUES:
            raise too_many_values(_span(source, tokens))
        statements.append(tokens)
    return statements


def _statements(source: Source) -> Iterator[Tokens]:
    tokens: list[re.Match[str]] = []
    opened: list[str] = []
    dots = 0
    for token in _TOKEN.finditer(source.text):
        text = token[0]
        if text == "\n":
            # A bracket left open ends with its line, so that it spoils no later statement.
            if (
                not opened
                or tokens[0][0] == "["
                or _HEADER_LINE.match(source.text, token.end())
                or (opened[-1] == "[" and _KEY_LINE.match(source.text, token.end()))
            ):
                if tokens:
                    yield tokens
                tokens, opened, dots = [], [], 0
        elif text[0] != "#":
            tokens.append(token)
            if text in "[{":
                opened.append(text)
            elif text in "]}" and opened:
                opened.pop()
            elif text in "=,":
                dots = 0
            elif text == "." and (not opened or opened[-1] == "{" or tokens[0][0] == "["):
                dots += 1
            if len(opened) > MAX_DEPTH or dots > MAX_DEPTH:
                raise too_deep(_span(source, [token]))
    if tokens:
        yield tokens


def _span(source: Source, tokens: Tokens) -> Place:
    return Place(source, tokens[0].start(), tokens[-1].end())


def _parse(source: Source, tokens: Tokens) -> dict[str, Any]:
    try:
        return tomllib.loads(source.text[tokens[0].start() : tokens[-1].end()])
    except ValueError as error:
        raise _diagnose(source, tokens, str(error)) from None


def _key(source: Source, tokens: Tokens) -> list[Word]:
    return [
        Word(
            tomllib.loads(f"k = {token[0]}")["k"] if token[0][0] in "\"'" else token[0],
            _span(source, [token]),
        )
        for token in tokens
        if token[0] != "."
    ]


def _leading_key(source: Source, tokens: Tokens) -> list[Word]:
    """The best guess at the key of a statement that could not be read."""
    start = tokens[0].start()
    found = re.compile(r"[\w. -]{0,200}").match(source.text, start)
    parts = found[0].strip().split(".") if found else []
    return [Word(part, _span(source, tokens[:1])) for part in parts]


def _pair(
    source: Source, tokens: Tokens, table: Sequence[Word], parsed: dict[str, Any]
) -> Iterator[Written]:
    equals = [token[0] for token in tokens].index("=")
    key, rest = _key(source, tokens[:equals]), tokens[equals + 1 :]
    value: Any = parsed
    for word in key:
        value = value[word.text]
    path = [*table, *key]
    if rest[0][0] != "{":
        yield Written(path, value, _span(source, rest))
        return
    yield Written(path, {}, _span(source, rest))
    depth, start = 0, 1
    for index, token in enumerate(rest):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if (depth == 0 or (depth == 1 and token[0] == ",")) and index > start:
            yield from _pair(source, rest[start:index], path, value)
            start = index + 1


def _diagnose(source: Source, tokens: Tokens, complaint: str) -> Refusal:
    """Put what is wrong with a statement into a player's words."""
    texts, whole = [token[0] for token in tokens], _span(source, tokens)
    line = source.text[tokens[0].start() : tokens[-1].end()]
    for token in tokens:
        text, here = token[0], _span(source, [token])
        if text[0] not in "\"'" and (text[0] in CURLY_QUOTES or text[-1] in CURLY_QUOTES):
            return curly_quotes(here)
        if text[0] in "\"'" and (len(text) == 1 or text[-1] != text[0]):
            if text[-1] in CURLY_QUOTES:
                return curly_quotes(here)
            if source.text[token.start() - 1].isalpha():
                break  # An apostrophe in words that lack quotes.
            return Refusal("this quote is never closed", f"add a {text[0]} at the end", here)
    for opening, closing in ("[]", "{}"):
        if texts.count(opening) > texts.count(closing):
            return Refusal(f"this {opening} is never closed", f"add a {closing}", whole)
    if "overwrite" in complaint or "Duplicate" in complaint:
        return Refusal("a key is given twice here", "keep one of them", whole)
    if texts[0] == "[":
        if re.fullmatch(r"\[ *[\w.-]+(?: +[\w.-]+)+ *\]", line):
            fix = f"write [{'_'.join(line[1:-1].split())}]"
            return Refusal("a heading cannot have spaces in TOML", fix, whole)
        fix = 'write it alone on its line, like [scoring] or [auction.contracts."30 for 60"]'
        return Refusal("this heading cannot be read", fix, whole)
    if "=" not in texts:
        if ":" in line:
            fix = "write = in place of the colon, or name the file .yaml if it is YAML"
            return Refusal("a TOML setting needs an equals sign", fix, whole)
        fix = "write name = value, or begin the line with # to make it a comment"
        return Refusal("this line is not a setting", fix, whole)
    equals = texts.index("=")
    key, rest = tokens[:equals], tokens[equals + 1 :]
    if not key:
        return Refusal("this value has no name", "write name = value", whole)
    name = source.text[key[0].start() : key[-1].end()]
    if not rest:
        return Refusal(f"{quoted(name)} has no value", "write one after the =", whole)
    if line.startswith(("//", ";")):
        return Refusal("a comment begins with #", "write # at the start of the line", whole)
    if name[0] not in "\"'" and not all(_BARE_KEY.fullmatch(p.strip()) for p in name.split(".")):
        parts = ["_".join(part.split()) for part in name.split(".")]
        fix = "write " + ".".join(p if _BARE_KEY.fullmatch(p) else quoted(p) for p in parts)
        problem = "a name with spaces or special characters needs quotes or underscores in TOML"
        return Refusal(problem, fix, _span(source, key))
    return _diagnose_value(source, rest)


def _diagnose_value(source: Source, tokens: Tokens) -> Refusal:
    place = _span(source, tokens)
    value = source.text[tokens[0].start() : tokens[-1].end()]
    if "\\" in value:
        fix = "use forward slashes, or 'single quotes' round the text"
        return Refusal("a backslash has a special meaning inside double quotes", fix, place)
    if value[0] == "[":
        fix = 'put commas between the items and quotes round words: [15, 20, "30 for 60"]'
        return Refusal("this list cannot be read", fix, place)
    if value[0] == "{":
        fix = 'write one line, with commas and quoted words: { role = "bidder", tricks = 5 }'
        if re.search("[<>]", value):
            fix = "for a range, write at_least, at_most, above or below: { score = { above = 90 } }"
        return Refusal("what is in these braces cannot be read", fix, place)
    if value[0] in "\"'":
        fix = "keep it to one piece of quoted text, or make a list with [ ]"
        return Refusal("this value cannot be read", fix, place)
    digits = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", value)
    if number := re.fullmatch(r"([+\-−–]?)0*([0-9]{1,18})(?: *[a-z]{4,}s)?[,;.]?", digits):
        sign = "-" * (number[1] not in "+")
        return Refusal("this number cannot be read as written", f"write {sign}{number[2]}", place)
    if value.lower() in ("true", "false"):
        return Refusal("TOML wants this in small letters", f"write {value.lower()}", place)
    return Refusal("words need quotes round them in TOML", f"write {quoted(value)}", place)
