"""The cookbook's recipes, and their blanks filled in."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import tomli

from .phrases import phrases_in

Answers: TypeAlias = Mapping[str, int | str]

_BLANK = re.compile(r"\$([a-z]+)")
_SUMS: dict[str, Callable[[Any], int]] = {
    "-": lambda n: -n,
    "twice ": lambda n: 2 * n,
    "most of ": lambda n: n // 2 + 1,
}


class Blank(NamedTuple):
    """A number to ask for; or, if it is called `text`, a custom's wording."""

    ask: str
    usual: int | str
    near: str = ""  # The words that its number follows or precedes in a sentence.
    least: int = 1
    taken_away: bool = False  # So a minus sign in the answer says nothing more.


class Recipe(NamedTuple):
    """The data file says what each field is for."""

    name: str
    title: str
    about: str
    words: tuple[str, ...]
    extends: str
    rules: Mapping[str, Any]
    blanks: Mapping[str, Blank]
    topics: tuple[str, ...]
    opens_at: str
    turn_up_rules: Mapping[str, Any]

    def answers(self, given: Answers | None = None) -> Answers:
        """Those given, and the usual ones for the rest."""
        found = dict(given or {})
        for name, blank in self.blanks.items():
            found.setdefault(name, filled(blank.usual, found))
        return found

    def heading(self, given: Answers | None = None) -> str:
        return str(filled(self.title, self.answers(given)))


@cache
def recipes() -> dict[str, Recipe]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {
        name: Recipe(
            name,
            each["title"],
            " ".join(each["about"].split()),
            phrases_in(each["words"]),
            each["extends"],
            each["rules"],
            {key: Blank(**blank) for key, blank in each.get("blanks", {}).items()},
            phrases_in(each.get("topics", "")),
            each.get("opens_at", ""),
            each.get("turn_up_rules", {}),
        )
        for name, each in tomli.loads(text).items()
    }


def filled(template: Any, answers: Answers) -> Any:
    """An answer is put in once, so a `$` in someone's own words stays as it is."""
    if isinstance(template, Mapping):
        return {str(filled(key, answers)): filled(it, answers) for key, it in template.items()}
    if not isinstance(template, str):
        return template
    before, _, name = template.partition("$")
    if name in answers and before in ("", *_SUMS):
        return _SUMS[before](answers[name]) if before else answers[name]
    return _BLANK.sub(lambda found: str(answers[found[1]]), template)


def has_blank(template: object) -> bool:
    return bool(_BLANK.search(str(template)))
