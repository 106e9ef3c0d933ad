"""Taking a setting or an item out of a file's text. What has a comment becomes a comment."""

import re
from collections.abc import Iterator

from .layout import FileLayout, Node, holds_names, setting_at
from .saved_text import Splice

COMMENT = "# "
_COMMA = re.compile(r"(?:\s|#.*)*+,")
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#.*)?(?:\n|\Z)")


def removal(layout: FileLayout, node: Node) -> list[Splice]:
    """The splices that take out a node, and any uncommented table that it leaves empty."""
    while (parent := node.parent) and parent.children == [node] and _goes_too(layout, parent):
        node = parent
    if node.parent and node.parent.in_brackets:
        return _out_of_brackets(layout, node, node.parent.children)
    if _has_comment(layout, node):
        return [*_commented_out(layout, node)]
    start = layout.line_start(node.start)
    if _is_set_apart(layout, node):
        start = layout.line_start(start - 1)
    return [Splice(start, layout.line_end(node.last))]


def _has_comment(layout: FileLayout, node: Node) -> bool:
    within = layout.comments_within(node.start, layout.line_end(node.last))
    return bool(within) or layout.has_comment_above(node.start)


def has_own_lines(layout: FileLayout, node: Node) -> bool:
    before = layout.text[layout.line_start(node.start) : node.start]
    return not before.strip() and bool(_REST_OF_LINE.match(layout.text, node.end))


def comma_after(layout: FileLayout, node: Node) -> Splice | None:
    found = _COMMA.match(layout.text, node.end)
    return Splice(found.end() - 1, found.end()) if found else None


def replacement(layout: FileLayout, node: Node, start: int, end: int, new: str) -> list[Splice]:
    """New text for a part of a node. Any comments in that part go above the node."""
    kept = "".join(f"{layout.indent(node)}{it[0]}\n" for it in layout.comments_within(start, end))
    above = layout.line_start(min(node.start, start))
    return [Splice(above, above, kept), Splice(start, end, new)]


def _is_set_apart(layout: FileLayout, table: Node) -> bool:
    """Whether it is laid out as a table that an edit adds: with a blank line above it."""
    is_top = table.is_block and table.kind == "table" and not (table.parent and table.parent.parent)
    return is_top and layout.is_blank_above(table.start)


def _goes_too(layout: FileLayout, table: Node) -> bool:
    if table.parent is None or table.kind == "list":
        return False
    if table.in_brackets or setting_at(table.path) or holds_names(table.path[:-1]):
        return True
    if _has_comment(layout, table):
        return False
    has_comment_below = layout.past_comments_below(table) > layout.line_end(table.last)
    return table.parent.parent is not None or (
        _is_set_apart(layout, table) and not has_comment_below
    )


def _commented_out(layout: FileLayout, node: Node) -> Iterator[Splice]:
    at, depth = layout.line_start(node.start), len(layout.indent(node))
    while at < node.last:
        line = layout.text[at : layout.line_end(at)]
        if line.strip() and not layout.is_comment_line(at):
            place = at + min(depth, len(line) - len(line.lstrip()))
            yield Splice(place, place, COMMENT)
        at += len(line)


def _out_of_brackets(layout: FileLayout, node: Node, siblings: list[Node]) -> list[Splice]:
    place, comma = siblings.index(node), comma_after(layout, node)
    before = siblings[place - 1] if place else None
    after = siblings[place + 1] if siblings[place + 1 :] else None
    spare = comma_after(layout, before) if before and not comma else None
    if has_own_lines(layout, node):
        start, end = layout.line_start(node.start), layout.line_end(node.end)
        lines = _commented_out(layout, node) if _has_comment(layout, node) else [Splice(start, end)]
        far_comma = comma if comma and comma.start >= end else None
        return [*lines, *filter(None, (spare, far_comma))]
    if after and not layout.comments_within(node.end, after.start):
        return replacement(layout, node, node.start, after.start, "")
    if before and not layout.comments_within(before.end, node.start):
        return replacement(layout, node, before.end, node.end, "")
    return [*replacement(layout, node, node.start, node.end, ""), *filter(None, [comma or spare])]
