"""What an edit is, the one way to apply it, and the edits that set and put back settings."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ..config.pipeline import resolve_layers
from ..config.reading.source import KeyPath
from ..config.schema.outline import ANY_NAME, BY_PLAYERS, OUTLINE, SETTINGS, Entry
from ..config.schema.setting import REDEALT, STUCK, TARGET
from ..errors import RulesetError
from ..loading import compile_rules
from .draft import PLAYERS, TEAMS, Changes, Draft, nested, settings_in, value_at

Teams = int | str
ENABLED = ("enabled",)
NAMED_TABLES = ("house_rules", "customs")


class Edit(NamedTuple):
    """Settings to take out of a draft, each with all that is under it, and then those to write."""

    changes: Changes = MappingProxyType({})
    taken_back: Sequence[KeyPath] = ()

    def plus(self, more: Changes) -> "Edit":
        return self._replace(changes=nested(settings_in(self.changes) | settings_in(more)))


class Item(NamedTuple):
    """What a player thinks of as one rule: a setting, a house rule, a custom or a bid's terms."""

    entry: Entry
    name: str = ""
    players: int | None = None  # If it is only for this many.

    @property
    def in_game(self) -> KeyPath:
        return tuple(self.name if key == ANY_NAME else key for key in self.entry.path)

    @property
    def path(self) -> KeyPath:
        return only_with(self.players, self.in_game)


def only_with(players: int | None, path: KeyPath) -> KeyPath:
    return (BY_PLAYERS, str(players), *path) if players else path


def item_at(path: KeyPath) -> Item | None:
    if path[:1] == (BY_PLAYERS,):
        item = item_at(path[2:])
        return item._replace(players=int(path[1])) if item and path[1].isdecimal() else None
    entry = OUTLINE
    for key in path:
        if ANY_NAME in entry.children:
            return Item(entry.children[ANY_NAME], key)
        if key not in entry.children:
            return None
        if (entry := entry.children[key]).setting:
            return Item(entry)
    return None


def items_in(paths: Iterable[KeyPath]) -> list[Item]:
    return [*{item.path: item for item in map(item_at, paths) if item}.values()]


def applied(draft: Draft, edit: Edit) -> Draft:
    """The draft after an edit. Raises RulesetError if the game could not then be played.

    Its other settings stay as they are, unless the edit leaves them with nothing to apply to.
    """
    if edit == Edit():
        return draft
    new, own = settings_in(edit.changes), {}
    for path, value in draft.own.items():
        if not _is_within(path, edit.taken_back):
            own[path] = value
        else:  # In the old one's place, since house rules act in order.
            own |= {key: it for key, it in new.items() if _table_of(key) == _table_of(path)}
    own |= new
    after = Draft(draft.parent, own, draft.pinned)
    lapsed = [path for path in own if path not in new and draft.has(path) and not after.has(path)]
    kept = {path: value for path, value in own.items() if path not in lapsed}
    return Draft(draft.parent, kept, draft.pinned) if lapsed else after


def also_lost(before: Draft, after: Draft, edit: Edit) -> list[Item]:
    """The earlier changes that went with this one, though nobody asked."""
    asked = [*edit.taken_back, *(item.path for item in items_in(settings_in(edit.changes)))]
    gone = items_in(path for path in before.differing if path not in after.own)
    return [item for item in gone if not _is_within(item.path, asked)]


def _is_within(path: KeyPath, tables: Iterable[KeyPath]) -> bool:
    return any(path[: len(each)] == each for each in tables)


def _table_of(path: KeyPath) -> KeyPath:
    return path[:3] if path[0] == BY_PLAYERS else path[:1]


def writing(draft: Draft, changes: Changes) -> Edit:
    """Write these settings. A house rule or a custom replaces the draft's own of that name."""
    try:
        new, taken_back = settings_in(changes), []
    except RulesetError:
        return Edit(changes)  # Applying it says what is wrong.
    for item in items_in(new):
        if item.in_game[0] in NAMED_TABLES:
            taken_back.append(item.path)
            is_only_ours = value_at(draft.inherited, item.path) is None and not item.players
            if is_only_ours and any(_is_within(path, [item.path]) for path in draft.own):
                new.pop((*item.path, *ENABLED), None)  # There is nothing left to turn off.
        elif item.entry.setting and not item.players:
            # The table for the usual number of players would hide the change.
            taken_back.append(only_with(draft.rules.players, item.path))
    return Edit(nested(new), taken_back) if changes else Edit()


def overridden(draft: Draft, overrides: Changes) -> Draft:
    """The draft with settings from the command line, which are pinned, and blamed for any fault."""
    compile_rules(resolve_layers(draft.parent.layers, overrides))
    pinned = Draft(draft.parent, draft.own, draft.pinned.union(settings_in(overrides)))
    return applied(pinned, writing(pinned, overrides))


def value_now(draft: Draft, item: Item) -> Any:
    """A setting's value, or None. One that applies only with other numbers of players is found."""
    if len(item.path) == 1:
        return draft.own.get(item.path)
    games = [draft.table_for(item.players), *([] if item.players else draft.tables.values())]
    values = (value_at(game, item.in_game) for game in games)
    return next((value for value in values if value is not None), None)


def setting_to(draft: Draft, item: Item, value: object) -> Edit:
    """Set one setting, along with anything that it needs in order to apply."""
    now = value_now(draft, item)
    if value == now and isinstance(value, bool) == isinstance(now, bool):
        return Edit()
    changes = (implied_by(item.entry.key) if now is None else {}) | {item.entry.key: value}
    return writing(draft, {BY_PLAYERS: {str(item.players): changes}} if item.players else changes)


def implied_by(key: str) -> dict[str, object]:
    """What a setting takes for granted: to name a stuck dealer's bid is to stick the dealer."""
    setting = SETTINGS[key].setting
    implied = (STUCK, REDEALT, TARGET) if key == "match.target" else (STUCK, REDEALT)
    return {it.key: it.value for it in (setting.scopes if setting else ()) if it in implied}


def putting_back(item: Item) -> Edit:
    is_seating = item.path in (PLAYERS, TEAMS)
    return Edit({}, [PLAYERS, TEAMS] if is_seating else [item.path])


def at_count(draft: Draft, count: int, changes: Changes) -> Changes:
    """The changes, for when this many play and no other number."""
    return changes if draft.counts == [count] else {BY_PLAYERS: {str(count): changes}}


def seating(draft: Draft, teams: Mapping[int, Teams], usual: int | None = None) -> Edit:
    """Have just these numbers of players, each with its teams."""
    usual = usual or (draft.rules.players if draft.rules.players in teams else min(teams))
    if usual == draft.rules.players and teams == {n: usual_teams(draft, n) for n in draft.counts}:
        return Edit()
    others = {str(count): {"table.teams": it} for count, it in teams.items() if count != usual}
    changes = {"table.players": usual, "table.teams": teams[usual], BY_PLAYERS: others}
    gone = [only_with(count, ()) for count in draft.counts if count not in teams]
    return Edit(changes, [PLAYERS, TEAMS, *gone, *(only_with(count, TEAMS) for count in teams)])


def team_choices(draft: Draft, count: int) -> dict[str, Teams]:
    """How this many can sit, each under its label."""
    choices: dict[str, Teams] = {}
    for teams in range(2, count // 2 + 1):
        if count == 2 * teams:
            choices[f"In {teams} pairs"] = teams
        elif count % teams == 0:
            choices[f"In {teams} teams of {count // teams}"] = teams
    choices["Each alone"] = "none"
    if draft.rules.bidding and count > 2:
        choices["The bidder calls a card, and whoever holds it is their partner"] = "called"
    return choices


def usual_teams(draft: Draft, count: int) -> Teams:
    """The teams that the game has now, which may not be possible with this many."""
    return draft.games.get(count, draft.rules).model.table.teams


def likeliest_teams(draft: Draft, count: int) -> Teams:
    choices, usual = [*team_choices(draft, count).values()], usual_teams(draft, count)
    return usual if usual in choices else choices[0]
