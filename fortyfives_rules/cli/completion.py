"""What the shell offers at a Tab. Each completer takes the word so far, and gives whole words."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from ..terms import BUNDLED_PREFIX
from ..words import fold

if TYPE_CHECKING:
    from ..config.schema.outline import Entry

_BREAKS = ("=", ":")
_WORD_START = "_FORTYFIVES_WORD_START"


def rejoin_bash_words() -> None:
    """Bash makes three words of `deal.cut=t`, which Typer would take for three arguments.

    Bash replaces only the last of them, so the start of that word is kept aside for the completer.
    """
    if os.environ.get("_FORTYFIVES_COMPLETE") != "complete_bash":
        return
    pieces = os.environ["COMP_WORDS"].split("\n")[: int(os.environ["COMP_CWORD"]) + 1]
    if pieces[0] in _BREAKS or not any(piece in _BREAKS for piece in pieces):
        return
    words = pieces[:1]
    for before, piece in pairwise(pieces):
        if piece == "=" and words[-1].startswith("--"):
            words.append("")  # `--set=x` is `--set x`.
        elif piece in _BREAKS or (piece and before in _BREAKS):
            words[-1] += piece
        else:
            words.append(piece)
    last = "" if pieces[-1] in _BREAKS else pieces[-1]
    os.environ[_WORD_START] = words[-1].removesuffix(last)
    os.environ["COMP_WORDS"] = "\n".join([*words[:-1], last])
    os.environ["COMP_CWORD"] = str(len(words) - 1)


def _completer(offers: Callable[[str], Iterable[str]]) -> Callable[[str], list[str]]:
    """`offers` sees the whole word, and the shell gets the part that it will replace."""

    def complete(incomplete: str) -> list[str]:
        start = os.environ.get(_WORD_START, "")
        return [word[len(start) :] for word in dict.fromkeys(offers(start + incomplete))]

    return complete


def _beginning(typed: str, words: Iterable[str]) -> list[str]:
    return [word for word in words if word.startswith(typed)]


@_completer
def ruleset_names(typed: str) -> list[str]:
    """Bundled games, the user's own, and rules files and folders."""
    from ..config import library

    if typed.startswith(BUNDLED_PREFIX):
        return _beginning(typed, (BUNDLED_PREFIX + name for name in library.bundled()))
    names, paths = _beginning(fold(typed), library.names()), [*_paths(typed)]
    # Offered nothing, a shell completes the path itself. Only then does it quote the path, and
    # leave out the space after a folder.
    is_one_folder = len(paths) == 1 and paths[0].endswith("/")
    needs_quotes = any(re.search(r"[^\w./~+,@-]", path) for path in paths)
    return [] if not names and (is_one_folder or needs_quotes) else names + paths


def _paths(typed: str) -> Iterator[str]:
    from ..config.layer import holds_instead, suffix_of

    above, start = os.path.split(typed)
    try:
        paths = sorted(Path(above).expanduser().iterdir())
    except (OSError, RuntimeError):  # The second is for a `~name` that is nobody's.
        return
    for path in paths:
        if path.name.startswith(start) and (start or not path.name.startswith(".")):
            word = typed.removesuffix(start) + path.name
            if os.path.isdir(path):  # Unlike Path's, it never raises.  # noqa: PTH112
                yield f"{word}/"
            elif suffix_of(path) and not holds_instead(path):
                yield word


def _bots(typed: str, *others: str) -> list[str]:
    from ..bots import LEVELS

    earlier = typed[: typed.rfind(",") + 1]
    return _beginning(typed, (earlier + name for name in (*LEVELS, *others)))


@_completer
def bot_names(typed: str) -> list[str]:
    return [] if "," in typed else _bots(typed)


@_completer
def bot_lists(typed: str) -> list[str]:
    return _bots(typed)


@_completer
def seat_names(typed: str) -> list[str]:
    return _bots(typed, "human")


def _settings(typed: str) -> dict[str, "Entry"]:
    """The settings whose keys begin so. A house rule's are offered once its name is typed."""
    from ..config.schema.outline import ANY_NAME, BY_PLAYERS, SETTINGS

    count = at[0] if (at := re.match(rf"{BY_PLAYERS}\.[0-9]+\.", typed)) else ""
    given = dict(enumerate(typed.removeprefix(count).split(".")[:-1]))
    found = {}
    for key, entry in SETTINGS.items():
        path = [given.get(n, it) if it == ANY_NAME else it for n, it in enumerate(entry.path)]
        is_barred = key == "extends" or (count and (len(path) == 1 or key == "table.players"))
        if ANY_NAME not in path and not is_barred:
            found[count + ".".join(path)] = entry
    return {key: found[key] for key in _beginning(typed, found)}


@_completer
def setting_keys(typed: str) -> list[str]:
    return [*_settings(typed)]


@_completer
def setting_changes(typed: str) -> list[str]:
    """`KEY=`, and then the words that the setting takes."""
    key, equals, _ = typed.partition("=")
    found = _settings(key)
    if equals:
        words = _words(found[key]) if key in found else []
        return _beginning(typed, (f"{key}={word}" for word in words))
    if len(found) == 1:
        # A shell puts a space after a lone offer, so a second one keeps it at the `=`.
        ((key, entry),) = found.items()
        return [f"{key}=", *(f"{key}={word}" for word in _words(entry) or ["VALUE"])]
    return [f"{key}=" for key in found]


def _words(entry: "Entry") -> list[str]:
    from ..config.schema.kinds import ListOf, Switch

    assert entry.setting is not None
    kind = entry.setting.kind
    if isinstance(kind, Switch):
        return ["true", "false"]
    return [*(kind.item if isinstance(kind, ListOf) else kind).words]


@_completer
def explained_keys(typed: str) -> list[str]:
    from ..config.schema.outline import BY_PLAYERS, SETTINGS

    return _beginning(typed, (*SETTINGS, BY_PLAYERS))
