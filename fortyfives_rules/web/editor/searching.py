"""What a player's words may mean, as lines to tap."""

from collections.abc import Iterator

from ...config.lookup.phrases import SMALL, words_of
from ...config.lookup.search import look_up
from ...config.schema import keys
from ...config.schema.outline import ANY_NAME, BY_PLAYERS, SETTINGS, Entry
from ...editor import wishes
from ...editor.draft import PLAYERS, Draft
from ...editor.edits import Item, item_at
from ...editor.labels import label
from ...terms import LABELS
from .rows import Row, Rows, link, link_to, noun

LONGEST = 300
_MOST = 7
_SHORTEST_START = 3


def found(draft: Draft, said: str) -> list[Row]:
    rows, results = Rows(draft), []
    for meaning in wishes.meanings(draft, said):
        if meaning.obstacle:
            results.append(Row(meaning.label, f"Not in this game: {meaning.obstacle}.", ""))
        elif meaning.recipe:
            form = "recipe-out" if meaning.removal else "recipe"
            text = "" if meaning.removal else "A ready-made rule"
            results.append(Row(meaning.label, text, link(form, about=meaning.key, said=said)))
        else:
            results += _rows_for(_entry(meaning.key), draft, rows)
    results += _own_rules(said, rows)
    listed = {row.label for row in results}
    for key, recipe in look_up(said):
        if recipe and key == said.strip().lower() and recipe.heading() not in listed:
            results.append(Row(recipe.heading(), "A ready-made rule", link("recipe", about=key)))
        elif not recipe and ANY_NAME in key:
            results += _rows_for(SETTINGS[key], draft, rows)
    for entry in (*keys.find(said), *_beginning(said)):
        results += _rows_for(entry, draft, rows)
    unique = {row.link.partition("&said")[0] or row.label: row for row in reversed(results)}
    return [row for row in dict.fromkeys(results) if row in unique.values()][:_MOST]


def _entry(key: str) -> Entry:
    return SETTINGS[".".join(PLAYERS) if key == BY_PLAYERS else key]


def _own_rules(said: str, rows: Rows) -> list[Row]:
    """A table's house rules, customs and bids have names that no list could foresee."""
    telling = set(words_of(said)) - SMALL
    return [
        row
        for topic in rows.topics()
        for row in topic.rows
        if row.name and telling and telling <= set(words_of(row.name))
    ]


def _beginning(said: str) -> list[Entry]:
    """So that something is found while a word is still being typed."""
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


def _rows_for(entry: Entry, draft: Draft, rows: Rows) -> Iterator[Row]:
    item = item_at(entry.path)
    if item is None or not entry.setting or (len(entry.path) == 1 and entry.key not in LABELS):
        return
    if item.name:
        if wishes.can_apply(draft, entry):
            form = f"{link_to(Item(item.entry))}&add={entry.key}"
            yield Row(f"Build a {noun(item.entry)}", label(entry), form)
    elif not wishes.out_of_scope(draft, entry.key):
        yield rows.row(item)
