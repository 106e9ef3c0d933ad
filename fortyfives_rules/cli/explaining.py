"""What `explain` prints for a setting, a table, a recipe, or a player's own words."""

from collections.abc import Iterator

import typer

from ..config.lookup.recipes import Recipe
from ..config.lookup.search import look_up
from ..config.schema import keys
from ..config.schema.outline import BY_PLAYERS, OUTLINE, SETTINGS, Entry
from ..english import reference
from ..words import capital, closest, listed, quoted
from .output import wrapped


def explanation(words: str) -> Iterator[str]:
    if keys.standard(words.partition(".")[0]) == BY_PLAYERS:
        yield from _overview(BY_PLAYERS)
        return
    named = keys.find(words) if words else [OUTLINE]
    hits = [] if "." in words and named else look_up(words)
    hits = [hit for hit in hits if hit.recipe or hit.key not in (each.key for each in named)]
    if not named and not hits:
        raise _not_found(words)
    for entry in named:
        yield from _setting(entry) if entry.setting else _table(entry)
    if len(named) > 1:
        yield wrapped(f"{quoted(words)} matches {listed(entry.key for entry in named)}.")
    if not named:
        # One answer in full fits a screen.
        key, recipe = hits.pop(0)
        if recipe:
            yield from _recipe(recipe)
        else:
            yield from _overview(key) if key == BY_PLAYERS else _setting(SETTINGS[key])
    for key, recipe in hits:
        note = f" ({recipe.heading()})" if recipe else ""
        yield wrapped(f"See also: fortyfives explain {key}{note}", hang="  ")


def _not_found(words: str) -> typer.BadParameter:
    meant = keys.guess(OUTLINE, words.rpartition(".")[2]).meant if " " not in words else ()
    near = ".".join(meant) or closest(words, SETTINGS, cutoff=0.8)
    fix = 'try other words, or "fortyfives explain" to list them all'
    fix = f'did you mean "{near}"?' if near else fix
    return typer.BadParameter(f"{quoted(words)} is not a setting; {fix}")


def _table(table: Entry) -> Iterator[str]:
    for each in table.walk():
        if each.setting:
            yield each.key + "\n" + wrapped(each.setting.meaning, "    ")
    yield ""
    for name in reference.OVERVIEWS:
        if table.path[:1] in ((), (name,)):
            yield from _overview(name)
    yield "For values and an example: fortyfives explain KEY"
    if not table.path:
        yield "Your own words will do too: fortyfives explain bagged dealer"


def _overview(name: str) -> Iterator[str]:
    text, example = reference.OVERVIEWS[name]
    yield from (name, wrapped(text, "  "), _example(example))


def _setting(entry: Entry) -> Iterator[str]:
    assert entry.setting is not None
    yield entry.key
    yield wrapped(f"{entry.setting.meaning} {reference.scope_of(entry)}", "  ")
    one_of = ' A list means "one of".' if entry.path[-2:-1] == ("when",) else ""
    yield wrapped(f"Values: {capital(entry.setting.kind.values())}.{one_of}", "  ")
    yield wrapped(f"Default: {reference.default_of(entry)}", "  ")
    yield _example(reference.example_text(entry))


def _recipe(recipe: Recipe) -> Iterator[str]:
    yield recipe.heading()
    yield wrapped(reference.recipe_text(recipe).replace("`", ""), "  ")
    yield wrapped('"fortyfives new" can add this for you, when it asks "Anything else?".', "  ")
    yield _example(reference.recipe_file(recipe))


def _example(text: str) -> str:
    lines = [f"    {line}".rstrip() for line in text.splitlines()]
    return "\n".join(["  Example:", "", *lines, ""])
