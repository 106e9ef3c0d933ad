"""The score pad in a terminal: it prints the pad and its questions, and sends on typed lines."""

import sys
from pathlib import Path

from ..errors import FortyFivesError, RecordError
from ..pad import remarks
from ..pad.controller import PadController, Typed
from ..pad.names import plain
from ..pad.pad import Pad
from ..pad.pad_file import save_elsewhere
from ..words import as_sentence
from . import keyboard, output
from .score_sheet import earlier_match_lines, sheet_lines

_RECENT = 8  # Hands shown after each line, so that the sheet and its news fit 24 rows.
_SHEET = ("sheet", "score", "scores")
_MATCH_OVER = 'the match is over; put "next match" before it in the file, to begin another'
_BAD_FILE, _REFUSED = 1, 2  # Exit statuses.


class Scorekeeping:
    """The score pad at a keyboard, or fed from a pipe."""

    def __init__(self, controller: PadController, *, as_json: bool) -> None:
        self._controller, self._as_json = controller, as_json
        self._refused: list[dict[str, str]] = []
        self._file_refused = False  # Whether the last line met a read-only or damaged file.

    @property
    def _pad(self) -> Pad:
        return self._controller.pad

    def run(self) -> int:
        """Returns the exit status."""
        keyboard.edit_lines()
        self._say(f"{self._pad.rules.name}. Type each hand like this: {self._pad.example()}")
        self._say('Type "help" for what else you can say.')
        self._show()
        try:
            while (line := self._next_line()) is not None:
                self._take(line)
        finally:
            self._close()
        if self._controller.fault or self._file_refused:
            return _BAD_FILE
        return _REFUSED if self._as_json and self._refused else 0

    def _next_line(self) -> str | None:
        if self._controller.unfinished_line:
            prompt = self._controller.prompt
            self._say(
                f"{prompt.text} ({prompt.how_to_type})" if prompt.how_to_type else prompt.text
            )
        try:
            line = keyboard.read_line("> ", err=self._as_json)
        except EOFError:
            return None
        return None if self._command(line) in ("quit", "q", "exit") else line

    def _command(self, line: str) -> str | None:
        return None if self._controller.is_the_name_asked_for(line) else plain(line)

    def _take(self, line: str) -> None:
        before = self._controller.sheet
        try:
            self._act(line)
        except FortyFivesError as refusal:
            self._refused.append({"line": line, "reason": str(refusal)})
            self._tell_news()
            if isinstance(refusal, RecordError):
                self._file_refused = True
                self._say("Not written down. Put the pad's file right, then type it again:")
                self._say(str(refusal))
            else:
                self._say(f"Not written down. {as_sentence(refusal)}")
        else:
            self._tell_news()
            if self._controller.sheet is not before and self._command(line) not in _SHEET:
                self._show()

    def _act(self, line: str) -> None:
        match self._command(line):
            case "":
                return
            case "help" | "?":
                self._help()
            case command if command in _SHEET:
                self._controller.catch_up()
                self._tell_news()
                self._show(everything=True)
            case _:
                self._send(line)

    def _send(self, line: str) -> None:
        self._file_refused = False
        effect = self._controller.run(Typed(line))
        if effect == "dropped":
            self._say("That line is dropped.")
        elif effect == "undone":
            self._say("Undone.")

    def _tell_news(self) -> None:
        for notice in self._controller.take_notices():
            self._say(notice)

    def _show(self, *, everything: bool = False) -> None:
        sheet, names = self._controller.sheet, self._pad.names
        last = None if everything else 1 if output.accessible() else _RECENT
        earlier = earlier_match_lines(self._pad, sheet) if everything else ()
        lines = ["", *earlier, *sheet_lines(self._pad, sheet, last), ""]
        output.say("\n".join(lines), err=self._as_json)
        for about in (remarks.about_last_hand, remarks.series, remarks.duties, remarks.whose_deal):
            for sentence in about(sheet, names):
                self._say(sentence)
        if sheet.series_winner is not None:
            self._say('Type "again" for another match, or "quit".')

    def _help(self) -> None:
        rules, name = self._pad.rules, self._pad.names.side(0)
        customs = " or ".join(rules.house.penalties)
        self._say(f"A hand is like this: {self._pad.example()}")
        rows = {
            f"{name} 3 tricks": "Tricks will do in place of points",
            "spoilt": rules.pool and "Nobody took the pool",
            "all passed": self._controller.sheet.may_all_pass and "Nobody bid",
            "thrown in": rules.table.throw_in and "Somebody had no face card",
            f"{name} penalty": customs and f"On the last hand; then say which: {customs}",
            "correct 2 ...": "Write hand 2 again, as it should have been",
            f"dealer {self._pad.names.seat(0)}": "Whose deal it is",
            "undo": "Take back the last line",
            "sheet": "Every hand, and the earlier matches",
            "again": "Begin another match",
            "quit": "Stop; it is all saved",
        }
        for typed, meaning in rows.items():
            if meaning:
                self._say(f"{typed:<26}  {meaning}")

    def _close(self) -> None:
        controller = self._controller
        self._refused[:0] = [{"line": line, "reason": _MATCH_OVER} for line in controller.surplus]
        if controller.unfinished_line:
            line, reason = controller.unfinished_line
            self._refused.append({"line": line, "reason": reason})
            self._say(f"\nThe last line was not written down: {reason}.")
        if controller.fault:
            controller.save()
            self._tell_news()
        path: Path | None = Path(controller.store.name)
        if controller.fault:
            path = save_elsewhere(controller.pad, controller.text())
        if path and path.exists():
            # Not wrapped, so that the command can be copied.
            resume = f"{output.program()} score --resume {output.as_typed(path.absolute())}"
            saved = "Saved instead" if controller.fault else "Saved"
            output.say(f"\n{saved} in {path}\nTo carry on: {resume}", err=self._as_json)
        if self._as_json:
            output.as_json(self._summary())
        sys.stdout.flush()

    def _summary(self) -> dict[str, object]:
        pad, sheet = self._pad, self._controller.sheet
        hands = [
            {
                "match": row.match,
                "number": row.before.hand_number,
                "line": pad.write(row.said),
                "points": row.points(),
                "scores": row.score.scores,
                "made": row.score.made,
            }
            for row in sheet.rows
            if row.score
        ]
        return {
            "names": pad.names.sides,
            "scores": sheet.standing.scores,
            "winner": sheet.winner,
            "hands": hands,
            "matches_won": sheet.wins,
            "series_winner": sheet.series_winner,
            "refused": self._refused,
        }

    def _say(self, text: str) -> None:
        for line in text.split("\n"):
            output.say(output.wrapped(line), err=self._as_json)
