"""Why a TOML statement cannot be read."""

import re

from ...words import quoted
from .source import CURLY_QUOTES, FileError, Place, Source
from .toml_statements import Tokens, span

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_REPEATED = re.compile("overwrite|Duplicate|twice|redefine|mutate")  # In tomli's complaints.
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f]")
_LONG_QUOTES = ('"""', "'''")


def diagnose_document(source: Source, error: ValueError) -> FileError:
    """For a file whose every statement reads alone."""
    start = source.text.rfind("\n", 0, getattr(error, "pos", 0)) + 1
    line = Place(source, start, start + len(source.text[start:].partition("\n")[0]))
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


def diagnose(source: Source, tokens: Tokens, error: ValueError) -> FileError:
    """What is wrong with a statement that tomli has refused."""
    texts, whole = [token[0] for token in tokens], span(source, tokens)
    line = source.text[tokens[0].start() : tokens[-1].end()]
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
    name = source.text[key[0].start() : key[-1].end()]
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
    value = source.text[tokens[0].start() : tokens[-1].end()]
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
