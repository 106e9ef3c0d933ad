import os
from contextlib import suppress
from pathlib import Path

from ..config.reading.source import Source
from ..config.reading.text import MAX_RECORD_BYTES, read_text, why_failed
from ..config.reading.toml_reader import load_toml
from ..config.writing import standalone, to_toml, toml_value
from ..errors import RecordError
from ..records.autosave import SaveFile, fresh_path, matches_folder
from ..records.fields import Fields
from ..records.stored import check_format, refusing, rules_in, within
from ..storage.files import replace_file
from .keeper import MAX_ENTRIES
from .pad import Pad
from .sheet import Sheet

FORMAT = 1
_KEYS = ("format", "names", "scores", "hands", "rules")
_BANNER = "# A Forty-Fives score pad. To carry on: fortyfives score --resume FILE\n"


def pad_text(pad: Pad, sheet: Sheet) -> str:
    heading: dict[str, object] = {"format": FORMAT, "names": pad.names.given}
    if any(scores := pad.blank.standing.scores):
        heading["scores"] = scores
    after = {row.place: ", ".join(map(str, row.score.scores)) for row in sheet.rows if row.score}
    lines = [
        f"  {toml_value(pad.write(entry))}," + (f"  # {after[place]}" if place in after else "")
        for place, entry in enumerate(sheet.entries)
    ]
    hands = "\n".join(["hands = [", *lines, "]\n"])
    return (
        _BANNER + to_toml(heading) + hands + to_toml(standalone(pad.rules.settings), at=("rules",))
    )


def read_pad(path: Path) -> tuple[Pad, Sheet, str]:
    with refusing(str(path)):
        text = read_text(path, MAX_RECORD_BYTES)
        document = load_toml(Source(str(path), text))
    with within(str(path)):
        keys = check_format(document, FORMAT, "score pad")
        if "hands" not in keys or "rules" not in keys:
            raise RecordError("this is not a score pad: it needs rules, and a list of hands")
        fields = Fields(document, _KEYS)
        lines = fields.texts("hands")
        if len(lines) > MAX_ENTRIES:
            raise RecordError(f"it has {len(lines)} lines, and a pad holds {MAX_ENTRIES}")
        rules = rules_in(fields.get("rules"), path)
        pad = Pad(rules, fields.texts("names") or None, fields.numbers("scores"))
        sheet = pad.blank
        for number, line in enumerate(lines, start=1):
            with within(f"entry {number} of hands"):
                entry = pad.read(line, sheet)
                sheet = sheet.then(entry)
                pad.check_legible(entry)
    return pad, sheet, text


def pads_folder() -> Path:
    return matches_folder().with_name("pads")


def fresh_pad_path(pad: Pad) -> Path:
    return pads_folder() / fresh_path(pad.rules.name).name


def _latest() -> Path:
    return pads_folder() / "latest.path"


def latest_pad() -> Path:
    try:
        written = _latest().read_bytes()
    except OSError:
        raise RecordError("there is no score pad to carry on; begin one without --resume") from None
    if not written or b"\0" in written:  # As a power cut may leave it.
        raise RecordError(f"{_latest()} is damaged, so name the pad: --resume FILE")
    return Path(os.fsdecode(written))


class PadFile:
    """A failure to save is news, and never stops the scoring."""

    def __init__(self, path: Path, *, new: bool) -> None:
        self.path, self.fault = path, ""
        self._file = SaveFile(path, new=new)
        self._edited = ""

    @classmethod
    def begun(cls, path: Path | None, pad: Pad) -> "PadFile":
        return cls(path or fresh_pad_path(pad), new=True)

    @classmethod
    def resumed(cls, path: Path) -> tuple["PadFile", Pad, Sheet]:
        file = cls(path, new=False)
        try:
            pad, sheet, text = read_pad(path)
        except RecordError:
            file.close()
            raise
        file.found(text, pad, sheet)
        return file, pad, sheet

    def found(self, text: str, pad: Pad, sheet: Sheet) -> None:
        """The file holds this text. Unless it is just this sheet, the next save keeps a copy."""
        self._file.accept()
        self._edited = "" if text == pad_text(pad, sheet) else text

    def save(self, pad: Pad, sheet: Sheet) -> str | None:
        """Returns any news."""
        news = "Saving works again." if self.fault else None
        try:
            if self._edited:
                news = f"The file as you wrote it is kept in {self._keep_edited()}"
            self._file.save(pad_text(pad, sheet))
        except (OSError, RecordError) as error:
            self.fault = why_failed(error)
            return f"The pad could not be saved: {self.fault}. Any earlier save is kept."
        self.fault = ""
        with suppress(OSError):
            _latest().parent.mkdir(parents=True, exist_ok=True)
            replace_file(_latest(), os.fsencode(os.path.realpath(self.path)))
        return news

    def _keep_edited(self) -> Path:
        """Saving would drop the remarks of whoever typed or edited it."""
        copy = self.path.with_name(f"{self.path.name}.bak")
        while os.path.lexists(copy):
            copy = copy.with_name(f"{copy.name}.bak")
        replace_file(copy, self._edited)
        self._edited = ""
        return copy

    def close(self) -> None:
        self._file.close()
