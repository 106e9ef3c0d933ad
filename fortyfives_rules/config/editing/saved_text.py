"""A file's bytes, changed by way of the plain text that the readers see."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from ..layer import MAX_BYTES
from ..reading.source import FileError
from ..reading.text import LINE_END, encoding_of, plain_text, tidied

# Each mark, and the encoding that it settles. The longer come first, since they begin alike.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf_32_le",
    codecs.BOM_UTF32_BE: "utf_32_be",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
    codecs.BOM_UTF8: "",
    b"": "",
}


class Splice(NamedTuple):
    """New text in place of a part of the plain text."""

    start: int
    end: int
    new: str = ""


class SavedText:
    """A file's text. An edit gives another, with the same encoding, line ends and odd spaces."""

    def __init__(self, data: bytes) -> None:
        self.data, self.plain = data, tidied(data, MAX_BYTES)
        self._mark = next(mark for mark in _MARKS if data.startswith(mark))
        self._encoding = _MARKS[self._mark] or encoding_of(data)
        self._raw = data.removeprefix(self._mark).decode(self._encoding, errors="replace")

    def can_hold(self, text: str) -> bool:
        return text.encode(self._encoding, errors="replace").decode(self._encoding) == text

    def spliced(self, splices: Iterable[Splice]) -> "SavedText":
        """The text after these splices, which must not overlap. Raises FileError."""
        raw, offsets = self._raw, self._offsets()
        endings = Counter(LINE_END.findall(raw)).most_common(1)
        for start, end, new in sorted(splices, key=lambda it: (it.start, it.end))[::-1]:
            written = new.replace("\n", endings[0][0] if endings else "\n")
            raw = raw[: offsets[start]] + written + raw[offsets[end] :]
        after = SavedText(self._mark + raw.encode(self._encoding, errors="replace"))
        # An old encoding is known only by its letters, so a new letter can pass it off as another.
        if after.plain != plain_text(raw):
            raise FileError("edit-in-old-encoding")
        return after

    def with_plain(self, text: str) -> "SavedText":
        """The same file, with the lines that differ from this text retyped."""
        old, new = (re.findall(r".*\n|.+", each) for each in (self.plain, text))
        starts = [0, *accumulate(map(len, old))]
        changes = SequenceMatcher(None, old, new).get_opcodes()
        return self.spliced(
            Splice(starts[first], starts[last], "".join(new[new_first:new_last]))
            for change, first, last, new_first, new_last in changes
            if change != "equal"
        )

    def _offsets(self) -> list[int]:
        """Where each place in the plain text is in the file, which has more and drops nothing."""
        raw, at, offsets = self._raw, 0, [0]
        for character in self.plain:
            while not _stands_for(raw[at], character):
                at += 1
            ending = LINE_END.match(raw, at) if character == "\n" else None
            at = ending.end() if ending else at + 1
            offsets.append(at)
        return offsets


def _stands_for(saved: str, plain: str) -> bool:
    if saved in "\r\n":
        return plain == "\n"
    return saved == plain or (plain == " " and saved.isspace())
