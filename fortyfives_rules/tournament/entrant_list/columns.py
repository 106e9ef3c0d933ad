"""Which columns hold the names."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from . import cells
from .headings import (
    NAMES,
    PEOPLE,
    Heading,
    Holds,
    heading_of,
    is_heading_row,
    words_of,
)
from .sheet import Account, Question
from .table import Table, columns_called

Person = tuple[int, ...]  # One column, or those of a first and a last name.
_Headings = dict[int, Heading]
_PERSON = Heading(Holds.PERSON)


class Block(NamedTuple):
    """The columns of one list. A sheet may have several lists side by side."""

    people: list[Person]
    team: int | None = None

    @property
    def columns(self) -> list[int]:
        people = [column for person in self.people for column in person]
        return people if self.team is None else [self.team, *people]


def name_columns(
    table: Table, wanted: Sequence[str], teams: bool, is_csv: bool, account: Account
) -> list[Block]:
    headed = {at: heading_of(table.title(at)) for at in table.filled_columns}
    known = {at: each for at, each in headed.items() if each.holds in (*NAMES, Holds.TEAM_NUMBER)}
    if wanted:
        return _chosen(table, wanted, known, teams)
    if not any(each.holds in NAMES for each in known.values()):
        return _by_contents(table, teams, is_csv, account)
    known = _without_sender(table, _without_answers(table, known), account)
    has_team = any(each.holds is Holds.TEAM for each in known.values())
    for at, heading in headed.items():
        if _may_hold_people(table, at, heading) and not (teams and has_team):
            text = f"Does {table.label(at)} hold players too, beside {table.labels([*known])}?"
            choices = ["No: ignore it", "Yes, other players"]
            if at - 1 in known and not table.title(at):
                choices.append("It holds their last names")
            if answer := account.ask(Question(text, choices, _remedy([*known, at]))):
                beside = known.get(at - 1, _PERSON)._replace(holds=Holds.LAST_NAME)
                known[at] = beside if answer == 2 else Heading(Holds.PERSON, is_partner=True)
    blocks = _blocks(table, dict(sorted(known.items())))
    if teams and len(blocks) > 1 and all(it.team is None and not it.people[1:] for it in blocks):
        columns = [column for block in blocks for column in block.columns]
        text = f"Is each row of {table.labels(columns)} one team?"
        choices = ["Yes, they are partners", "No, each name is a team"]
        remedy = f"If so, give {_flags(columns)}. If not, head each of these columns Team."
        is_adjacent = all(b - a == 1 for a, b in pairwise(sorted(columns)))
        if is_adjacent or account.ask(Question(text, choices, remedy)) == 0:
            return [Block([block.people[0] for block in blocks])]
    return blocks


def _flags(columns: Sequence[int]) -> str:
    return " ".join(f"--column {at + 1}" for at in sorted(columns))


def _remedy(columns: Sequence[int]) -> str:
    if len(columns) == 1:
        return f"If it is, give {_flags(columns)}."
    return (
        f"Give --column for each column of names to read, as in {_flags(columns)}; "
        "or head them Player 1 and Player 2, or First name and Last name."
    )


def _may_hold_people(table: Table, at: int, heading: Heading) -> bool:
    if not table.title(at):
        return table.looks_like_names(at)
    return heading.holds is Holds.PERHAPS_PEOPLE and cells.holds_names(table.column(at))


def _without_answers(table: Table, known: _Headings) -> _Headings:
    """Without columns such as "Member?" and "Do you have a partner?", which hold yes or no."""
    named = {
        at: it for at, it in known.items() if it.holds not in PEOPLE or _has_letters(table, at)
    }
    return named if any(each.holds in NAMES for each in named.values()) else known


def _without_sender(table: Table, known: _Headings, account: Account) -> _Headings:
    """Without a "Name" column that is only whoever filled in the form."""
    bare = next((at for at in known if words_of(table.title(at)) == ["name"]), None)
    if bare is None:
        return known
    others = [
        at
        for at, each in known.items()
        if each.holds in (Holds.PERSON, Holds.FIRST_NAME)
        and not each.is_partner
        and table.title(at) != table.title(bare)
    ]
    is_microsoft_form = any(
        words_of(table.title(at)) == ["completion", "time"] for at in table.filled_columns
    )
    rivals = [
        at
        for at in others
        if known[at].number == 1
        or known[at] == _PERSON
        or (is_microsoft_form and words_of(table.title(at))[0] == "name")
    ]
    if not rivals:
        return known
    rest = {at: each for at, each in known.items() if at != bare}
    repeats = all(row.cell(bare) in ("", *map(row.cell, others)) for row in table.rows)
    if is_microsoft_form or repeats:
        return rest
    text = f"What is in {table.label(bare)}, beside {table.labels(others)}?"
    choices = ["The team's name", "Another player", "Something else: ignore it"]
    answer = account.ask(Question(text, choices, _remedy(others)))
    return [rest | {bare: Heading(Holds.TEAM)}, known, rest][answer]


def _blocks(table: Table, known: _Headings) -> list[Block]:
    """A new list begins wherever the first heading comes again."""
    groups: list[_Headings] = []
    first = next(iter(known.values()))
    for at, heading in known.items():
        is_team_again = heading.holds is first.holds is Holds.TEAM and heading.number
        if heading == first or is_team_again:
            groups.append({})
        groups[-1][at] = heading
    blocks = [_block(table, group) for group in groups]
    # "Team" may be a number, with "Team name" beside it.
    return [block for block in blocks if block.people or _has_letters(table, block.team)] or blocks


def _has_letters(table: Table, at: int | None) -> bool:
    column = [] if at is None else table.column(at)
    return not all(cells.is_detail(cells.split_details(cell)[0]) for cell in column)


def _block(table: Table, group: _Headings) -> Block:
    teams = [at for at, each in group.items() if each.holds not in PEOPLE]
    team = max(teams, key=lambda at: _has_letters(table, at), default=None)
    people: list[Person] = []
    for whose in dict.fromkeys((each.number, each.is_partner) for each in group.values()):
        whole, first, last = (
            [at for at, each in group.items() if each == Heading(holds, *whose)] for holds in PEOPLE
        )
        if first and last:
            people += [*zip(first, last, strict=False)]
            people += [(at,) for at in first[len(last) :] + last[len(first) :]]
        elif len(whole) == len(last):  # "Name" and "Surname"
            people += zip(whole, last, strict=True)
        else:
            people += [(at,) for at in whole or first or last]
    return Block(sorted(people), team)


def _chosen(table: Table, wanted: Sequence[str], known: _Headings, teams: bool) -> list[Block]:
    """The columns that `--column` gave."""
    columns = dict.fromkeys(at for each in wanted for at in columns_called(table, each))
    chosen = {at: known.get(at, Heading(Holds.PERSON, -1 - at)) for at in columns}
    if [each.holds for each in chosen.values()] == [Holds.TEAM]:
        # The players still show which rows are one team, and name a team that has no name.
        people = {at: each for at, each in known.items() if each.holds in PEOPLE and teams}
        return [_block(table, chosen | people)]
    if sum(each.holds not in PEOPLE for each in chosen.values()) > 1:
        return _blocks(table, dict(sorted(chosen.items())))
    block = _block(table, chosen)
    block.people.extend((at,) for at in columns if at not in block.columns)
    return [block]


def _by_contents(table: Table, teams: bool, is_csv: bool, account: Account) -> list[Block]:
    """The columns of names where no heading shows them."""
    filled = table.filled_columns
    if table.heading and is_heading_row(table.heading):
        unknown = (Holds.UNKNOWN, Holds.PERHAPS_PEOPLE)
        filled = [at for at in filled if heading_of(table.title(at)).holds in unknown]
    if not filled:
        return []
    columns = [at for at in filled if table.looks_like_names(at)]
    columns = columns or [at for at in filled if cells.holds_names(table.column(at))] or filled
    each = [Block([(at,) for at in columns])]
    if not table.heading and (len(columns) == 1 or _are_partners(table, columns, is_csv)):
        return each
    readings = {f"Only {table.label(at)}": [Block([(at,)])] for at in columns}
    if len(columns) > 1:
        readings["Each row is a team of players" if teams else "Every one is a player"] = each
        readings[f"{table.labels(columns[:2])} are first and last names"] = [
            Block([(columns[0], columns[1])])
        ]
    text = f"Which column has the names? It could be {table.labels(columns, 'or')}."
    return [*readings.values()][account.ask(Question(text, [*readings], _remedy(columns[:2])))]


def _are_partners(table: Table, columns: Sequence[int], is_csv: bool) -> bool:
    """A spreadsheet's "Ann" and "Lee" may be one person. A typed "Ann; Lee" are two."""
    found = [cell for at in columns for cell in table.column(at) if cell]
    if all(map(cells.is_full_name, found)):
        return True
    return not is_csv and len({" " in cell for cell in found}) == 1
