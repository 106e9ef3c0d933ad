from ..config.lookup.recipes import Recipe, changes_for, filled, recipes
from ..config.pipeline import resolve
from ..config.writing import to_toml
from ..terms import BUNDLED_PREFIX
from .reference import paragraph

_OPENING = """\
# Cookbook

<!-- Generated from fortyfives_rules/config/lookup/recipes.toml by `make docs`. -->

`fortyfives new` adds any of these to your game, with your own numbers: say the rule in your own
words when it asks "Anything else?". `fortyfives explain skunk` finds one in the same way.

Each recipe is also a whole rules file. Save it as `ours.toml`, then:

    fortyfives validate ours.toml
    fortyfives play --ruleset ours.toml

To use a recipe with another game, change `extends`. To combine recipes, copy their tables into one
file; where two have the same heading, put the settings of both under one.

A house rule is judged for each side. Everything under `when` must hold for the effects under
`then` to apply. `score` is the side's score as the hand began.
"""


def about(recipe: Recipe) -> str:
    return str(filled(recipe.about, recipe.answers()))


def recipe_file(recipe: Recipe) -> str:
    """A whole rules file, with the usual numbers."""
    game = resolve(BUNDLED_PREFIX + recipe.extends).settings
    assert game is not None
    return to_toml({"extends": recipe.extends} | changes_for(recipe, game.plain()))


def cookbook_page() -> str:
    return _OPENING + "".join(
        f"\n## {each.heading()}\n\n{paragraph(about(each))}\n\n```toml\n{recipe_file(each)}```\n"
        for each in recipes().values()
    )
