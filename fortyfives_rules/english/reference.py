"""The settings, recipes and diagnostics described, for `explain` and for the manual."""

import re
import textwrap
from typing import Any, NamedTuple

from ..config.lookup.recipes import Recipe, changes_for, filled, recipes
from ..config.lookup.setting_words import setting_words
from ..config.pipeline import resolve
from ..config.schema.outline import ANY_NAME, BY_PLAYERS, OUTLINE, SETTINGS, Entry
from ..config.schema.setting import CALLED, POOL, REDEALT, TURN_UP
from ..config.writing import abbreviated, to_toml, toml_value
from ..findings import wordings
from ..terms import BUNDLED_PREFIX, DEFAULT_NAME, EFFECTS, FACTS, FEWEST_PLAYERS, MOST_PLAYERS
from ..words import fold, listed


class Overview(NamedTuple):
    """What a table is for, where its settings alone do not say."""

    text: str
    example: str


_HOUSE_RULES = """\
[house_rules.no-coasting]
when = { score = { at_least = 100 } }
then = { min_bid = 20 }

[house_rules.bid-to-score]
when = { score = { at_least = 90 }, role = "defender" }
then = { points = 0 }

[house_rules.three-sets]
when = { sets = { at_least = 3 } }
then = { outcome = "lose" }

[house_rules.low-bids-double]
when = { contract = [15, 20], result = "set", role = "bidder" }
then = { multiply = 2 }"""
_CUSTOMS = """\
[customs.misdeal]
text = "The same dealer deals again."

[customs.false-renege]
text = "A side caught in a false renege forfeits the hand."
penalty = { points = 0 }"""
_BY_PLAYERS = """\
[by_players.5]
table.teams = "called"

[by_players.6]
table.teams = 3
draw.keep_at_least = 2"""
OVERVIEWS = {
    "house_rules": Overview(
        "A house rule is judged for each side. Everything under when must hold for the effects "
        'under then to apply. A list under when means "one of".',
        _HOUSE_RULES,
    ),
    "customs": Overview(
        "A custom is a rule for real cards. It is printed with the rules, and never enforced. "
        "Its penalty, if it has one, says what a side that breaks it scores for the hand.",
        _CUSTOMS,
    ),
    BY_PLAYERS: Overview(
        f"Settings that apply only when this many play, from {FEWEST_PLAYERS} to {MOST_PLAYERS}. "
        "Any setting of the game can go here but table.players. Each file's table applies right "
        "after that file's other settings. Choose the number with play --players.",
        _BY_PLAYERS,
    ),
}
# The game to show a setting on: by its key, or else by the first of these scopes that it has.
_SHOWN_ON: dict[object, str] = {
    "deal.reserve": "six-handed",
    "match.checked": "irish-25",
    "scoring.bonus_counted": "irish-45",
    POOL: "spoil-five",
    TURN_UP: "irish-45",
    CALLED: "nova-scotia-five",
    REDEALT: "nova-scotia-125",
}
# What else an example needs, to be played without a warning.
_COMPANIONS: dict[str, dict[str, Any]] = {
    "table.players": {"draw": {"keep_at_least": 2}},
    "auction.contracts.NAME.only_over": {"auction": {"bids": [15, 20, 25, 30]}},
    "auction.stuck_bid": {"auction": {"bids": [20, 25, 30]}},
    "auction.hold_from": {"auction": {"dealer_hold": "duel"}},
    "draw.flip_fifth": {"draw": {"keep_at_least": 0}},
    "robbing.holder": {"robbing": {"penalty": "none"}},
}
_WHOLE: dict[str, dict[str, Any]] = {
    "house_rules.NAME.enabled": {
        "extends": "nova-scotia-auction",
        "house_rules": {"no-coasting": {"enabled": False}},
    },
    "customs.NAME.enabled": {
        "customs": {"misdeal": {"text": "The same dealer deals again.", "enabled": False}}
    },
}
# The other half of a whole rule, to go with the example of each fact or effect.
_OTHER_HALF: dict[str, dict[str, Any]] = {
    "sets": {"then": {"outcome": "lose"}},
    "new_score": {"then": {"outcome": "lose"}},
    "outcome": {"when": {"sets": {"at_least": 3}}},
    "points": {"when": {"score": {"at_least": 100}, "role": "defender"}},
    "score_becomes": {"when": {"sets": 3, "role": "bidder", "result": "set"}},
    "cap": {"when": {"role": "defender"}},
    "may_win": {"when": {"contract": 15}},
    "counts_as": {"when": {"tricks": 5}},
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
    scopes = listed(scope.words for scope in entry.setting.scopes)
    notes = [f"Only {scopes}."] if scopes else []
    if entry.path[-2:-1] == ("when",):
        notes.append(f"Known from the {FACTS[entry.path[-1]].name.title()} stage.")
    if entry.path[-2:-1] == ("then",):
        notes.append(f"Acts at the {EFFECTS[entry.path[-1]].name.title()} stage.")
    if entry.path[-2:-1] == ("penalty",):
        notes.append("It is for a side that breaks the custom.")
    return " ".join(notes)


def example_of(entry: Entry) -> dict[str, Any]:
    """The setting as it might stand in a rules file."""
    assert entry.setting is not None
    name = "our-rule" if entry.path[0] == "house_rules" else "30"
    return dict(entry.holding(entry.setting.example, name))


def example_text(entry: Entry) -> str:
    """A whole rules file that uses the setting."""
    assert entry.setting is not None
    example, last = example_of(entry), fold(entry.path[-1])
    if entry.path[2:3] in (("when",), ("then",)):
        rule = example["house_rules"]["our-rule"] | _OTHER_HALF.get(
            entry.path[3], _OTHER_HALF[entry.path[2]]
        )
        example = {"house_rules": {f"our-{last}-rule": {h: rule[h] for h in ("when", "then")}}}
    elif entry.path[0] == "customs":
        [custom] = example["customs"].values()
        example = {"customs": {"misdeal": {"text": "A side that misdeals pays for it."} | custom}}
    for table, settings in _COMPANIONS.get(entry.key, {}).items():
        example[table] = settings | example.get(table, {})
    games = [game for it, game in _SHOWN_ON.items() if it in (entry.key, *entry.setting.scopes)]
    whole = {"extends": games[0] if games else DEFAULT_NAME} | _WHOLE.get(entry.key, example)
    return to_toml(whole).strip()


def _paragraph(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


_SETTINGS = """\
# Settings

<!-- Generated from the schema by `make docs`. -->

Every setting of a rules file. `fortyfives explain KEY` gives the same with an example.
A file inherits the values of the game that it extends. A default is the value in `merrimack-valley`
or, for a setting that has no part in that game, the value that it takes once it applies.
`NAME` stands for the name of a bid, a house rule or a custom.
`explain` also finds a setting by the words under *Players say*, where # is any number."""


def reference_page() -> str:
    """The manual's page of settings."""
    lines = [_SETTINGS]
    for table in OUTLINE.walk():
        if entries := [entry for entry in table.children.values() if entry.key in SETTINGS]:
            lines += ["", f"## `[{table.key}]`" if table.path else "## At the top of the file", ""]
            lines += _overview(table.path[0]) if table.path[1:] == (ANY_NAME,) else []
            lines += ["| Setting | Meaning | Values | Default | Players say |", "|---" * 5 + "|"]
            lines += map(_row, entries)
    return "\n".join([*lines, "", f"## `[{BY_PLAYERS}.N]`", "", *_overview(BY_PLAYERS)])


def _overview(table: str) -> list[str]:
    text, example = OVERVIEWS[table]
    return [_paragraph(text), "", "```toml", example, "```", ""]


def _row(entry: Entry) -> str:
    assert entry.setting is not None
    meaning = f"{entry.setting.meaning} {scope_of(entry)}".strip()
    default = "" if entry.default is None else f"`{default_of(entry)}`"
    said = ", ".join(setting_words()[entry.key].words[:3])
    return (
        f"| `{entry.path[-1]}` | {meaning} | {entry.setting.kind.values()} | {default} | {said} |"
    )


_DIAGNOSTICS = """\
# Diagnostics

<!-- Generated from fortyfives_rules/findings.toml by `make docs`. -->

Each error and warning about a rules file has a code: `code` in `validate --json`, and
`Diagnostic.code` in Python. A program should test the code, since a message's words may change. A
release may add codes, and renames none.

Capitals stand for what varies. A message begins "with 6 players" if it holds only when that many
play.

| Code | Says |
|---|---|
"""


def diagnostics_page() -> str:
    """The manual's page of codes."""
    rows = []
    for code, wording in sorted(wordings().items()):
        problem = wording["problem"]
        plainest = problem if isinstance(problem, str) else problem[-1]
        says = re.sub(r"\{(\w+)(:.*?)?\}", _placeholder, plainest)
        rows.append(f"| `{code}` | {says} |\n")
    return _DIAGNOSTICS + "".join(rows)


def _placeholder(fact: re.Match[str]) -> str:
    return {":is": "are", ":noun": "KIND"}.get(fact[2], fact[1].upper())


_COOKBOOK = """\
# Cookbook

<!-- Generated from fortyfives_rules/config/lookup/recipes.toml by `make docs`. -->

`fortyfives new` adds any of these to your game, with your own numbers: [say the rule in your own
words](finding-a-rule.md) when it asks "Anything else?". `fortyfives explain skunk` shows one.

Each recipe is also a whole rules file. Save it as `ours.toml`, then:

    fortyfives validate ours.toml
    fortyfives play --ruleset ours.toml

To use a recipe with another game, change `extends`. To combine recipes, copy their tables into one
file; where two have the same heading, put the settings of both under one.

A house rule is judged for each side. Everything under `when` must hold for the effects under
`then` to apply. `score` is the side's score as the hand began.
"""


def recipe_text(recipe: Recipe) -> str:
    return str(filled(recipe.about, recipe.answers()))


def recipe_file(recipe: Recipe) -> str:
    """A whole rules file, with the usual numbers."""
    game = resolve(BUNDLED_PREFIX + recipe.extends).settings
    assert game is not None
    return to_toml({"extends": recipe.extends} | changes_for(recipe, game.plain()))


def cookbook_page() -> str:
    return _COOKBOOK + "".join(
        f"\n## {each.heading()}\n\n{_paragraph(recipe_text(each))}\n\n"
        f"```toml\n{recipe_file(each)}```\n"
        for each in recipes().values()
    )
