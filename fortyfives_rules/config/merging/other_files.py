"""Files whose names end as a rules file's does, but which hold something else."""

import re
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from ..reading.source import FileError
from ..reading.text import MAX_RECORD_BYTES, read_text


class OtherKind(NamedTuple):
    name: str
    mark: str  # A regular expression for a line that no rules file has, even a broken one.
    command: str = ""  # The one that reads such a file.


_OURS = (
    OtherKind("a saved match", r"\[\[deals\]\]", "replay"),
    OtherKind("a score pad", r"hands *= *\[\s*[\"'#\]]", "score --resume"),
    OtherKind("a tournament", r"entrants *= *\[", "tournament standings"),
    OtherKind("a file of the server's", r"holders = \[|guest = \""),
    OtherKind("a JSON Schema", r'(?:\{ *)?"\$schema": *"https?://json-schema\.org/'),
    OtherKind(
        "a command's JSON output",
        r'"(?:decisions|standings|tables|rulesets|scores|legal)": \[|"(?:severity|bots)": ',
    ),
)
_OTHER_PROGRAMS = """
    _config.y*ml action.y*ml biome.json book.toml cargo.toml codecov.y*ml compose.y*ml composer.json
    deno.json docker-compose*.y*ml environment.y*ml hugo.toml jsconfig.json manifest.json mise.toml
    mkdocs.y*ml netlify.toml package-lock.json package.json pixi.toml pnpm-*.yaml poetry.toml
    pylock*.toml pyproject.toml pyrightconfig.json pytest.toml renovate.json ruff.toml taplo.toml
    tox.toml tsconfig*.json uv.toml vercel.json
""".split()  # noqa: SIM905


def other_kind(text: str) -> OtherKind | None:
    return next((each for each in _OURS if re.search(rf"(?m)^ *+(?:{each.mark})", text)), None)


def holds_instead(path: Path) -> str:
    """What the file is, in words, if it is not meant to be rules. Otherwise empty."""
    if any(fnmatch(path.name.lower(), pattern) for pattern in _OTHER_PROGRAMS):
        return "another program's file"
    with suppress(FileError):
        if kind := other_kind(read_text(path, MAX_RECORD_BYTES)):
            return kind.name
    return ""
