"""Splitting TOML text into statements, each a run of tokens that know where they stand."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from .source import (
    MAX_DEPTH,
    Place,
    Source,
    too_deep,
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
