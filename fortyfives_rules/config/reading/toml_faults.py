"""Why a TOML statement cannot be read, and the fix."""

import re

from ...words import quoted
from .source import CURLY_QUOTES, FileError, Place, Source, curly_quotes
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
        return FileError("a key or heading is given twice", "keep one of them", line)
    return _control_character(line) or FileError("this line cannot be read", "retype it", line)


def _control_character(within: Place) -> FileError | None:
    if found := _CONTROL.search(within.source.text, within.start or 0, within.end):
        place = Place(within.source, *found.span())
        return FileError("there is an invisible control character here", "delete it", place)
    return None


def _bad_quotes(source: Source, tokens: Tokens) -> FileError | None:
    for token in tokens:
        text, here = token[0], span(source, [token])
        if text[0] not in "\"'" and (text[0] in CURLY_QUOTES or text[-1] in CURLY_QUOTES):
            return curly_quotes(here)
        if (quotes := text[:3]) in _LONG_QUOTES and not text[3:].endswith(quotes):
            # The quotes that open a later text will have closed the one at fault.
            start = next(each for each in tokens if each[0].startswith(quotes)).start()
            fix = f"add {quotes} where the text ends"
            return FileError(f"this {quotes} is never closed", fix, Place(source, start, start + 3))
        if text[0] in "\"'" and (len(text) == 1 or text[-1] != text[0]):
            if text[-1] in CURLY_QUOTES:
                return curly_quotes(here)
            if source.text[token.start() - 1].isalpha():
                return None  # An apostrophe in words that lack quotes.
            return FileError("this quote is never closed", f"add a {text[0]} at the end", here)
    return None


def diagnose(source: Source, tokens: Tokens, error: ValueError) -> FileError:
    """Put what is wrong with a statement into a player's words."""
    texts, whole = [token[0] for token in tokens], span(source, tokens)
    line = source.text[tokens[0].start() : tokens[-1].end()]
    if refusal := _control_character(whole) or _bad_quotes(source, tokens):
        return refusal
    for opening, closing in ("[]", "{}"):
        if texts.count(opening) > texts.count(closing):
            return FileError(f"this {opening} is never closed", f"add a {closing}", whole)
    stopped = tokens[0].start() + getattr(error, "pos", 0)
    if _REPEATED.search(str(error)):
        place = _item_at(source, tokens, stopped - 1) if "\n" in line else whole
        return FileError("a key is given twice here", "keep one of them", place)
    if texts[0] == "[":
        if re.fullmatch(r"\[ *[\w.-]+(?: +[\w.-]+)+ *\]", line):
            fix = f"write [{'_'.join(line[1:-1].split())}]"
            return FileError("a heading cannot have spaces in TOML", fix, whole)
        fix = 'write it alone on its line, like [scoring] or [auction.contracts."30 for 60"]'
        return FileError("this heading cannot be read", fix, whole)
    if "=" not in texts:
        if ":" in line:
            fix = "write = in place of the colon, or name the file .yaml if it is YAML"
            return FileError("a TOML setting needs an equals sign", fix, whole)
        fix = "write name = value, or begin the line with # to make it a comment"
        return FileError("this line is not a setting", fix, whole)
    equals = texts.index("=")
    key, rest = tokens[:equals], tokens[equals + 1 :]
    if not key:
        return FileError("this value has no name", "write name = value", whole)
    name = source.text[key[0].start() : key[-1].end()]
    if not rest:
        return FileError(f"{quoted(name)} has no value", "write one after the =", whole)
    if line.startswith(("//", ";")):
        return FileError("a comment begins with #", "write # at the start of the line", whole)
    if name[0] not in "\"'" and not all(_BARE_KEY.fullmatch(p.strip()) for p in name.split(".")):
        parts = ["_".join(part.split()) for part in name.split(".")]
        fix = "write " + ".".join(p if _BARE_KEY.fullmatch(p) else quoted(p) for p in parts)
        problem = "a name with spaces or special characters needs quotes or underscores in TOML"
        return FileError(problem, fix, span(source, key))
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
        return FileError("a comma is missing after this", "add one", span(source, [before]))
    if tokens[at][0] in "]},":
        fix = "write an item here, or remove the spare comma"
        return FileError("something is missing here", fix, span(source, [tokens[at]]))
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
        return FileError("a comma is missing after this", "add one", span(source, item[:1]))
    return _diagnose_value(source, item)


def _diagnose_value(source: Source, tokens: Tokens) -> FileError:
    place = span(source, tokens)
    value = source.text[tokens[0].start() : tokens[-1].end()]
    if "\\" in value:
        fix = "use forward slashes, or 'single quotes' round the text"
        return FileError("a backslash has a special meaning inside double quotes", fix, place)
    if value[0] == "[":
        fix = 'put commas between the items and quotes round words: [15, 20, "30 for 60"]'
        return FileError("this list cannot be read", fix, place)
    if value[0] not in "\"'" and re.search("[<>]", value):
        fix = "for a range, write at_least, at_most, above or below: { score = { above = 90 } }"
        return FileError("a condition cannot be written with < or >", fix, place)
    if value[0] == "{":
        fix = 'write it with commas and quoted words: { role = "bidder", tricks = 5 }'
        return FileError("what is in these braces cannot be read", fix, place)
    if value[0] in "\"'":
        fix = "keep it to one piece of quoted text, or make a list with [ ]"
        return FileError("this value cannot be read", fix, place)
    digits = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", value)
    if number := re.fullmatch(r"([+\-−–]?)0*([0-9]{1,18})(?: *[a-z]{4,}s)?[,;.]?", digits):
        sign = "-" * (number[1] not in "+")
        return FileError("this number cannot be read as written", f"write {sign}{number[2]}", place)
    if value.lower() in ("true", "false"):
        return FileError("TOML wants this in small letters", f"write {value.lower()}", place)
    return FileError("words need quotes round them in TOML", f"write {quoted(value)}", place)
