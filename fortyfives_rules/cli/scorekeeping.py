import sys

from ..errors import FortyFivesError
from ..scorepad import remarks
from ..scorepad.keeper import Keeper
from ..scorepad.names import plain
from ..scorepad.pad_file import PadFile
from ..words import capital
from . import keyboard, output
from .score_sheet import sheet_lines

_RECENT = 8  # Hands shown after each line, so that the sheet and its news fit 24 rows.


class Scorekeeping:
    """The score pad at a keyboard, or fed from a pipe."""

    def __init__(self, keeper: Keeper, file: PadFile, *, as_json: bool) -> None:
        self._keeper, self._pad, self._file = keeper, keeper.pad, file
        self._as_json = as_json
        self._refused: list[dict[str, str]] = []

    def run(self) -> None:
        keyboard.edit_lines()
        self._say(f"{self._pad.rules.name}. Type each hand like this: {self._pad.example()}")
        self._say('Type "help" for what else you can say.')
        self._show()
        try:
            while (line := self._next_line()) is not None:
                try:
                    self._act(line)
                except FortyFivesError as refusal:
                    self._refused.append({"line": line, "reason": str(refusal)})
                    stop = "" if str(refusal).endswith("?") else "."
                    self._say(f"Not written down. {capital(str(refusal))}{stop}")
        finally:
            self._close()

    def _next_line(self) -> str | None:
        if waiting := self._keeper.waiting:
            self._say(remarks.typed_question(waiting, self._pad.names))
        try:
            line = keyboard.read_line("> ", err=self._as_json)
        except EOFError:
            return None
        return None if plain(line) in ("quit", "q", "exit") else line

    def _act(self, line: str) -> None:
        keeper, before = self._keeper, self._keeper.sheet
        match plain(line):
            case "":
                return
            case "help" | "?":
                self._help()
            case "sheet" | "score" | "scores":
                self._show(everything=True)
            case "undo" | "cancel" if keeper.waiting:
                keeper.undo()
                self._say("That line is dropped.")
            case "undo":
                keeper.undo()
                self._say("Undone.")
            case _:
                keeper.hear(line)
        if keeper.sheet is not before:
            if news := self._file.save(self._pad, keeper.sheet):
                self._say(news)
            self._show()

    def _show(self, *, everything: bool = False) -> None:
        sheet, names = self._keeper.sheet, self._pad.names
        last = None if everything else 1 if output.accessible() else _RECENT
        output.say("\n".join(["", *sheet_lines(self._pad, sheet, last), ""]), err=self._as_json)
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
            "all passed": self._keeper.sheet.may_throw_in and "Nobody bid",
            f"{name} penalty": customs and f"On the last hand; then say which: {customs}",
            "correct 2 ...": "Write hand 2 again, as it should have been",
            f"dealer {self._pad.names.seat(0)}": "Whose deal it is",
            "undo": "Take back the last line",
            "sheet": "Every hand of the match",
            "again": "Begin another match",
            "quit": "Stop; it is all saved",
        }
        for typed, meaning in rows.items():
            if meaning:
                self._say(f"{typed:<26}  {meaning}")

    def _close(self) -> None:
        file, sheet = self._file, self._keeper.sheet
        if waiting := self._keeper.waiting:
            reason = f"its result depends on {waiting.question.words}"
            self._refused.append({"line": self._pad.write(waiting.entries[0]), "reason": reason})
            self._say(f"\nThe last line was not written down: {reason}.")
        if file.fault and (news := file.save(self._pad, sheet)):
            self._say(news)
        if file.path.exists() and not file.fault:
            output.say(f"\nSaved in {file.path}", err=self._as_json)
            self._say(f"To carry on: {output.program()} score --resume")
        file.close()
        if self._as_json:
            output.as_json(self._summary())
        sys.stdout.flush()

    def _summary(self) -> dict[str, object]:
        pad, sheet = self._pad, self._keeper.sheet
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
            "names": [*map(pad.names.side, range(pad.rules.sides))],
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
