"""The desk of `tournament run`, which asks for one table's result after another."""

import re
from collections.abc import Callable
from pathlib import Path

from ...errors import FortyFivesError
from ...tournament import changes, names, reports, stored
from ...tournament.event import Entrant, SeatedTable
from ...tournament.pages import printout
from ...tournament.results import DeskHistory, ResultChange, doubt, names_a_side, read_result
from ...tournament.standings import standings
from ...tournament.terms import Page, PartyFormat, TournamentError
from ...words import as_sentence, fold
from .. import asking, keyboard, output
from .showing import beside, save_printout, show_round, show_standings, tell

_HELP = """\
  120 45           the scores, in the order of the names
  120 125 NAME     the scores and the winner, if not the highest score
  NAME             only the winner
  off              this game was not played
  Enter            skip this table for now
  table 5 120 45   another table's result; "table 5" goes to that table
  fix 2 5 120 45   correct round 2, table 5
  undo             take back the last result typed here
  add NAME         a late arrival
  drop NAME        someone leaves
  rename NAME      mend a misspelt name
  cards            progressive: take each card's total wins instead
  card NAME 18     correct a card; "18 of 24" if they sat out a game
  seating          who is where; "seating 3" for round 3
  standings        who is ahead; "standings all" for everyone
  print            make the pages for the hall; "print standings" for one
  quit             stop; everything is already saved"""
_LEADERS = 14
_NUMBER = r"(\d{1,6})"
_CARD = rf"{_NUMBER}(?:\s*(?:of|/)\s*{_NUMBER})?"


class Desk:
    """The prompt and its commands. It holds no lock while it waits, so desks may share a file."""

    def __init__(self, path: Path, *, by_cards: bool = False) -> None:
        self._path = path
        self._event = stored.read_event(path)
        self._by_cards = self._event.goes_by_cards
        if by_cards:
            self._switch_to_cards("")
        self._table = 0  # Asking goes on from this table, or this entrant's card.
        self._shown: object = None
        self._query: ResultChange | None = None  # Not saved until it is said to be right.
        self._asked_of: SeatedTable | None = None
        self._history = DeskHistory(lambda: stored.changing(path))
        self._commands: dict[str, Callable[[str], None]] = {
            "table": self._go_to_table,
            "fix": self._fix,
            "undo": self._undo,
            "add": self._add,
            "drop": self._drop,
            "rename": self._rename,
            "cards": self._switch_to_cards,
            "card": self._fix_card,
            "seating": self._seating,
            "standings": self._standings,
            "print": self._print,
            "help": _help,
            "?": _help,
        }

    def run(self) -> None:
        tell([f"{self._event.title}. {reports.summary(self._event)}."])
        while True:
            self._event = stored.read_event(self._path)
            self._announce()
            prompt, take = self._question()
            line = keyboard.read_line(prompt)
            word, _, rest = line.partition(" ")
            is_a_name = self._is_a_name(line)
            if fold(line) in ("quit", "q", "exit") and not is_a_name:
                return
            try:
                if fold(word) in self._commands and not is_a_name:
                    self._obey(fold(word), rest.strip())
                else:
                    take(line)
            except FortyFivesError as error:
                tell([as_sentence(error)])

    def close(self) -> None:
        self._drop_query()
        output.say(f"Everything is saved in {self._path}.")
        command, file = f"{output.program()} tournament", output.as_typed(self._path)
        if self._event.is_over:
            csv = output.as_typed(self._path.with_suffix(".csv"))
            output.say(f"For a spreadsheet: {command} standings {file} --csv {csv}")
        else:
            output.say(f"To carry on: {command} run {file}{' --cards' if self._by_cards else ''}")

    def _obey(self, command: str, rest: str) -> None:
        was_queried = self._query is not None
        self._drop_query()
        # What "undo" then takes back is the queried result, and not the saved one before it.
        if not (was_queried and command == "undo"):
            self._commands[command](rest)

    def _is_a_name(self, line: str) -> bool:
        """Whether a line is a team such as Card Sharks or, at its own table, Cards."""
        if self._asked_of and names_a_side(self._asked_of, line):
            return True
        everyone = {names.match_key(entrant.name) for entrant in self._event.entrants}
        return " " in line and names.match_key(line) in everyone

    def _announce(self) -> None:
        """Show the seating, or else how the night stands, if that is not what was last shown."""
        event, current = self._event, self._event.current
        now: object = "over" if event.is_over else "cards"
        if current and not event.is_over and not self._by_cards:
            now = (current.number, [table.sides for table in current.tables], current.sitting_out)
        if now == self._shown:
            return
        self._shown, self._table = now, 0
        output.say()
        if event.is_over:
            show_standings(standings([event]), _LEADERS)
        elif self._by_cards:
            tell(['Type the wins on each card, like "18", or "18 of 24" if they sat out a game.'])
        elif current:
            show_round(event, current)
            tell(['Type the scores, like "120 45". Enter skips a table; "help" tells the rest.'])

    def _question(self) -> tuple[str, Callable[[str], None]]:
        """The next prompt, and what takes its answer."""
        event, current = self._event, self._event.current
        self._asked_of = None
        if query := self._query:
            prompt = f'The scores of table {query.seen.number}, or "yes" to save it as it is: '
            return prompt, lambda line: self._settle_query(query, line)
        if self._by_cards and (due := self._cards_due()):
            at, entrant = next((each for each in due if each[0] >= self._table), due[0])
            return f"Wins for {entrant.name}: ", lambda line: self._take_card(at, entrant, line)
        if event.is_over or current is None:
            prompt = 'All results are in. Type "print standings", "fix" or "quit": '
            return prompt, _help
        waiting = current.waiting
        table = next((each for each in waiting if each.number >= self._table), waiting[0])
        self._table, self._asked_of = table.number, table
        prompt = f"Round {current.number}, table {table.number}. {reports.versus(table)}: "
        if len(prompt) > output.width() - 5 * len(table.sides):
            tell([prompt])
            prompt = "Scores: "
        return prompt, lambda line: self._take_result(current.number, table, line)

    def _cards_due(self) -> list[tuple[int, Entrant]]:
        entrants = enumerate(self._event.entrants)
        return [(at, each) for at, each in entrants if not each.card and not each.has_left]

    def _take_result(self, number: int, table: SeatedTable, line: str) -> None:
        if line:
            self._offer(number, table, line)
        if not self._query:
            self._table = table.number + 1

    def _offer(self, number: int, seen: SeatedTable, line: str) -> None:
        change = ResultChange(number, seen, read_result(seen, [line]))
        problem = doubt(self._event, *change)
        self._query = change if problem else None
        if problem:
            tell([f"Not saved yet: {problem}."])
        else:
            _tell_saved(self._history.enter(change))

    def _settle_query(self, query: ResultChange, line: str) -> None:
        if fold(line) in ("", "no", "n"):
            self._drop_query()
        elif fold(line) in ("yes", "y"):
            self._query = None
            _tell_saved(self._history.enter(query))
        else:
            self._offer(query.round, query.seen, line)

    def _drop_query(self) -> None:
        if self._query:
            tell([f"Table {self._query.seen.number} is left as it was."])
        self._query = None

    def _go_to_table(self, rest: str) -> None:
        found, current = re.fullmatch(rf"{_NUMBER}\b:?\s*(.*)", rest), self._event.current
        if not found or not current:
            raise TournamentError('type it like "table 5 120 45", or use "fix" for a past round')
        table = current.table(int(found[1]))
        if found[2]:
            self._offer(current.number, table, found[2])
        elif table.result:
            tell([f"Table {table.number} is in: {reports.outcome(table)}."])
        else:
            self._table = table.number

    def _fix(self, rest: str) -> None:
        if not (found := re.fullmatch(rf"{_NUMBER}\s+{_NUMBER}\b\s*(.*)", rest)):
            raise TournamentError('give the round, the table and the scores, like "fix 2 5 120 45"')
        table = self._event.round(int(found[1])).table(int(found[2]))
        if not (line := found[3]):
            tell([f"{reports.versus(table)}: {reports.outcome(table)}."])
            line = keyboard.read_line("The right scores, or Enter to leave them: ")
        if line:
            self._offer(int(found[1]), table, line)

    def _undo(self, _: str) -> None:
        table, told = self._history.undo()
        self._table = table or 0
        if table:
            _tell_saved(told)
        else:
            tell(told)

    def _add(self, name: str) -> None:
        if not (name := name or keyboard.read_line("The name, or Enter for nobody: ")):
            return
        first = self._first_round_affected() or self._event.last_begun + 1
        plays_now = self._plays_now(name, first - 1)
        with stored.changing(self._path) as event:
            if plays_now:
                told = changes.add_to_round_in_play(event, name, first - 1)
            else:
                told = changes.add(event, name, first)
        tell(told)

    def _plays_now(self, name: str, number: int) -> bool:
        event = self._event
        if self._by_cards or event.format is PartyFormat.KNOCKOUT or not number:
            return False
        table = event.round(number).waiting and changes.new_table(event, name, number)
        if not table:
            return False
        return asking.confirm(f"Play {reports.versus(table)} now, at a new table {table.number}?")

    def _drop(self, typed: str) -> None:
        if not (typed := typed or keyboard.read_line("The name, or Enter for nobody: ")):
            return
        name, first = self._event.entrant(typed).name, self._first_round_affected()
        with stored.changing(self._path) as event:
            told = changes.drop(event, name, first)
        tell(told)

    def _rename(self, typed: str) -> None:
        if not (typed := typed or keyboard.read_line("The name as it is now: ")):
            return
        old = self._event.entrant(typed).name
        tell([f"It is now {old}."])
        if not (right := keyboard.read_line("The right name, or Enter to leave it: ")):
            return
        tell(self._history.rename(old, right))

    def _first_round_affected(self) -> int | None:
        event, current = self._event, self._event.current
        if self._by_cards:
            typed = asking.ask("From which game?", event.last_begun + 1, str)
            if not re.fullmatch(_NUMBER, typed):
                raise TournamentError("give the game's number, as on the cards")
            return int(typed)
        # With no result in yet, only the organiser can see whether the cards are already dealt.
        is_knockout = event.format is PartyFormat.KNOCKOUT
        if current and current.number > event.last_begun and not is_knockout:
            started = asking.confirm(f"Has round {current.number} started?", "no")
            return current.number + 1 if started else None
        return None

    def _switch_to_cards(self, _: str) -> None:
        if self._event.format is not PartyFormat.PROGRESSIVE:
            raise TournamentError("only a progressive night goes by cards")
        self._by_cards = not self._by_cards or self._event.goes_by_cards

    def _take_card(self, at: int, entrant: Entrant, line: str) -> None:
        if line:
            self._fix_card(f"{entrant.name} {line}", entrant.name)
        self._table = at + 1

    def _fix_card(self, rest: str, name: str | None = None) -> None:
        who = re.escape(name) if name else ".+?"
        if not (found := re.fullmatch(rf"({who})\s+{_CARD}", rest)):
            raise TournamentError(f'type the wins like "{"" if name else "card NAME "}18 of 24"')
        played = int(found[3]) if found[3] else None
        _tell_saved(self._history.hand_in(found[1], int(found[2]), played))
        self._by_cards = True

    def _seating(self, rest: str) -> None:
        event = stored.read_event(self._path)
        number = event.current.number if event.current else len(event.rounds)
        show_round(event, event.round(int(rest) if re.fullmatch(_NUMBER, rest) else number))

    def _standings(self, rest: str) -> None:
        show_standings(standings([stored.read_event(self._path)]), None if rest else _LEADERS)

    def _print(self, rest: str) -> None:
        pages = [names.choice(word, Page, "a page") for word in rest.split()]
        html = printout(stored.read_event(self._path), pages)
        tell([save_printout(beside(self._path, pages), html)])
        if not pages:
            tell(["That is every page, with one round's score sheets."])
            tell(['For fewer, name them, as in "print seating-by-name cards".'])


def _help(_: str) -> None:
    output.say(_HELP)


def _tell_saved(told: list[str]) -> None:
    for line in told:
        asking.tell(line, "  ")
