"""The score pad's one controller, which the terminal and the browser both drive.

It holds the sheet, and apart from it each scorer's entry in progress. What a command means is
decided in `dialogue`. This module puts the result in place, saves it, and takes in edits to the
stored pad.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from ..config.reading.text import why_failed
from ..errors import FortyFivesError, RecordError
from ..prompts import Job
from ..storage.store import Store
from .dialogue import Dialogue, Reply, Undone
from .pad import Pad
from .pad_file import SavedPad, pad_text, read_pad
from .questions import PadPrompt, Step
from .sheet import Entry, Mark, Sheet

_REMEMBERED = 200  # Further back, undo takes off one line at a time.


class Typed(NamedTuple):
    line: str


class Picked(NamedTuple):
    command: str  # The option's.
    version: str  # Of the prompt that offered it.


Effect: TypeAlias = Literal["asked", "dropped", "written", "undone"]


@dataclass
class _Scorer:
    step: Step | None = None  # The entry in progress. None until one is wanted.
    same_as: list[str] = field(default_factory=list)  # Its versions from before others' changes.
    news: str = ""  # What others have done since this scorer's last command.
    commands: int = 0


class OutOfDateError(FortyFivesError):
    """The command was meant for a question that is no longer the one being asked."""

    def __init__(self) -> None:
        super().__init__("the pad has changed since that was asked")


class ReadOnlyError(RecordError):
    """The stored pad is meant to stay as it is, so a command is refused and not left unsaved."""


class PadController:
    """One open pad. A refused command raises, and changes nothing.

    `send` takes a command and gives a job, and `finish` takes the job's result; `run` does both.
    A failure to save is told in `fault`, and never stops the scoring. `who` is any name that
    tells one scorer from another, where there are several.
    """

    def __init__(self, store: Store, pad: Pad | None = None, sheet: Sheet | None = None) -> None:
        """With no pad, it is read from the store, and RecordError is raised if it will not load."""
        self.store, self.fault = store, ""
        self._saved: SavedPad | None = None  # As last read or saved.
        self._is_broken = self._needs_copy = False
        self._notices: list[str] = []
        if pad is None:
            pad, sheet, *_ = self._read()
        self.pad, self.sheet = pad, sheet or pad.blank
        self._earlier: deque[Sheet] = deque(maxlen=_REMEMBERED)
        self._scorers: defaultdict[str, _Scorer] = defaultdict(_Scorer)
        self.last_writer: str | None = None
        self._changes = 0

    @property
    def prompt(self) -> PadPrompt:
        return self.prompt_for("")

    def prompt_for(self, who: str) -> PadPrompt:
        return self._dialogue(who).prompt(self._current_step(who))

    def news_for(self, who: str) -> str:
        return self._scorers[who].news

    def version_for(self, who: str) -> int:
        """It goes up with any change to the sheet, or to this scorer's entry."""
        return self._changes + self._scorers[who].commands

    def picks_of(self, who: str) -> Sequence[str]:
        return step.picks if (step := self._scorers[who].step) else ()

    def pick_again(self, who: str, picks: Sequence[str], version: str) -> bool:
        """Bring back an entry that was in progress, unless the sheet has changed since."""
        dialogue = self._dialogue(who)
        step = dialogue.after(picks)
        if is_same := step is not None and dialogue.prompt(step).version == version:
            self._scorers[who].step = step
        return is_same

    @property
    def unfinished_line(self) -> tuple[str, str] | None:
        """A typed hand that waits for an answer, and why it cannot be scored without one."""
        step = self._scorers[""].step
        if not (step and step.is_typed and step.draft and step.missing):
            return None
        return self.pad.write(step.draft.said), f"its result depends on {step.missing.words}"

    @property
    def surplus(self) -> list[str]:
        """Lines typed into the stored pad after the last match was over."""
        return self._saved.surplus if self._saved else []

    def is_the_name_asked_for(self, line: str) -> bool:
        """Whether the line names somebody, as asked. If so it is no command, even if it is Q."""
        return self._dialogue("").is_the_name_asked_for(self._scorers[""].step, line)

    def take_notices(self) -> list[str]:
        """What has happened to the stored pad since they were last taken. They may name a file."""
        notices, self._notices = self._notices, []
        return notices

    def run(self, command: Typed | Picked) -> Effect:
        job = self.send(command)
        return self.finish(job, job.run())

    def send(self, command: Typed | Picked, who: str = "") -> Job[Reply]:
        """Working out a hand can be slow under heavy rules, so that is left to the job."""
        scorer = self._scorers[who]
        drops = isinstance(command, Typed) and self._dialogue(who).drops(scorer.step, command.line)
        if not drops:
            self._must_be_writable()
        self.catch_up()
        dialogue, version = self._dialogue(who), self.version_for(who)
        if isinstance(command, Typed):
            return Job(version, partial(dialogue.typed, scorer.step, command.line))
        if command.version not in (self.prompt_for(who).version, *scorer.same_as):
            raise OutOfDateError
        return Job(version, partial(dialogue.picked, self._current_step(who), command.command))

    def check(self, job: Job[Reply], who: str) -> None:
        if job.version != self.version_for(who):
            raise OutOfDateError

    def finish(self, job: Job[Reply], reply: Reply, who: str = "") -> Effect:
        self.check(job, who)
        step = reply if isinstance(reply, Step) else None
        self._scorers[who] = _Scorer(step, commands=self._scorers[who].commands + 1)
        if reply is None or isinstance(reply, Step):
            return "asked" if step else "dropped"
        if isinstance(reply, Undone):
            sheet, news = reply.sheet, "Another phone has taken back the last thing written down."
            if self._earlier:
                self._earlier.pop()
        else:
            sheet, news = reply, "Another phone has corrected a hand."
            self._earlier.append(self.sheet)
        if is_new_line := len(sheet.entries) > len(self.sheet.entries):
            news = f"Another phone has written down: {self.pad.write(sheet.entries[-1])}."
        self.last_writer = who if is_new_line else None
        self._change_to(self.pad, sheet, news, by=who)
        self.save()
        return "undone" if isinstance(reply, Undone) else "written"

    def rename(self, title: str, names: Sequence[str]) -> None:
        self._must_be_writable()
        self.catch_up()
        pad = self.pad.renamed(title, names)
        for entry in self.sheet.entries:
            pad.check_legible(entry)
        is_news = pad.names.given != self.pad.names.given
        self._change_to(pad, self.sheet, "The names have been changed." if is_news else "")
        self.save()

    def text(self) -> str:
        """The pad as it is stored, with the comments that people have put in it."""
        return pad_text(self.pad, self.sheet, self._saved.text if self._saved else "")

    def save(self) -> None:
        try:
            self._take_in_edit()
            text = self.text()
            if self._needs_copy and self.store.exists:
                copy = self.store.save_keeping_copy(text)
                self._notices.append(f"The file as you wrote it is kept in {copy}")
            else:
                self.store.save(text)
        except (OSError, RecordError) as error:
            self.fault = why_failed(error)
            failed = f"The pad could not be saved: {self.fault}. Any earlier save is kept."
            self._notices.append(failed)
            return
        if self.fault:
            self._notices.append("Saving works again.")
        self._saved = SavedPad(self.pad, self.sheet, text, is_typed=False, surplus=self.surplus)
        self.fault, self._is_broken, self._needs_copy = "", False, False

    def catch_up(self) -> None:
        """Take in any edit to the stored pad. Raises RecordError while it will not load."""
        # An edit made during a typed line's question is taken in when the hand is saved.
        if not self._is_answering_a_line:
            self._take_in_edit()

    @property
    def _is_answering_a_line(self) -> bool:
        return any(it.step and it.step.is_typed for it in self._scorers.values())

    def _dialogue(self, who: str) -> Dialogue:
        earlier = self._earlier[-1] if self._earlier else None
        return Dialogue(self.pad, self.sheet, earlier, self.last_writer not in (None, who))

    def _current_step(self, who: str) -> Step:
        scorer = self._scorers[who]
        scorer.step = scorer.step or self._dialogue(who).opening()
        return scorer.step

    def _must_be_writable(self) -> None:
        if self.store.is_read_only:
            raise ReadOnlyError(f"{self.store.name} could not be saved: it is read-only")

    def _read(self) -> SavedPad:
        self._is_broken = True
        self._saved = read_pad(self.store)
        self._is_broken, self._needs_copy = False, self._saved.is_typed
        return self._saved

    def _take_in_edit(self) -> None:
        is_edited = self.store.is_changed or (self._is_broken and self.store.exists)
        if self._saved is None or not is_edited:
            return
        saved, theirs = self._saved.sheet, self._read()
        if theirs.sheet.entries == saved.entries and theirs.pad.is_like(self.pad):
            return  # Only its comments or its layout.
        joined = self._with_unsaved(theirs, saved.entries)
        if joined is None:  # Ours goes on, and the next save keeps theirs as a copy.
            self._saved, self._needs_copy = theirs._replace(sheet=saved), True
            return
        news = "The pad's file was edited, so it has been read again."
        if len(theirs.sheet.entries) < len(saved.entries):
            # An editor that was opened some hands ago saves the file without them.
            was, now = (Counter(map(self.pad.write, it.entries)) for it in (saved, theirs.sheet))
            news += f" These lines are not in it: {'; '.join((was - now).elements())}."
        self._notices.append(news)
        self._earlier.clear()
        self._change_to(theirs.pad, joined, news)

    def _with_unsaved(self, theirs: SavedPad, saved: tuple[Entry, ...]) -> Sheet | None:
        """The edited sheet with our lines since the last save. None if they cannot be joined."""
        ours, sheet = self.sheet.entries, theirs.sheet
        if ours != saved and (ours[: len(saved)] != saved or theirs.pad.rules != self.pad.rules):
            return None
        for entry in ours[len(saved) :]:
            if entry is Mark.NEXT_MATCH and sheet.winner is None:
                return None  # The edit has undone the end of a match that we have gone on from.
            try:
                sheet = theirs.pad.added(sheet, entry)
            except FortyFivesError:
                return None
        return sheet

    def _change_to(self, pad: Pad, sheet: Sheet, news: str, by: str | None = None) -> None:
        """An entry in progress goes on if its hand is still to be written, or to be corrected."""
        was, others = self.sheet, {who: it for who, it in self._scorers.items() if who != by}
        versions = {who: self.prompt_for(who).version for who, it in others.items() if it.step}
        self.pad, self.sheet = pad, sheet
        self._changes += 1
        for who, scorer in others.items():
            step, scorer.news = scorer.step, news
            scorer.step = step and self._dialogue(who).repeated(step, was)
            scorer.same_as = [versions[who], *scorer.same_as] if scorer.step else []
            if step and step.draft and step.picks and not scorer.step:
                scorer.news += " What you had begun to enter was not counted."
