"""TOML with positions.

tomli gives no positions and stops at its first fault. So the text is split into statements
first, and tomli, which alone decides what a value is, reads one statement at a time.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import tomli

from .source import (
    BROKEN,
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
    too_many_values,
)
from .toml_faults import diagnose, diagnose_document
from .toml_statements import Tokens, span, statements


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
            table = _key(source, tokens[1:-1])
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
        raise diagnose_document(source, error) from None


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
        return tomli.loads(source.text[tokens[0].start() : tokens[-1].end()])
    except ValueError as error:
        raise diagnose(source, tokens, error) from None


def _key(source: Source, tokens: Tokens) -> list[Word]:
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
    key, rest = _key(source, tokens[:equals]), tokens[equals + 1 :]
    value: Any = parsed
    for word in key:
        value = value[word.text]
    path = [*table, *key]
    if rest[0][0] != "{":
        yield Written(path, value, span(source, rest))
        return
    yield Written(path, {}, span(source, rest))
    depth, start = 0, 1
    for index, token in enumerate(rest):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if (depth == 0 or (depth == 1 and token[0] == ",")) and index > start:
            yield from _pair(source, rest[start:index], path, value)
            start = index + 1
