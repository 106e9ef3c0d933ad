"""Reading TOML with positions, and saying why a statement cannot be read.

tomli gives no positions and stops at its first fault. So the text is split into statements
first, and tomli, which alone decides what a value is, reads one statement at a time.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import tomli

from ...words import quoted
from .source import (
    BROKEN,
    CURLY_QUOTES,
    MAX_DEPTH,
    MAX_VALUES,
    FileError,
    KeyPath,
    Place,
    Report,
    Source,
    Word,
    Written,
    given_twice,
    heading,
    identity,
    line_at,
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


def statements(source: Source) -> Iterator[Tokens]:
    """The tokens of each heading and each `key = value`, without comments."""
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
                raise too_deep(span(source, [token]))
    if tokens:
        yield tokens


def comments_in(text: str) -> Iterator[re.Match[str]]:
    return (token for token in _TOKEN.finditer(text) if token[0][0] == "#")


def span(source: Source, tokens: Tokens) -> Place:
    return Place(source, tokens[0].start(), tokens[-1].end())


def read_toml(source: Source, report: Report) -> Iterator[Written]:
    table: list[Word] | None = []
    headers: dict[tuple[str, ...], Place] = {}
    keys = _Keys()
    for tokens in _counted(source):
        place, is_header = span(source, tokens), tokens[0][0] == "["
        try:
            if is_header and tokens[-1][0] == "]" and tokens[1][0] == "[":
                raise FileError("double-brackets")
            parsed = _parse(source, tokens)
        except FileError as refusal:
            key = [] if is_header else [*(table or ()), *_leading_key(source, tokens)]
            report.refuse(refusal, place, ".".join(word.text for word in key) or None)
            if is_header:
                table = None
            yield Written(key if table is not None else (), BROKEN, place)
            continue
        if is_header:
            table = key_of(source, tokens[1:-1])
            first = headers.setdefault(heading(table), place)
            if first != place:
                name = ".".join(word.text for word in table)
                report.error(place, name, given_twice(name, first).but(heading=name))
                keys = _Keys()  # Whatever is repeated with the heading is the same mistake.
            written = [Written(table, {}, place)]
        else:
            written = [] if table is None else [*_pair(source, tokens, table, parsed)]
        if written and (earlier := keys.clash(written[0], in_braces=not is_header)):
            name = ".".join(word.text for word in written[0].path)
            report.error(written[0].path[-1].place, name, given_twice(name, earlier))
            written, table = [written[0]._replace(value=BROKEN)], None if is_header else table
        yield from written


class _Keys:
    """Tables merge as they are entered, so one in braces that is given again is caught here."""

    def __init__(self) -> None:
        self._begun: dict[KeyPath, Place] = {}
        self._closed: dict[KeyPath, Place] = {}

    def clash(self, written: Written, in_braces: bool) -> Place | None:
        path = identity(written.path)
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
    parts = list(statements(source))
    try:
        return tomli.loads(source.text)
    except ValueError as error:
        for tokens in parts:
            _parse(source, tokens)
        raise _diagnose_document(source, error) from None


def _counted(source: Source) -> list[Tokens]:
    """The statements, if there are few enough keys and values in them to be worth reading."""
    found, values = [], 0
    for tokens in statements(source):
        values += sum(token[0] not in "[]{}=,." for token in tokens)
        if values > MAX_VALUES:
            raise too_many_values(span(source, tokens))
        found.append(tokens)
    return found


def _parse(source: Source, tokens: Tokens) -> dict[str, Any]:
    try:
        return tomli.loads(span(source, tokens).text)
    except ValueError as error:
        raise _diagnose(source, tokens, error) from None


def key_of(source: Source, tokens: Tokens) -> list[Word]:
    return [
        Word(
            tomli.loads(f"k = {token[0]}")["k"] if token[0][0] in "\"'" else token[0],
            span(source, [token]),
        )
        for token in tokens
        if token[0] != "."
    ]


def _leading_key(source: Source, tokens: Tokens) -> list[Word]:
    """The best guess at the key of a statement that could not be read."""
    start = tokens[0].start()
    found = re.compile(r"[\w. -]{0,200}").match(source.text, start)
    parts = found[0].strip().split(".") if found else []
    return [Word(part, span(source, tokens[:1])) for part in parts]


def _pair(
    source: Source, tokens: Tokens, table: Sequence[Word], parsed: dict[str, Any]
) -> Iterator[Written]:
    equals = [token[0] for token in tokens].index("=")
    key, rest = key_of(source, tokens[:equals]), tokens[equals + 1 :]
    value: Any = parsed
    for word in key:
        value = value[word.text]
    path = [*table, *key]
    if rest[0][0] != "{":
        yield Written(path, value, span(source, rest))
        return
    yield Written(path, {}, span(source, rest))
    for item in items_in(rest):
        yield from _pair(source, item, path, value)


def items_in(bracketed: Tokens) -> Iterator[Tokens]:
    """The tokens of each item of a list, or of each `key = value` of a table in braces."""
    depth, start = 0, 1
    for index, token in enumerate(bracketed):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if (depth == 0 or (depth == 1 and token[0] == ",")) and index > start:
            yield bracketed[start:index]
            start = index + 1


_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_REPEATED = re.compile("overwrite|Duplicate|twice|redefine|mutate")  # In tomli's complaints.
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f]")
_LONG_QUOTES = ('"""', "'''")


def _diagnose_document(source: Source, error: ValueError) -> FileError:
    """What is wrong with a file that tomli has refused, though it reads each statement alone."""
    line = line_at(source, getattr(error, "pos", 0))
    if _REPEATED.search(str(error)):
        return FileError("repeated-key-or-heading", line)
    return _control_character(line) or FileError("unreadable-line", line)


def _control_character(within: Place) -> FileError | None:
    if found := _CONTROL.search(within.source.text, within.start or 0, within.end):
        return FileError("control-character", Place(within.source, *found.span()))
    return None


def _bad_quotes(source: Source, tokens: Tokens) -> FileError | None:
    for token in tokens:
        text, here = token[0], span(source, [token])
        if text[0] not in "\"'" and (text[0] in CURLY_QUOTES or text[-1] in CURLY_QUOTES):
            return FileError("curly-quotes", here)
        if (quotes := text[:3]) in _LONG_QUOTES and not text[3:].endswith(quotes):
            # The quotes that open a later text will have closed the one at fault.
            start = next(each for each in tokens if each[0].startswith(quotes)).start()
            return FileError("unclosed-text", Place(source, start, start + 3), quotes=quotes)
        if text[0] in "\"'" and (len(text) == 1 or text[-1] != text[0]):
            if text[-1] in CURLY_QUOTES:
                return FileError("curly-quotes", here)
            if source.text[token.start() - 1].isalpha():
                return None  # An apostrophe in words that lack quotes.
            return FileError("unclosed-quote", here, quote=text[0])
    return None


def _diagnose(source: Source, tokens: Tokens, error: ValueError) -> FileError:
    """What is wrong with a statement that tomli has refused."""
    texts, whole = [token[0] for token in tokens], span(source, tokens)
    line = whole.text
    if refusal := _control_character(whole) or _bad_quotes(source, tokens):
        return refusal
    for opening, closing in ("[]", "{}"):
        if texts.count(opening) > texts.count(closing):
            return FileError("unclosed-bracket", whole, opening=opening, closing=closing)
    stopped = tokens[0].start() + getattr(error, "pos", 0)
    if _REPEATED.search(str(error)):
        place = _item_at(source, tokens, stopped - 1) if "\n" in line else whole
        return FileError("repeated-key", place)
    if texts[0] == "[":
        if re.fullmatch(r"\[ *[\w.-]+(?: +[\w.-]+)+ *\]", line):
            return FileError("spaces-in-heading", whole, meant="_".join(line[1:-1].split()))
        return FileError("unreadable-heading", whole)
    if "=" not in texts:
        if ":" in line:
            return FileError("colon-in-toml", whole)
        return FileError("not-a-setting", whole, syntax="toml")
    equals = texts.index("=")
    key, rest = tokens[:equals], tokens[equals + 1 :]
    if not key:
        return FileError("no-name", whole)
    name = span(source, key).text
    if not rest:
        return FileError("nothing-after-equals", whole, name=name)
    if line.startswith(("//", ";")):
        return FileError("wrong-comment-mark", whole)
    if name[0] not in "\"'" and not all(_BARE_KEY.fullmatch(p.strip()) for p in name.split(".")):
        parts = ["_".join(part.split()) for part in name.split(".")]
        meant = ".".join(p if _BARE_KEY.fullmatch(p) else quoted(p) for p in parts)
        return FileError("unquoted-name", span(source, key), meant=meant)
    if rest[0][0] in "[{" and "\n" in line:
        return _diagnose_item(source, rest, stopped)
    return _diagnose_value(source, rest)


def _item_at(source: Source, tokens: Tokens, position: int) -> Place:
    return span(source, [next((each for each in tokens if each.end() > position), tokens[-1])])


def _diagnose_item(source: Source, tokens: Tokens, stopped: int) -> FileError:
    """In brackets of several lines, find the item at which reading stopped."""
    at = next((n for n, token in enumerate(tokens) if token.end() > stopped), len(tokens) - 1)
    before = tokens[max(at - 1, 0)]
    if before[0] not in "[{,=" and (
        "\n" in source.text[before.end() : tokens[at].start()] or before[0][0] in "\"'"
    ):
        return FileError("missing-comma", span(source, [before]))
    if tokens[at][0] in "]},":
        return FileError("missing-item", span(source, [tokens[at]]))
    first, last = at, at

    def joined(one: int, other: int) -> bool:
        apart = "\n" in source.text[tokens[one].end() : tokens[other].start()]
        return not apart and not {tokens[one][0], tokens[other][0]} & set("[]{},=")

    while first > 0 and joined(first - 1, first):
        first -= 1
    while last + 1 < len(tokens) and joined(last, last + 1):
        last += 1
    item = tokens[first : last + 1]
    if len(item) > 1 and all(token[0].isdecimal() for token in item):
        return FileError("missing-comma", span(source, item[:1]))
    return _diagnose_value(source, item)


def _diagnose_value(source: Source, tokens: Tokens) -> FileError:
    place = span(source, tokens)
    value = place.text
    if "\\" in value:
        return FileError("backslash", place)
    if value[0] == "[":
        return FileError("unreadable-list", place)
    if value[0] not in "\"'" and re.search("[<>]", value):
        return FileError("comparison-sign", place)
    if value[0] == "{":
        return FileError("unreadable-braces", place)
    if value[0] in "\"'":
        return FileError("unreadable-value", place)
    digits = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", value)
    if number := re.fullmatch(r"([+\-−–]?)0*([0-9]{1,18})(?: *[a-z]{4,}s)?[,;.]?", digits):
        sign = "" if number[1] in "+" else "-"
        return FileError("unreadable-number", place, meant=sign + number[2])
    if value.lower() in ("true", "false"):
        return FileError("capital-letters", place, meant=value.lower())
    return FileError("unquoted-words", place, words=value)
