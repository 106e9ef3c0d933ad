"""The games that a browser may choose. It names one by its id here, and never by a path."""

import secrets
from collections import OrderedDict
from collections.abc import Callable
from functools import cache, cached_property, partial
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple

from ..config import library
from ..config.layer import stem_of
from ..config.pipeline import Resolved, for_players, resolve, resolve_table
from ..config.writing import standalone
from ..english.rulebook import bundled_game, bundled_games, summary
from ..loading import compile_rules
from ..rules.ruleset import Rules
from ..terms import BUNDLED_PREFIX, DEFAULT_NAME, DEFAULT_RULESET
from ..words import fold
from .pages import RefusedError

GIVEN = "given"
_OWN, _LENT = "own-", "lent-"
_MOST_LENT = 100
_PAGES = {
    "play": "/new",
    "score": "/pad/new",
    "print": "/rules/sheet",
    "send": "/send",
    "learn": "/learn",
}


class Offer(NamedTuple):
    """A game that a browser may choose."""

    id: str
    kind: Literal["bundled", "own", "given", "lent"]
    rules: Rules  # As it stood when it was listed.
    resolve: Callable[[dict[str, object]], Resolved]
    path: Path | None = None
    base: str = ""  # For one that is in no file, the bundled game that it was built on.

    @property
    def summary(self) -> str:
        return summary(self.rules)

    def for_players(self, players: int | None) -> Rules:
        if players is None or players == self.rules.players:
            return self.rules
        changes = for_players(self.resolve, {}, players, "the number of players")
        return compile_rules(self.resolve(changes)).rules


class Faulty(NamedTuple):
    """One of the host's games that cannot be played until its file is mended."""

    id: str
    name: str
    path: Path


class RulesetCatalog:
    """The games on offer. `given` is the ruleset that `serve` was given, `changes` its `--set`."""

    def __init__(self, given: str | None = None, changes: dict[str, object] | None = None) -> None:
        self._given = None if given is None or changes else library.find(given)[0]
        self._in_no_file: dict[str, Offer] = {}  # The given game, if it is a link or is changed.
        if changes or (self._given and self._given.link):
            self._given = None
            rules = compile_rules(resolve(given or DEFAULT_RULESET, changes)).rules
            self._in_no_file[GIVEN] = _of_rules(GIVEN, "given", rules)
        self._lent: OrderedDict[str, Offer] = OrderedDict()
        self._lending = Lock()

    @property
    def usual(self) -> str:
        """The game that the server was given, or else the host's own that was saved last."""
        if self._given is None:
            return GIVEN if self._in_no_file else _latest_own() or DEFAULT_NAME
        return self._given.path.stem if self._given.bundled else GIVEN

    def offers(self, chosen: Offer | None = None) -> list[Offer]:
        """The games to list, the host's own first, without faulty files or unchosen lent games."""
        found = [(id, path, resolve(path).settings) for id, path in self._each_file().items()]
        own = [_of_file(id, path, Rules(settings)) for id, path, settings in found if settings]
        lent = [chosen] if chosen and chosen.kind == "lent" else []
        return [*lent, *self._in_no_file.values(), *own, *self._all_bundled]

    def faulty(self) -> list[Faulty]:
        files = self._each_file().items()
        return [
            Faulty(id, library.title_of(it), it) for id, it in files if not resolve(it).settings
        ]

    def _each_file(self) -> dict[str, Path]:
        """The files by id, each once, though the given file may be among the host's own too."""
        files = self._files()
        given = files[GIVEN].resolve() if GIVEN in files else None
        return {id: it for id, it in files.items() if id == GIVEN or it.resolve() != given}

    def find(self, id: str) -> Offer:
        """The game with this id, or the usual game if the id is empty."""
        id = id or self.usual
        if offer := self._in_no_file.get(id) or self._lent.get(id):
            return offer
        if id in library.bundled():
            return _bundled(id)
        if path := self._files().get(id):
            return _of_file(id, path, compile_rules(resolve(path)).rules)
        raise RefusedError("that game is not on offer here; choose another", 404)

    def paths(self) -> set[Path]:
        """The host's files, even those with a fault."""
        return {*self._files().values(), *library.own_files()}

    def lend(self, rules: Rules, base: str = "") -> str:
        """Offer rules that are in no file, for a while, to whoever is told the id."""
        id = _LENT + secrets.token_hex(8)
        with self._lending:
            self._lent[id] = _of_rules(id, "lent", rules)._replace(base=base)
            if len(self._lent) > _MOST_LENT:
                self._lent.popitem(last=False)
        return id

    def page_for(self, use: str, rules: Rules, base: str = "") -> str:
        """Lend the rules, and give the address at which to play them, print them and so on."""
        if use not in _PAGES:
            raise RefusedError("there is no such page", 404)
        return f"{_PAGES[use]}?game={self.lend(rules, base)}"

    @cached_property
    def _all_bundled(self) -> list[Offer]:
        return [*map(_bundled, bundled_games())]

    def _files(self) -> dict[str, Path]:
        given = {GIVEN: self._given.path} if self._given and not self._given.bundled else {}
        return given | {_own_id(path): path for path in library.own_files()}


def _own_id(path: Path) -> str:
    return _OWN + fold(stem_of(path))


@cache
def _bundled(name: str) -> Offer:
    return Offer(name, "bundled", bundled_game(name), partial(resolve, BUNDLED_PREFIX + name))


def _latest_own() -> str | None:
    files = sorted(library.own_files(), key=lambda path: path.lstat().st_mtime, reverse=True)
    return next((_own_id(path) for path in files if resolve(path).settings), None)


def _of_rules(id: str, kind: Literal["given", "lent"], rules: Rules) -> Offer:
    return Offer(
        id, kind, rules, partial(resolve_table, standalone(rules.model.spelt()), Path("rules"))
    )


def _of_file(id: str, path: Path, rules: Rules) -> Offer:
    return Offer(id, "given" if id == GIVEN else "own", rules, partial(resolve, path), path)
