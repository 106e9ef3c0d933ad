"""What the editor offers for a player's own words, and which settings have a place in a game."""

from collections.abc import Iterator

from ..config.lookup.phrases import small_words, words_of
from ..config.lookup.recipes import free_name
from ..config.schema import keys
from ..config.schema.outline import ANY_NAME, SETTINGS, Entry
from ..config.schema.search import look_up, read
from ..config.schema.setting import Scope
from ..prompts import Option
from ..terms import LABELS
from ..words import listed, printable
from .draft import Draft, value_at
from .edits import (
    Edit,
    Item,
    implied_by,
    item_at,
    names_taken,
)
from .labels import label, noun
from .overview import RuleRows, form_of
from .prompts import MenuPrompt, RowGroup, RuleRow, command
from .recipes import obstacle_to
from .searching.candidates import LONGEST, Candidate, offer_for
from .searching.named_rules import custom_name

_MOST_BY_NAME = 4
_A_NAME = 3  # More words than this state a rule, and do not only name it.
_SHORTEST_START = 3


def as_custom(draft: Draft, said: str) -> Edit:
    name = free_name(custom_name(said), names_taken(draft, "customs"))
    return Edit({"customs": {name: {"text": said}}})


def out_of_scope(draft: Draft, key: str) -> str:
    """Why a setting does not apply to this game, if it does not."""
    entry, implied = SETTINGS[key], implied_by(key)
    assert entry.setting is not None
    if len(entry.path) == 1 or draft.has(entry.path):
        return ""
    if implied and not draft.rules.pool and all(draft.has(SETTINGS[k].path) for k in implied):
        return ""
    return f"it applies only {listed(scope.words for scope in entry.setting.scopes)}"


def can_apply(draft: Draft, part: Entry) -> bool:
    """Whether a house rule, custom or bid of this game could have this part."""

    def holds(scope: Scope) -> bool:
        cause = SETTINGS[scope.key]
        values = (value_at(game, cause.path) for game in draft.tables.values())
        return any(
            ((cause.lapsed if it is None else it) == scope.value) == scope.wanted for it in values
        )

    return all(map(holds, part.setting.scopes if part.setting else ()))


def found_prompt(draft: Draft, said: str) -> MenuPrompt:
    """The candidates as lines to tap, and whatever has these words in its name."""
    said = printable(said[:LONGEST]).strip()
    if not said:
        return MenuPrompt(id="found", text="", groups=[])
    rows, offer = RuleRows(draft), offer_for(draft, said)
    named = _by_name(draft, said, rows) if len(said.split()) <= _A_NAME else []
    is_one_word = len(said.split()) == 1
    # The last line offers a custom in any case, and one word states no change.
    wanted = [it for it in offer.candidates if not (named and (is_one_word or it.kind == "custom"))]
    offered = [row for it in wanted for row in _rows_of(it, draft, said, rows)]
    is_a_name = all(it.kind != "change" for it in offer.candidates[:1])
    found = [*named, *offered] if is_a_name else [*offered, *named]
    keep = Option(
        command("ask", form="custom", said=said),
        "None of these: keep your words as a custom" if found else "Keep your words as a custom",
        "Printed with the rules, but not enforced",
    )
    is_kept = any(it.kind == "custom" for it in wanted)
    return MenuPrompt(
        id="found",
        text=said,
        note=offer.why_not,
        groups=[RowGroup("", [*dict.fromkeys(found)])],
        options=() if is_kept else (keep,),
    )


def _rows_of(candidate: Candidate, draft: Draft, said: str, rows: RuleRows) -> Iterator[RuleRow]:
    if candidate.kind == "explanation":
        if ANY_NAME not in candidate.key and (why := out_of_scope(draft, candidate.key)):
            yield RuleRow(candidate.says, f"It has no place in this game: {why}.", "")
        yield from _rows_for(SETTINGS[candidate.key], draft, rows)
    else:
        form = command("ask", form="candidate", about=candidate.id, said=said)
        yield RuleRow(candidate.says, candidate.left_out, form if candidate.changes else "")


def _by_name(draft: Draft, said: str, rows: RuleRows) -> list[RuleRow]:
    found = _own_rules(said, rows)
    for entry in (*keys.find(said), *_beginning(said)):
        found += _rows_for(entry, draft, rows)
    sentence = read(said)
    for key, recipe in () if sentence.denials else look_up(said):
        # A recipe's usual numbers must not pass for the player's own.
        if recipe and not sentence.matches("#/once/twice") and not obstacle_to(draft, recipe):
            form = command("ask", form="recipe", about=key)
            found.append(RuleRow(recipe.heading(), "A ready-made rule", form))
        elif key in SETTINGS:
            found += _rows_for(SETTINGS[key], draft, rows)
    return [*dict.fromkeys(found)][:_MOST_BY_NAME]


def _own_rules(said: str, rows: RuleRows) -> list[RuleRow]:
    """A table's house rules, customs and bids have names that no list could foresee."""
    telling = set(words_of(said)) - small_words()
    return [
        row
        for topic in rows.topics()
        for row in topic.rows
        if row.name and telling and telling <= set(words_of(row.name))
    ]


def _beginning(said: str) -> list[Entry]:
    """Settings by the start of their labels, so that something is found during the typing."""
    starts = said.lower().split()
    if len(said.strip()) < _SHORTEST_START:
        return []
    return [
        entry
        for entry in SETTINGS.values()
        if ANY_NAME not in entry.path
        for words in [label(entry).lower().split()]
        if all(any(word.startswith(start) for word in words) for start in starts)
    ]


def _rows_for(entry: Entry, draft: Draft, rows: RuleRows) -> Iterator[RuleRow]:
    item = item_at(entry.path)
    if item is None or not entry.setting or (len(entry.path) == 1 and entry.key not in LABELS):
        return
    if item.name:
        if can_apply(draft, entry):
            form = form_of(Item(item.entry), add=entry.key)
            yield RuleRow(f"Build a {noun(item.entry)}", label(entry), form)
    elif not out_of_scope(draft, entry.key):
        yield rows.row(item)
