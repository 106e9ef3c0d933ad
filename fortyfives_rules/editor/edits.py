"""What an edit is, the one way to apply it, and the edit for each thing that a player can do."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..config.lookup.recipes import free_name, with_bid
from ..config.pipeline import resolve_layers
from ..config.reading.source import KeyPath
from ..config.schema.kinds import SAME_END, BidName
from ..config.schema.outline import ANY_NAME, BY_PLAYERS, OUTLINE, SETTINGS, Entry
from ..config.schema.setting import REDEALT, STUCK, TARGET
from ..config.schema.written_values import ANY, BadValueError
from ..errors import RulesetError, UnreadableError
from ..loading import compile_rules
from ..terms import NAMED_TABLES
from ..words import fold, printable, quoted
from .draft import (
    PLAYERS,
    TEAMS,
    Changes,
    Draft,
    leaves,
    nested,
    read_changes,
    settings_in,
    settings_of,
    under,
    value_at,
    with_names,
)

Teams = int | str
ENABLED = ("enabled",)
Parts = dict[KeyPath, Any]  # By their paths within the rule.
BIDS = ("auction", "bids")


class Edit(NamedTuple):
    """Settings to take out of a draft, each with all that is under it, and then those to write."""

    changes: Changes = {}
    taken_back: Sequence[KeyPath] = ()
    renamed: tuple[KeyPath, KeyPath] | None = None  # A rule's new path, and its old one.

    def plus(self, more: Changes) -> "Edit":
        return self._replace(changes=_together(self.changes, more))


def _together(*changes: Changes, without: Iterable[KeyPath] = ()) -> dict[str, Any]:
    """These changes as one nested table, with each name still spelt as it was given."""
    layers, left_out = [*map(read_changes, changes)], {*without}
    names = {path: name for layer in layers for path, name in layer.spellings.items()}
    settings = {path: it for layer in layers for path, it in settings_of(layer).items()}
    return nested({with_names(at, names): it for at, it in settings.items() if at not in left_out})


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
    layer = read_changes(edit.changes)
    new, own = settings_of(layer), {}
    # A rule that is only turned off, or added to, keeps the name that it has.
    fresh = {at: it for at, it in layer.spellings.items() if it != at[1] or edit.renamed}
    names = draft.names | fresh
    for path, value in draft.own.items():
        if not is_within(path, edit.taken_back):
            own[path] = value
        else:  # In the old one's place, since house rules act in order.
            own |= {key: it for key, it in new.items() if _table_of(key) == _table_of(path)}
    own |= new
    after = Draft(draft.parent, own, draft.pinned, names)
    loose = [path for path in own if path not in new and path not in draft.pinned]
    lapsed = [path for path in loose if draft.has(path) and not after.has(path)]
    kept = {path: value for path, value in own.items() if path not in lapsed}
    return Draft(draft.parent, kept, draft.pinned, names) if lapsed else after


def also_lost(before: Draft, after: Draft, edit: Edit) -> list[Item]:
    """The earlier changes that went with this one, though nobody asked."""
    asked = [*edit.taken_back, *(item.path for item in items_in(settings_in(edit.changes)))]
    gone = items_in(path for path in before.differing if path not in after.own)
    return [item for item in gone if not is_within(item.path, asked)]


def is_within(path: KeyPath, tables: Iterable[KeyPath]) -> bool:
    return any(path[: len(each)] == each for each in tables)


def _table_of(path: KeyPath) -> KeyPath:
    return path[:3] if path[0] == BY_PLAYERS else path[:1]


def writing(draft: Draft, changes: Changes) -> Edit:
    """Write these settings. A house rule or a custom replaces the draft's own of that name."""
    try:
        new, taken_back, needless = settings_in(changes), [], []
    except RulesetError:
        return Edit(changes)  # Applying it says what is wrong.
    for item in items_in(new):
        if item.in_game[0] in NAMED_TABLES:
            taken_back.append(item.path)
            is_only_ours = value_at(draft.inherited, item.path) is None and not item.players
            if is_only_ours and any(is_within(path, [item.path]) for path in draft.own):
                needless.append((*item.path, *ENABLED))  # There is nothing left to turn off.
        elif item.entry.setting and not item.players:
            # The table for the usual number of players would hide the change.
            taken_back.append(only_with(draft.rules.players, item.path))
    return Edit(_together(changes, without=needless), taken_back) if changes else Edit()


def overridden(draft: Draft, overrides: Changes) -> Draft:
    """The draft with settings from the command line, which are pinned, and blamed for any fault."""
    compile_rules(resolve_layers(draft.parent.layers, overrides))
    pinned = Draft(draft.parent, draft.own, draft.pinned.union(settings_in(overrides)), draft.names)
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
    """How this many can sit in this game, each under its label."""
    choices = seatings(count).items()
    return {label: teams for label, teams in choices if teams != "called" or draft.rules.bidding}


def seatings(count: int) -> dict[str, Teams]:
    choices: dict[str, Teams] = {}
    for teams in range(2, count // 2 + 1):
        if count == 2 * teams:
            choices[f"In {teams} pairs"] = teams
        elif count % teams == 0:
            choices[f"In {teams} teams of {count // teams}"] = teams
    choices["Each alone"] = "none"
    if count > 2:
        choices["The bidder calls a card, and whoever holds it is their partner"] = "called"
    return choices


def seating_label(count: int, teams: object) -> str:
    """How this many sit in such teams, in a form's words."""
    return next(
        (label for label, it in seatings(count).items() if it == teams), f"In {teams} teams"
    )


def usual_teams(draft: Draft, count: int) -> Teams:
    """The teams that the game has now, which may not be possible with this many."""
    return draft.games.get(count, draft.rules).model.table.teams


def likeliest_teams(draft: Draft, count: int) -> Teams:
    choices, usual = [*team_choices(draft, count).values()], usual_teams(draft, count)
    return usual if usual in choices else choices[0]


def is_a_bid(item: Item) -> bool:
    return item.entry.path[0] == BIDS[0]


def inherited_parts(draft: Draft, item: Item) -> Parts:
    """What the rule has before the draft says anything of it, for this many players."""
    parts = dict(leaves(value_at(draft.inherited, item.in_game) or {}))
    return _laid_over(parts, under(item.in_game, draft.own)) if item.players else parts


def is_own_named_bid(draft: Draft, item: Item) -> bool:
    """Whether it is a bid such as "slam" that the draft adds, and so is nothing without terms."""
    return is_a_bid(item) and not item.name.isdecimal() and not inherited_parts(draft, item)


def as_written(draft: Draft, item: Item) -> dict[str, Any]:
    """The whole rule, even if it is turned off or does not apply."""
    return nested(_laid_over(inherited_parts(draft, item), under(item.path, draft.own)))


def _laid_over(old: Parts, new: Parts) -> Parts:
    """A rule's parts, once a later file has given these. A condition of "any" takes one away."""
    replaced = [*new, *((*path[:-1], SAME_END[path[-1]]) for path in new if path[-1] in SAME_END)]

    def is_replaced(path: KeyPath) -> bool:
        return any(path[: len(each)] == each[: len(path)] for each in replaced)

    kept = {path: value for path, value in old.items() if not is_replaced(path)}
    return kept | {path: it for path, it in new.items() if (path[0], it) != ("when", ANY)}


def names_beside(draft: Draft, item: Item) -> list[str]:
    """The names of every rule of this kind that the game has, or has turned off."""
    table = item.entry.path[:-1]
    spelt = [*(value_at(draft.table_for(item.players), table) or ())]
    for each in {table, only_with(item.players, table)}:
        spelt += [path[0] for path in under(each, draft.own)]
    return [*dict.fromkeys(map(fold, spelt))]


def names_taken(draft: Draft, *tables: str) -> set[str]:
    """The names in these tables, even of rules that are turned off or are for other players."""
    layers = draft.resolved.layers
    return {name for layer in layers for table, name in layer.spellings if table in tables}


def rule_written(draft: Draft, item: Item, name: str, rule: dict[str, Any]) -> Edit:
    """Write a house rule or a custom. The item's own name is empty if it is new."""
    spelt, parts, old = printable(name).strip(), dict(leaves(rule)), inherited_parts(draft, item)
    name, taken = fold(spelt), names_taken(draft, item.in_game[0])
    if name != item.name and name in taken:
        raise UnreadableError(f"there is already one called {quoted(spelt)}; choose another name")
    if parts.get(ENABLED) == old.get(ENABLED, True):
        del parts[ENABLED]
    # A file can add to the rule that it inherits, but can take nothing away from it.
    if name and name == item.name and set(old) - {ENABLED} <= set(parts):
        new = item._replace(name=spelt)
        changes = {(*new.path, *path): it for path, it in parts.items() if old.get(path) != it}
    else:
        new = item._replace(name=free_name(spelt or "ours", taken))
        changes = {draft.spelt((*item.path, *ENABLED)): False} if old else {}
        changes |= {(*new.path, *path): value for path, value in parts.items()}
    is_renamed = item.name and not old and new.path != draft.spelt(item.path)
    renamed = (item._replace(name=fold(new.name)).path, item.path) if is_renamed else None
    return Edit(nested(changes), [item.path], renamed)


def bid_written(draft: Draft, item: Item, name: str, terms: dict[str, Any]) -> Edit:
    if not name.strip():
        raise UnreadableError("give the bid a name, or a number")
    try:
        bid = BidName().tidy(name)
    except BadValueError as mistake:
        raise UnreadableError(mistake.finding.but(key="a bid's name").problem()) from None
    assert isinstance(bid, int | str)
    item, game = item._replace(name=fold(str(bid))), draft.table_for(item.players)
    if (bids := value_at(game, BIDS)) is None:
        raise UnreadableError("this game has no bidding")
    old = inherited_parts(draft, item)
    changes = {(*item.path, term): it for term, it in terms.items() if old.get((term,)) != it}
    is_stuck_bid = fold(str(game["auction"].get("stuck_bid"))) == item.name
    if not is_stuck_bid and (more := with_bid(bid, terms, bids, game)) != bids:
        changes[only_with(item.players, BIDS)] = more
    return Edit(nested(changes), [item.path])


def taking_out(draft: Draft, item: Item) -> Edit:
    if not is_a_bid(item):
        off = {(*item.path, *ENABLED): False} if inherited_parts(draft, item) else {}
        return Edit(nested(off), [item.path])
    bids = value_at(draft.table_for(item.players), BIDS) or []
    rest = [bid for bid in bids if fold(str(bid)) != item.name]
    return Edit(nested({only_with(item.players, BIDS): rest} if rest != bids else {}), [item.path])
