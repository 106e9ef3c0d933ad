"""What `explain` prints for a setting, a table, a recipe, or a player's own words."""

import shlex
from collections.abc import Iterator
from typing import Any

import typer

from ..config.lookup.recipes import Recipe, recipes
from ..config.schema import keys
from ..config.schema.outline import BY_PLAYERS, OUTLINE, SETTINGS, Entry
from ..config.schema.search import look_up, read
from ..config.writing import toml_key, toml_value
from ..editor.draft import Changes, Draft, Parent, leaves
from ..editor.searching.candidates import Offer, as_json, explaining, offer_for, situation_lines
from ..english import reference
from ..terms import DEFAULT_NAME
from ..words import capital, closest, fold, listed, printable, quoted
from .options import load_rules
from .output import wrapped

_A_NAME = 2  # More words than this state a rule, and do not only name it.


def draft_of(ruleset: str | None) -> Draft:
    rules, resolved = load_rules(ruleset, {})
    return Draft(Parent(resolved.layers, rules, ""), {})


def explanation_json(words: str, ruleset: str | None) -> dict[str, Any]:
    draft = draft_of(ruleset)
    named = [it for it in (keys.find(words) if "." in words else ()) if it.setting]
    offer = Offer([*map(explaining, named)]) if named else offer_for(draft, words)
    found = [as_json(draft, it) for it in offer.candidates]
    return {"said": words, "obstacle": offer.obstacle or None, "candidates": found}


def explanation(words: str, ruleset: str | None) -> Iterator[str]:
    if keys.standard(words.partition(".")[0]) == BY_PLAYERS:
        yield from _overview(BY_PLAYERS)
        return
    named = keys.find(words) if words else [OUTLINE]
    hits = [] if "." in words and named else look_up(words)
    hits = [hit for hit in hits if hit.recipe or hit.key not in (each.key for each in named)]
    for entry in named:
        yield from _setting(entry) if entry.setting else _table(entry)
    if len(named) > 1:
        yield wrapped(f"{quoted(words)} matches {listed(entry.key for entry in named)}.")
    sentence = read(words)
    is_a_name = len(words.split()) <= _A_NAME and not (sentence.numbers or sentence.denials)
    if not named and not (fold(words) in recipes() or (is_a_name and hits)):
        yield from _candidates(words, ruleset)
        return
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


def _candidates(words: str, ruleset: str | None) -> Iterator[str]:
    draft = draft_of(ruleset)
    offer = offer_for(draft, words)
    if not offer.candidates or (offer.is_unknown and len(words.split()) == 1):
        raise _not_found(words)
    lead = f"In {printable(draft.parent.rules.name)}, that may mean:"
    if offer.is_unknown:
        lead = "No rule that the computer plays fits that well; try other words."
    yield wrapped(offer.why_not or lead)
    is_own = draft.parent.layers[-1].path and not draft.parent.layers[-1].bundled
    file = shlex.quote(ruleset) if ruleset and is_own else "FILE"
    for number, candidate in enumerate(offer.candidates, start=1):
        yield "\n" + wrapped(f"{number}. {candidate.says}", hang="   ")
        notes = [candidate.left_out, *situation_lines(draft, candidate)]
        yield from (wrapped(note, "   ") for note in notes if note)
        if candidate.changes:
            yield f"   To take it: fortyfives edit {file} {' '.join(_flags(candidate.changes))}"
        elif candidate.key and number > 1:
            yield f"   More: fortyfives explain {candidate.key}"
    if (first := offer.candidates[0]).key and not first.changes:
        yield from ("", *_setting(SETTINGS[first.key]))
    if not is_own and any(it.changes for it in offer.candidates):
        game = shlex.quote(ruleset or DEFAULT_NAME)
        yield f"\nFILE is your rules file. To start one: fortyfives new ours.toml --extends {game}"


def _flags(changes: Changes) -> Iterator[str]:
    for path, value in leaves(changes):
        is_a_word = isinstance(value, str) and value.replace("-", "").isalpha()
        text = value if is_a_word else toml_value(value)
        key = ".".join(toml_key(part) if "." in part else part for part in path)
        yield f"--set {shlex.quote(f'{key}={text}')}"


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
