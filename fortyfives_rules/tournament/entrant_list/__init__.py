"""The entrants of a tournament, from a typed list, a CSV file or a workbook.

`files` reads the rows, `headings` finds the heading, `columns` and `rows` pick the cells that hold
names, and this module makes entrants of those. Every filled cell becomes a name, or the notes say
that it was a heading or was left out.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ...errors import RecordError
from ...records.stored import refusing, within
from ...words import listed, quoted
from .. import names
from . import cells
from .cells import ListRow
from .columns import NameColumns, Person, columns_of, name_columns
from .dialogue import Ambiguity, Ask, Dialogue, on_lines, refuse
from .files import read_rows
from .headings import divide_at_heading
from .rows import entrant_rows, typed_list

__all__ = ["Ambiguity", "EntrantList", "read_entrants", "refuse"]
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
_UNNAMED = {"guest", "partner", "friend", "wife", "husband", "1"}


class EntrantList(NamedTuple):
    names: list[str]
    notes: list[str]


def read_entrants(
    path: Path, *, team_size: int = 1, columns: Sequence[str] = (), ask: Ask = refuse
) -> EntrantList:
    """Read a list of entrants of `team_size` people each. `ask` chooses between two readings."""
    dialogue = Dialogue(ask)
    with refusing(str(path)), within(str(path)):
        rows, is_spreadsheet = read_rows(path, bool(columns), dialogue)
        if not any(any(row.cells[1:]) for row in rows):
            rows = typed_list(rows, dialogue)
        sheet = divide_at_heading(rows, columns, dialogue)
        blocks = name_columns(
            sheet, columns, dialogue, teams=team_size > 1, is_spreadsheet=is_spreadsheet
        )
        rows = entrant_rows(sheet, columns_of(blocks), dialogue)
        if not (found := _entrant_names(rows, blocks, team_size, dialogue)):
            raise RecordError("it has no names; put one entrant on each line")
    return EntrantList(found, dialogue.told())


class _Entry(NamedTuple):
    """One entrant as listed: a team's name, its people, or both."""

    line: int
    team: str
    people: list[str]

    @property
    def name(self) -> str:
        """A team that has only a number goes by its players."""
        is_named = self.team and not (self.team.lstrip("#").isdecimal() and self.people)
        return self.team if is_named else names.together(self.people)


def _entrant_names(
    rows: Sequence[ListRow], blocks: Sequence[NameColumns], team_size: int, dialogue: Dialogue
) -> list[str]:
    entries, uneven = [], []
    for block in blocks:
        found = [entry for row in rows if (entry := _entry(row, block, dialogue)).name]
        if team_size == 1:
            entries += _players(found, dialogue)
            continue
        if len(block.people) == 1 and (teams := _gathered(found, team_size)):
            dialogue.notes.append("The rows of one team are taken together.")
            found = teams
        entries += found
        uneven += _uneven(found, block, team_size)
    for entry in entries:
        with within(f"line {entry.line}"):
            names.checked(entry.name)
    if twice := _named_twice(entries, team_size > 1):
        what = "teams or people" if team_size > 1 else "people"
        advice = f"If they are different {what}, {names.TELL_APART}; if not, take one out."
        told = [f"the same name is there twice: {'; '.join(twice[:10])}.", advice, *uneven]
        raise RecordError(" ".join(told))
    dialogue.notes += uneven
    return [entry.name for entry in entries]


def _entry(row: ListRow, block: NameColumns, dialogue: Dialogue) -> _Entry:
    team = "" if block.team is None else _name(row, (block.team,), dialogue)
    people = [name for person in block.people if (name := _name(row, person, dialogue))]
    return _Entry(row.line, team, people)


def _name(row: ListRow, person: Person, dialogue: Dialogue) -> str:
    if row.uncalculated.intersection(person):
        raise RecordError(
            f"line {row.line} has a formula whose result was not saved; "
            "open the workbook in a spreadsheet and save it again"
        )
    text = " ".join(row.under(person))
    if error := _SPREADSHEET_ERROR.search(text):
        raise RecordError(f"line {row.line} has {error[0]} for a name; mend its formula")
    if "\n" in text:
        lines = text.split("\n")
        question = f"Is {quoted(text)} one name? It begins on line {row.line}, and has line breaks."
        remedy = 'Take out any stray quote ("), and put each name on one line of its own cell.'
        are_several = dialogue.choose(question, ["One name", "Several players"], remedy)
        text = names.together(lines) if are_several else " ".join(lines)
    if cells.is_total(text):
        dialogue.leave_out("as a total", row, text)
        return ""
    if cells.is_nobody(text):
        dialogue.leave_out("as standing for nobody", row, text)
        return ""
    name, details = cells.split_details(text)
    if details:
        dialogue.leave_out("of the names", row, details)
    return name.rstrip(",;")


def _players(entries: Sequence[_Entry], dialogue: Dialogue) -> list[_Entry]:
    """An entry for each person, where people enter singly."""
    written = [(each.line, cell) for each in entries for cell in each.people or [each.team]]
    has_couples = any(len(cells.people_in(cell)) > 1 for _, cell in written)
    players, shared, with_comma = [], [], []
    for line, cell in written:
        people = _people(cell, line, has_couples, dialogue)
        players += [_Entry(line, "", [person]) for person in people]
        if len(people) > 1:
            shared.append((line, cell))
        elif "," in cell:
            with_comma.append((line, cell))
    if shared:
        dialogue.notes.append(f"Read as more than one player: {on_lines(shared)}.")
    if with_comma:
        dialogue.notes.append(f"Read as one player, comma and all: {on_lines(with_comma)}.")
    return players


def _people(cell: str, line: int, among_couples: bool, dialogue: Dialogue) -> list[str]:
    """The people in one cell. The organiser is asked if it could be one or several."""
    people = cells.people_in(cell)
    if len(people) > 1:
        if all(cells.is_person(each) and each.casefold() not in _UNNAMED for each in people):
            return people
    elif among_couples and ", " in cell:
        people = cell.split(", ")
    else:  # "Ann Ash - Glace Bay" looks just like a couple.
        people = re.split(" [-–—] ", cell)
        if len(people) == 1 or not all(map(cells.is_full_name, people)):
            return [cell]
    text = f"Is {quoted(cell)} (line {line}) one player?"
    choices = ["One player", f"They are {listed(map(quoted, people))}"]
    remedy = "Put each player on a line of their own, with any other words in brackets."
    return people if dialogue.choose(text, choices, remedy) else [cell]


def _uneven(entries: Sequence[_Entry], block: NameColumns, size: int) -> list[str]:
    """A sentence for each way in which some teams have the wrong number of players."""
    counts = [len(_members(each)) for each in entries]
    # A single column may as well hold captains, or the names of teams.
    lists_players = len(block.people) > 1 or 2 * counts.count(size) > len(counts)
    faults: dict[str, list[tuple[int, str]]] = {}
    for entry, count in zip(entries, counts, strict=True):
        lacks_team = block.team is not None and not entry.team
        if count not in (0, size) and (lists_players or lacks_team):
            fault = "No partner is" if count == 1 else f"Teams are of {size}, but {count} are"
            faults.setdefault(fault, []).append((entry.line, entry.name))
    return [f"{fault} given for {on_lines(each)}." for fault, each in faults.items()]


def _gathered(entries: Sequence[_Entry], size: int) -> list[_Entry]:
    """The teams of a list with a row for each player, if it is one."""
    are_single = len(entries) > size and all(len(_members(each)) == 1 for each in entries)
    # The team may be named only beside its first player.
    if are_single and all(bool(it.team) == (at % size == 0) for at, it in enumerate(entries)):
        entries = [it._replace(team=entries[at - at % size].team) for at, it in enumerate(entries)]
    rows = Counter(names.match_key(each.team) for each in entries if each.team)
    if 2 * sum(count > 1 for count in rows.values()) < max(1, len(rows)):
        return []
    teams: dict[str | int, _Entry] = {}
    for at, entry in enumerate(entries):
        key = names.match_key(entry.team) if entry.team else at
        teams.setdefault(key, entry._replace(people=[])).people.extend(entry.people)
    return [*teams.values()]


def _members(entry: _Entry) -> list[str]:
    return [person for cell in entry.people for person in cells.people_in(cell)]


def _named_twice(entries: Sequence[_Entry], are_teams: bool) -> list[str]:
    if (twice := _repeated((each.line, each.name) for each in entries)) or not are_teams:
        return twice
    couples = [(it.line, names.together(it.people)) for it in entries if len(_members(it)) > 1]
    # Two teams may each have a Mary, but hardly the same Mary Roy.
    people = [(each.line, person) for each in entries for person in _members(each)]
    return _repeated(couples) or _repeated(each for each in people if cells.is_full_name(each[1]))


def _repeated(found: Iterable[tuple[int, str]]) -> list[str]:
    by_key: dict[str, list[tuple[int, str]]] = {}
    for line, name in found:
        by_key.setdefault(names.match_key(name), []).append((line, name))
    told = []
    for same in by_key.values():
        if len(same) > 1:
            lines = sorted({line for line, _ in same})
            where = f"on lines {listed(lines[:5])}" if lines[1:] else f"twice on line {lines[0]}"
            told.append(f"{quoted(same[0][1])} is {where}")
    return told
