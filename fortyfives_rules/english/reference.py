"""The settings described from the schema: for `explain`, for the manual and for editors."""

import re
from typing import Any

from ..config.schema.outline import ANY_NAME, OUTLINE, SETTINGS, Entry
from ..config.writing import abbreviated, to_toml, toml_value
from ..terms import EFFECTS, FACTS
from ..words import fold, listed

HOUSE_RULE_EXAMPLE = """\
[house_rules.no-coasting]
when = { score = { at_least = 100 } }
then = { min_bid = 20 }

[house_rules.bid-to-score]
when = { score = { at_least = 90 }, role = "defender" }
then = { points = 0 }

[house_rules.three-sets]
when = { sets = { at_least = 3 } }
then = { outcome = "lose" }"""
# The other half of a whole rule, to go with the example of each fact or effect.
_OTHER_HALF: dict[str, dict[str, Any]] = {
    "sets": {"then": {"outcome": "lose"}},
    "new_score": {"then": {"outcome": "lose"}},
    "outcome": {"when": {"sets": {"at_least": 3}}},
    "points": {"when": {"score": {"at_least": 100}, "role": "defender"}},
    "cap": {"when": {"role": "defender"}},
    "may_win": {"when": {"contract": 15}},
    "when": {"then": {"multiply": 2}},
    "then": {"when": {"score": {"at_least": 100}}},
}


def default_of(entry: Entry) -> str:
    if entry.default is None:
        return "not given"
    return toml_value(abbreviated({"ranking": {"off_suit": entry.default}})["ranking"]["off_suit"])


def scope_of(entry: Entry) -> str:
    """Where the setting applies, and for a house rule's fact or effect, at what stage."""
    assert entry.setting is not None
    notes = (
        [f"Only {listed(s.words for s in entry.setting.scopes)}."] if entry.setting.scopes else []
    )
    if entry.path[-2:-1] == ("when",):
        notes.append(f"Known from the {FACTS[entry.path[-1]].name.title()} stage.")
    if entry.path[-2:-1] == ("then",):
        notes.append(f"Acts at the {EFFECTS[entry.path[-1]].name.title()} stage.")
    return " ".join(notes)


def example_of(entry: Entry) -> dict[str, Any]:
    """The setting as it might stand in a rules file."""
    assert entry.setting is not None
    name = "our-rule" if entry.path[0] == "house_rules" else "30"
    value: Any = entry.setting.example
    for key in reversed(entry.path):
        value = {name if key == ANY_NAME else key: value}
    return dict(value)


def example_text(entry: Entry) -> str:
    example = example_of(entry)
    if entry.path[2:3] in (("when",), ("then",)):
        rule = example["house_rules"]["our-rule"] | _OTHER_HALF.get(
            entry.path[3], _OTHER_HALF[entry.path[2]]
        )
        example = {
            "house_rules": {
                f"our-{fold(entry.path[3])}-rule": {half: rule[half] for half in ("when", "then")}
            }
        }
    return to_toml(example).strip()


def mentioning(words: str) -> list[Entry]:
    """The settings whose name or values have any of these words, or failing that, whose meaning."""
    wanted = {word for word in re.findall(r"[a-z]+", words.lower()) if len(word) > 3}
    named, meant = [], []
    for entry in SETTINGS.values():
        assert entry.setting is not None
        values = " ".join(re.findall(r'"(.*?)"', entry.setting.kind.values()))
        if wanted & set(re.findall(r"[a-z]+", f"{entry.path[-1]} {values}")):
            named.append(entry)
        elif wanted & set(re.findall(r"[a-z]+", entry.setting.meaning.lower())):
            meant.append(entry)
    return named or meant


def reference_page() -> str:
    """The manual's page of settings."""
    lines = [
        "# Settings",
        "",
        "<!-- Generated from the schema by `make docs`. -->",
        "",
        "Every setting of a rules file. `fortyfives explain KEY` gives the same with an example.",
        "A default is the value in `merrimack-valley`; a file that extends another game inherits",
        "that game's values. `NAME` stands for the name of a bid or of a house rule.",
    ]
    for table in OUTLINE.walk():
        if entries := [entry for entry in table.children.values() if entry.key in SETTINGS]:
            lines += ["", f"## `[{table.key}]`" if table.path else "## At the top of the file", ""]
            lines += ["| Setting | Meaning | Values | Default |", "|---|---|---|---|"]
            lines += map(_row, entries)
    return "\n".join(lines) + "\n"


def _row(entry: Entry) -> str:
    assert entry.setting is not None
    meaning = f"{entry.setting.meaning} {scope_of(entry)}".strip()
    default = "" if entry.default is None else f"`{default_of(entry)}`"
    return f"| `{entry.path[-1]}` | {meaning} | {entry.setting.kind.values()} | {default} |"
