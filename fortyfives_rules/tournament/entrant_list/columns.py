"""Which columns of a list hold the names."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from . import cells
from .dialogue import Dialogue
from .headings import (
    NAMES,
    PEOPLE,
    Heading,
    Holds,
    Sheet,
    columns_called,
    heading_of,
    is_heading_row,
    words_of,
)

Person = tuple[int, ...]  # One column, or those of a first and a last name.
_Headings = dict[int, Heading]
_PERSON = Heading(Holds.PERSON)


class NameColumns(NamedTuple):
    """The columns of one list. A sheet may have several lists side by side."""

    people: list[Person]
    team: int | None = None

    @property
    def columns(self) -> list[int]:
        people = [column for person in self.people for column in person]
        return people if self.team is None else [self.team, *people]


def name_columns(
    sheet: Sheet, wanted: Sequence[str], dialogue: Dialogue, *, teams: bool, is_spreadsheet: bool
) -> list[NameColumns]:
    """The columns `wanted` with `--column`, or else those that the heading or the cells show."""
    headed = {at: heading_of(sheet.title(at)) for at in sheet.filled_columns}
    known = {at: each for at, each in headed.items() if each.holds in (*NAMES, Holds.TEAM_NUMBER)}
    if wanted:
        blocks = _chosen(sheet, wanted, known, teams)
    elif any(each.holds in NAMES for each in known.values()):
        known = _without_sender(sheet, _without_answers(sheet, known), dialogue)
        if not (teams and any(each.holds is Holds.TEAM for each in known.values())):
            known = _with_other_people(sheet, known, dialogue)
        blocks = _blocks(sheet, known)
        if teams and _is_each_row_a_team(sheet, blocks, dialogue):
            blocks = [NameColumns([block.people[0] for block in blocks])]
    else:
        blocks = _by_contents(sheet, teams, is_spreadsheet, dialogue)
    if not teams and any(block.people for block in blocks):
        blocks = [NameColumns(block.people) for block in blocks]
    _tell_columns(sheet, columns_of(blocks), dialogue)
    return blocks


def columns_of(blocks: Sequence[NameColumns]) -> list[int]:
    return sorted({column for block in blocks for column in block.columns})


def _tell_columns(sheet: Sheet, used: Sequence[int], dialogue: Dialogue) -> None:
    ignored = [at for at in sheet.filled_columns if at not in used]
    note = dialogue.notes.append
    if sheet.heading:
        note(f"The names are under {sheet.labels(used)}, on line {sheet.heading.line}.")
    elif ignored or len(used) > 1:
        note(f"There is no heading, and the names are from {sheet.labels(used)}.")
    if ignored:
        note(f"Ignored: {sheet.labels(ignored)}. To read other columns, give --column.")


def _with_other_people(sheet: Sheet, known: _Headings, dialogue: Dialogue) -> _Headings:
    """With any more columns that look like people's names, if the organiser says that they are."""
    known = dict(known)
    for at in sheet.filled_columns:
        if _may_hold_people(sheet, at):
            text = f"Does {sheet.label(at)} hold players too, beside {sheet.labels([*known])}?"
            choices = ["No: ignore it", "Yes, other players"]
            if at - 1 in known and not sheet.title(at):
                choices.append("It holds their last names")
            answer = dialogue.choose(text, choices, _remedy([*known, at]))
            if answer == 1:
                known[at] = Heading(Holds.PERSON, is_partner=True)
            elif answer == 2:
                known[at] = known[at - 1]._replace(holds=Holds.LAST_NAME)
    return known


def _is_each_row_a_team(sheet: Sheet, blocks: Sequence[NameColumns], dialogue: Dialogue) -> bool:
    """Whether lists of single names that stand side by side are partners."""
    if len(blocks) < 2 or any(each.team is not None or each.people[1:] for each in blocks):
        return False
    columns = columns_of(blocks)
    if all(b - a == 1 for a, b in pairwise(columns)):
        return True
    text = f"Is each row of {sheet.labels(columns)} one team?"
    remedy = f"If so, give {_flags(columns)}. If not, head each of these columns Team."
    return dialogue.choose(text, ["Yes, they are partners", "No, each name is a team"], remedy) == 0


def _flags(columns: Sequence[int]) -> str:
    return " ".join(f"--column {at + 1}" for at in sorted(columns))


def _remedy(columns: Sequence[int]) -> str:
    if len(columns) == 1:
        return f"If it is, give {_flags(columns)}."
    return (
        f"Give --column for each column of names to read, as in {_flags(columns)}; "
        "or head them Player 1 and Player 2, or First name and Last name."
    )


def _may_hold_people(sheet: Sheet, at: int) -> bool:
    if not (title := sheet.title(at)):
        return sheet.looks_like_names(at)
    return heading_of(title).holds is Holds.PERHAPS_PEOPLE and cells.holds_names(sheet.column(at))


def _without_answers(sheet: Sheet, known: _Headings) -> _Headings:
    """Without columns such as "Member?" and "Do you have a partner?", which hold yes or no."""
    named = {
        at: it for at, it in known.items() if it.holds not in PEOPLE or _has_letters(sheet, at)
    }
    return named if any(each.holds in NAMES for each in named.values()) else known


def _without_sender(sheet: Sheet, known: _Headings, dialogue: Dialogue) -> _Headings:
    """Without a "Name" column that is only whoever filled in the form."""
    bare = next((at for at in known if words_of(sheet.title(at)) == ["name"]), None)
    if bare is None:
        return known
    others = [
        at
        for at, each in known.items()
        if each.holds in (Holds.PERSON, Holds.FIRST_NAME)
        and not each.is_partner
        and sheet.title(at) != sheet.title(bare)
    ]
    is_microsoft_form = any(
        words_of(sheet.title(at)) == ["completion", "time"] for at in sheet.filled_columns
    )
    rivals = [
        at
        for at in others
        if known[at].number == 1
        or known[at] == _PERSON
        or (is_microsoft_form and words_of(sheet.title(at))[0] == "name")
    ]
    if not rivals:
        return known
    rest = {at: each for at, each in known.items() if at != bare}
    repeats = all(row.cell(bare) in ("", *map(row.cell, others)) for row in sheet.rows)
    if is_microsoft_form or repeats:
        return rest
    text = f"What is in {sheet.label(bare)}, beside {sheet.labels(others)}?"
    choices = ["The team's name", "Another player", "Something else: ignore it"]
    answer = dialogue.choose(text, choices, _remedy(others))
    return [rest | {bare: Heading(Holds.TEAM)}, known, rest][answer]


def _blocks(sheet: Sheet, known: _Headings) -> list[NameColumns]:
    """The lists that stand side by side. One begins wherever the first heading comes again."""
    groups: list[_Headings] = []
    first = known[min(known)]
    for at, heading in sorted(known.items()):
        is_team_again = heading.holds is first.holds is Holds.TEAM and heading.number
        if heading == first or is_team_again:
            groups.append({})
        groups[-1][at] = heading
    blocks = [_block(sheet, group) for group in groups]
    # "Team" may be a number, with "Team name" beside it.
    return [block for block in blocks if block.people or _has_letters(sheet, block.team)] or blocks


def _has_letters(sheet: Sheet, at: int | None) -> bool:
    column = [] if at is None else sheet.column(at)
    return not all(cells.is_detail(cells.split_details(cell)[0]) for cell in column)


def _block(sheet: Sheet, group: _Headings) -> NameColumns:
    """One list's columns, with each first name put with its last name."""
    teams = [at for at, each in group.items() if each.holds not in PEOPLE]
    team = max(teams, key=lambda at: _has_letters(sheet, at), default=None)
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
    return NameColumns(sorted(people), team)


def _chosen(
    sheet: Sheet, wanted: Sequence[str], known: _Headings, teams: bool
) -> list[NameColumns]:
    """The columns that `--column` gave."""
    columns = dict.fromkeys(at for each in wanted for at in columns_called(sheet, each))
    chosen = {at: known.get(at, Heading(Holds.PERSON, -1 - at)) for at in columns}
    if [each.holds for each in chosen.values()] == [Holds.TEAM]:
        # The players still show which rows are one team, and name a team that has no name.
        people = {at: each for at, each in known.items() if each.holds in PEOPLE and teams}
        return [_block(sheet, chosen | people)]
    if sum(each.holds not in PEOPLE for each in chosen.values()) > 1:
        return _blocks(sheet, chosen)
    block = _block(sheet, chosen)
    block.people.extend((at,) for at in columns if at not in block.columns)
    return [block]


def _by_contents(
    sheet: Sheet, teams: bool, is_spreadsheet: bool, dialogue: Dialogue
) -> list[NameColumns]:
    """The columns of names where no heading shows them."""
    filled = sheet.filled_columns
    if sheet.heading and is_heading_row(sheet.heading):
        filled = [at for at in filled if not heading_of(sheet.title(at)).is_known]
    if not filled:
        return []
    columns = [at for at in filled if sheet.looks_like_names(at)]
    columns = columns or [at for at in filled if cells.holds_names(sheet.column(at))] or filled
    each = [NameColumns([(at,) for at in columns])]
    if not sheet.heading and (len(columns) == 1 or _are_partners(sheet, columns, is_spreadsheet)):
        return each
    readings = {f"Only {sheet.label(at)}": [NameColumns([(at,)])] for at in columns}
    if len(columns) > 1:
        readings["Each row is a team of players" if teams else "Every one is a player"] = each
        readings[f"{sheet.labels(columns[:2])} are first and last names"] = [
            NameColumns([(columns[0], columns[1])])
        ]
    text = f"Which column has the names? It could be {sheet.labels(columns, 'or')}."
    return [*readings.values()][dialogue.choose(text, [*readings], _remedy(columns[:2]))]


def _are_partners(sheet: Sheet, columns: Sequence[int], is_spreadsheet: bool) -> bool:
    """Whether each column holds other people: a typed "Ann; Lee" does, but two cells may not."""
    found = [cell for at in columns for cell in sheet.column(at) if cell]
    if all(map(cells.is_full_name, found)):
        return True
    return not is_spreadsheet and len({" " in cell for cell in found}) == 1
