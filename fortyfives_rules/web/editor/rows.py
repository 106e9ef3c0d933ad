"""A draft as lines to tap: its topics, its changes and its warnings."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from ...config.schema.outline import ANY_NAME, OUTLINE, SETTINGS, Entry
from ...editor import edits, head_counts, named_rules, snags
from ...editor.draft import PLAYERS, Draft, value_at
from ...editor.edits import TEAMS, Item
from ...editor.labels import answer, in_plain_words, label
from ...english.rulebook import sections, topics_of
from ...rules.ruleset import Rules
from ...terms import LABELS
from ...words import fold, listed, printable

NOUNS = {"house_rules": "house rule", "customs": "custom", "contracts": "special bid"}


class Row(NamedTuple):
    label: str
    text: str
    link: str  # The query that opens its form.
    is_changed: bool = False
    was: str = ""
    put_back: str = ""
    adds: bool = False
    name: str = ""


class Topic(NamedTuple):
    heading: str
    rows: list[Row]


def link(form: str, **where: object) -> str:
    return urlencode({"form": form} | {name: it for name, it in where.items() if it})


def link_to(item: Item, form: str = "") -> str:
    if not form and item.path in (PLAYERS, TEAMS):
        return link("seating")
    form = form or ("setting" if item.entry.setting else "named")
    return link(form, about=item.entry.key, name=item.name, players=item.players)


def noun(entry: Entry) -> str:
    return NOUNS.get(entry.path[-2], "rule")


def title(draft: Draft, item: Item) -> str:
    if item.entry.setting:
        return label(item.entry)
    if named_rules.is_a_bid(item):
        spelt = value_at(named_rules.game_of(draft, item), ("auction", "bids")) or ()
        return f"Bid of {next((b for b in spelt if fold(str(b)) == item.name), item.name)}"
    return f"{noun(item.entry).capitalize()} “{item.name}”"


class Rows:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._changed = edits.items_in([*draft.differing])
        self._sheets: dict[int, dict[str, str]] = {}

    def topics(self, players: int | None = None) -> list[Topic]:
        """For every number of players, or for just this one."""
        tables = [each for each in OUTLINE.children.values() if not each.setting]
        found = [Topic(label(table), [*self._under(table, players)]) for table in tables]
        if not players:
            found[0].rows.extend(self._for_each_count())
            labels = [self.row(Item(SETTINGS[key])) for key in LABELS]
            found.append(Topic("Name and description", labels))
        return [topic for topic in found if topic.rows]

    def changes(self) -> list[Row]:
        rows: dict[str, Row] = {}
        for item in self._changed:
            row = self.row(item)
            rows[row.link] = row._replace(was=self._was(item), put_back=link_to(item, "put-back"))
        return [*rows.values()]

    def warnings(self) -> list[Row]:
        rows = []
        for each in self._draft.resolved.diagnostics:
            # One about `extends` may give a path, and nothing here could mend it.
            if item := self._blamed(each.key or ""):
                form = link("stock") if snags.RUNS_OUT in each.problem else link_to(item)
                rows.append(Row(f"{in_plain_words(each.problem)}.", "", form))
        return rows

    def row(self, item: Item) -> Row:
        heading = title(self._draft, item)
        if item.path in (PLAYERS, TEAMS):
            paths = [each.in_game for each in self._changed]
            is_changed = PLAYERS in paths or TEAMS in paths
            seating = [_seating(self._draft, game) for game in self._draft.games.values()]
            text = ". ".join(seating)
            return Row("How many play, and who partners whom", text, link_to(item), is_changed)
        heading = f"With {item.players} players: {heading}" if item.players else heading
        is_changed = any(each.path == item.path for each in self._changed)
        return Row(heading, self._text(item), link_to(item), is_changed)

    def _under(self, table: Entry, players: int | None) -> Iterator[Row]:
        for entry in table.children.values():
            if entry.path[-1] == ANY_NAME:
                yield from self._named(Item(entry, "", players))
            elif not entry.setting:
                yield from self._under(entry, players)
            elif entry.path == TEAMS or (players and entry.path == PLAYERS):
                continue
            elif value_now(self._draft, item := Item(entry, "", players)) is not None:
                row = self.row(item)
                yield row._replace(label=label(entry)) if players else row

    def _named(self, new: Item) -> Iterator[Row]:
        if named_rules.is_a_bid(new) and not self._draft.rules.bidding:
            return
        for name in named_rules.names_beside(self._draft, new):
            item = new._replace(name=name)
            yield self.row(item)._replace(label=title(self._draft, item), name=name)
        yield Row(f"Add a {noun(new.entry)}", "", link_to(new), adds=True)

    def _for_each_count(self) -> Iterator[Row]:
        for count in self._draft.counts if len(self._draft.counts) > 1 else ():
            theirs = [title(self._draft, it) for it in self._changed if it.players == count]
            heading = f"Rules only for {count} players"
            yield Row(heading, listed(theirs) or "None", link("count", players=count), bool(theirs))

    def _text(self, item: Item) -> str:
        if item.entry.setting:
            value = value_now(self._draft, item)
            if value is None and len(item.path) > 1:
                return "It does not apply to this game"
            return self._answer(item, value)
        if said := self._sheet(item.players).get(".".join(item.in_game[-2:])):
            return printable(said)
        if named_rules.as_written(self._draft, item).get("enabled") is False:
            return "Not played"
        is_there = value_at(named_rules.game_of(self._draft, item), item.in_game) is not None
        return "The usual terms" if is_there else "It has no effect in this game"

    def _answer(self, item: Item, value: Any) -> str:
        if item.in_game == TEAMS and item.players:
            ways = head_counts.ways_to_sit(self._draft, item.players)
            return next((way for way, teams in ways.items() if teams == value), str(value))
        return answer(item.entry, value)

    def _was(self, item: Item) -> str:
        if item.path in (PLAYERS, TEAMS):
            return _seating(self._draft, self._draft.inherited)
        value = value_at(self._inherited, item.path) if item.entry.setting else None
        return "" if value is None else self._answer(item, value)

    @cached_property
    def _inherited(self) -> dict[str, Any]:
        return self._draft.inherited.settings

    def _sheet(self, players: int | None) -> dict[str, str]:
        game = self._draft.games.get(players or 0, self._draft.rules)
        if game.players not in self._sheets:
            topics = topics_of(sections(game)).values()
            self._sheets[game.players] = {topic.id: topic.text for topic in topics}
        return self._sheets[game.players]

    def _blamed(self, key: str) -> Item | None:
        """A name may have dots in it, so a key cannot just be split."""
        for item in sorted(self._changed, key=lambda item: bool(item.players)):
            if f"{key}.".startswith(".".join(item.in_game) + "."):
                return item
        other = edits.item_at(tuple(key.split(".")))
        return other if other and len(other.path) > 1 else None


def value_now(draft: Draft, item: Item) -> Any:
    """None if it does not apply. One that applies only with other numbers of players is found."""
    games = [named_rules.game_of(draft, item), *([] if item.players else draft.tables.values())]
    if len(item.path) == 1:
        return draft.own.get(item.path)
    values = (value_at(game, item.in_game) for game in games)
    return next((value for value in values if value is not None), None)


def _seating(draft: Draft, game: Rules) -> str:
    ways = head_counts.ways_to_sit(draft, game.players)
    way = next((it for it, teams in ways.items() if teams == game.model.table.teams), "")
    way = "with a called partner" if game.partner else way.lower()
    return f"{game.players} players, {way}"
