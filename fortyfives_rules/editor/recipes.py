"""The cookbook's recipes in the editor: their menu, and the edit that adds one to a draft."""

from ..config.lookup.recipes import Answers, Recipe, changes_for, named_like, recipes
from ..config.schema.outline import ANY_NAME, BY_PLAYERS, OUTLINE
from ..config.schema.setting import AUCTION
from ..errors import RulesetError
from ..terms import NAMED_TABLES
from .conflicts import new_warnings
from .draft import Draft
from .edits import Edit, Item, applied, at_count, inherited_parts, names_taken, writing
from .overview import RuleRows
from .prompts import MenuPrompt, RowGroup, RuleRow, command


def menu(draft: Draft) -> MenuPrompt:
    rows = [
        RuleRow(recipe.heading(), "", command("ask", form="recipe", about=recipe.name))
        for recipe in recipes().values()
        # Trying them all takes a moment, and a game with bidding can play nearly every one.
        if draft.rules.bidding or not obstacle_to(draft, recipe)
    ]
    note = "Pick the nearest. You can put in your own numbers."
    return MenuPrompt(id="menu", text="Ready-made rules", note=note, groups=[RowGroup("", rows)])


def _rules_like(draft: Draft, recipe: Recipe) -> list[Item]:
    """The game's house rules and customs that are of the recipe's kind."""
    return [
        Item(OUTLINE.children[table].children[ANY_NAME], name)
        for table in NAMED_TABLES
        for name in named_like(recipe, draft.rules.settings, table)
    ]


def adding(
    draft: Draft, recipe: Recipe, answers: Answers | None = None, *, replacing: bool = False
) -> Edit:
    """The edit that adds this recipe, with these numbers, beside its kind or in place of it."""
    game, gone = draft.rules.settings, _rules_like(draft, recipe) if replacing else []
    taken = names_taken(draft, *NAMED_TABLES)
    taken -= {item.name for item in gone if not inherited_parts(draft, item)}
    changes = changes_for(recipe, game, answers, taken)
    for custom in changes.get("customs", {}).values():
        if "penalty" in custom and custom["text"][-1:].isalnum():
            custom["text"] += "."  # The penalty's sentence follows it on the sheet.
    for table in filter(changes.__contains__, NAMED_TABLES):
        same = [name for name, it in game.get(table, {}).items() if it in changes[table].values()]
        off = {item.name: {"enabled": False} for item in gone if item.in_game[0] == table}
        off = {name: it for name, it in off.items() if name not in same}
        changes[table] = off | ({} if same else changes[table])
    if count := changes.get("table", {}).pop("players", None):
        return writing(draft, at_count(draft, count, changes))
    if [*changes] == [BY_PLAYERS]:
        [(count, table)] = changes[BY_PLAYERS].items()
        return writing(draft, at_count(draft, int(count), table))
    return writing(draft, changes)


def question_of_kind(draft: Draft, recipe: Recipe) -> str:
    """What to ask, if the game has a rule of the recipe's kind already."""
    rows = [RuleRows(draft).row(item) for item in _rules_like(draft, recipe)]
    had = " ".join(f"{row.label}: {row.text}" for row in rows)
    return f"Your game already has a rule of this kind. {had} What shall we do?" if rows else ""


def obstacle_to(draft: Draft, recipe: Recipe) -> str:
    """Why this game cannot play a recipe, if it cannot."""
    if not draft.rules.bidding and (BY_PLAYERS in recipe.rules or "auction" in recipe.rules):
        return f"it applies only {AUCTION.words}"
    try:
        tried = applied(draft, adding(draft, recipe))
    except RulesetError:
        return ""  # Other numbers may do, or some other change.
    scopes = [it.facts["applies"] for it in new_warnings(draft, tried) if it.facts.get("applies")]
    return f"it applies only {scopes[0]}" if scopes and tried.games == draft.games else ""
