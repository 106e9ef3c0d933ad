"""Keeping a person's comments in a TOML file that the program writes afresh."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from ..config.reading.toml_reader import comments_in

_ABOVE, _BESIDE, _BELOW = range(3)


class _Line(NamedTuple):
    code: str  # Without spaces, which an editor may have changed.
    comment: str


def carry_comments(old: str, new: str, ours: str = "") -> str:
    """`new`, with each comment that a person put in `old` at the line that it belongs to.

    A comment that `new` has on a line of its own is the program's. So is one that matches the
    regular expression `ours`, such as a score that has since been worked out afresh.
    """
    before, after = _lines(old), _lines(new)
    written = {line.comment for line in after if not line.code}
    before = [
        line._replace(comment="" if line.comment in written else _without(ours, line.comment))
        for line in before
    ]
    if not any(line.comment for line in before):
        return new
    moved = _moved(before, after)
    added: dict[tuple[int, int], list[str]] = defaultdict(list)
    for anchor, side, comment in _anchored(before):
        line, is_there = moved.get(anchor, (len(after) - 1, False))
        added[line, side if is_there else _ABOVE].append(comment)
    lines = []
    for number, text in enumerate(new.split("\n")):
        indent = text[: len(text) - len(text.lstrip())]
        lines += [indent + comment for comment in added[number, _ABOVE]]
        lines.append("  ".join([text, *added[number, _BESIDE]]))
        lines += [indent + comment for comment in added[number, _BELOW]]
    return "\n".join(lines)


def has_comments(text: str, ours: str) -> bool:
    """Whether it has a comment other than the program's own."""
    return any(_without(ours, found[0]) for found in comments_in(text))


def _lines(text: str) -> list[_Line]:
    comments = {found.end(): found[0] for found in comments_in(text)}
    lines, end = [], -1
    for line in text.split("\n"):
        end += len(line) + 1
        comment = comments.get(end, "")
        lines.append(_Line("".join(line.removesuffix(comment).split()), comment.rstrip()))
    return lines


def _without(ours: str, comment: str) -> str:
    """A person's comment may follow the program's on one line."""
    return re.sub(rf"^(?:{ours})\s*(?=#|$)", "", comment) if ours else comment


def _anchored(lines: list[_Line]) -> Iterator[tuple[int, int, str]]:
    """Each comment, with the line that it is about and the side of that line that it is on."""
    pending: list[str] = []
    previous = None  # The line of code just above those pending, with no blank line between.
    for number, (code, comment) in enumerate([*lines, _Line("", "")]):
        if comment and not code:
            pending.append(comment)
            continue
        # One that ends a list or a paragraph stays put when more is added after it.
        if previous is not None and code in ("", "]"):
            yield from ((previous, _BELOW, each) for each in pending)
            pending = []
        if code:
            yield from ((number, _ABOVE, each) for each in pending)
            pending = []
            if comment:
                yield number, _BESIDE, comment
        previous = number if code else None
    yield from ((len(lines), _ABOVE, each) for each in pending)


def _moved(before: list[_Line], after: list[_Line]) -> dict[int, tuple[int, bool]]:
    """Where each old line of code is in the new text, or, with False, where it would have been."""
    old, new = ([n for n, line in enumerate(lines) if line.code] for lines in (before, after))
    old_code, new_code = [before[n].code for n in old], [after[n].code for n in new]
    matcher = SequenceMatcher(None, old_code, new_code, autojunk=False)
    moved = {}
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        block = new_code[new_start:new_end]
        for index in range(start, end):
            if len(block) == end - start:
                moved[old[index]] = new[new_start + index - start], True
            elif alike := get_close_matches(old_code[index], block, n=1, cutoff=0.5):
                moved[old[index]] = new[new_start + block.index(alike[0])], True
            elif new_start < len(new):
                moved[old[index]] = new[new_start], False
    return moved
