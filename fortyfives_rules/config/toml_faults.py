"""Why a TOML statement cannot be read, and the fix."""

import re

from ..words import quoted
from .source import (
    CURLY_QUOTES,
    Refusal,
    Source,
    curly_quotes,
)
from .toml_statements import Tokens, span

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def diagnose(source: Source, tokens: Tokens, complaint: str) -> Refusal:
    """Put what is wrong with a statement into a player's words."""
    texts, whole = [token[0] for token in tokens], span(source, tokens)
    line = source.text[tokens[0].start() : tokens[-1].end()]
    for token in tokens:
        text, here = token[0], span(source, [token])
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
        return Refusal(problem, fix, span(source, key))
    return _diagnose_value(source, rest)


def _diagnose_value(source: Source, tokens: Tokens) -> Refusal:
    place = span(source, tokens)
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
