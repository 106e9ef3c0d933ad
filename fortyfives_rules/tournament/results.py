"""Taking results: reading one as it is typed, querying it, recording it, and taking it back."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from ..config.schema.written_values import whole_number
from ..errors import RecordError
from ..rules.ruleset import Rules
from ..words import counted, fold, quoted
from . import changes, names
from .event import CALLED_OFF, Entrant, Event, PunchCard, SeatedTable, TableResult
from .final_scores import FinalScores
from .reports import outcome, versus
from .schedules import seat_from
from .terms import PartyFormat, RankBy, TournamentError

_BETWEEN_SCORES = re.compile(r"(?i)(-?[0-9]+)(?:[-–/]| [-–/] | to )(?=-?[0-9])")


def read_result(
    table: SeatedTable, words: Sequence[str], winner: str | None = None
) -> TableResult | None:
    """Scores, then perhaps the winner's name; or `off`; or `clear`, which gives None."""
    line = names.tidy(" ".join(words))
    if winner is None and fold(line) in ("off", "clear"):
        return CALLED_OFF if fold(line) == "off" else None
    if winner is None and names_a_side(table, line):
        return table.outcome([], line)
    scores, rest = _scores_and_rest(line, len(table.sides))
    if not rest:
        return table.outcome(scores, winner)
    # Too few numbers to be the scores may begin a name, as in "5 of Hearts".
    is_all_name = winner is None and len(scores) < len(table.sides)
    try:
        named = table.side_of(line if is_all_name else rest)
    except TournamentError:
        if is_all_name and names_a_side(table, rest):
            raise TournamentError(table.scores_needed) from None
        raise TournamentError(
            f"{quoted(rest)} is not a score or a winner here; {table.scores_needed}"
        ) from None
    if winner is not None and table.side_of(winner) != named:
        raise TournamentError(f"{quoted(rest)} and {quoted(winner)} cannot both have won")
    return table.outcome([], line) if is_all_name else table.outcome(scores, rest)


def names_a_side(table: SeatedTable, line: str) -> bool:
    """Whether the line is, in full, the name of someone at this table."""
    if not any(map(str.isalpha, line)):  # "20/20" may be a team, but "20 20" is two scores.
        return line in table.names
    return names.match_key(line) in map(names.match_key, table.names)


def _scores_and_rest(line: str, most: int) -> tuple[list[int], str]:
    words = _with_scores_apart(line).split()
    scores: list[int] = []
    while words and len(scores) < most:
        parts = [whole_number(part) for part in words[0].split(",") if part]
        if None in parts:
            break
        scores += [part for part in parts if part is not None]
        del words[0]
    return scores, " ".join(words)


def _with_scores_apart(line: str) -> str:
    """120-45, 120/45 and 120 to 45 are two scores. Only in 120 -45 is the dash a minus."""
    parted, at = "", 0
    while found := _BETWEEN_SCORES.match(line, at):  # From the start, to leave a name alone.
        parted, at = f"{parted}{found[1]} ", found.end()
    return parted + line[at:]


def doubt(event: Event, number: int, table: SeatedTable, result: TableResult | None) -> str | None:
    """Why a result is more likely a slip than true, if it is. Raises if it cannot be taken."""
    _check_result(event, number, result)
    if result is None or result in (CALLED_OFF, table.result):
        return None
    scores, winner = result
    if not scores:
        if event.ranking.by is not RankBy.POINTS:
            return None
        return f"the places go by points, so {table.scores_needed}"
    rules, finals = event.rules, FinalScores(event.rules)
    leaders = [side for side, score in enumerate(scores) if score == max(scores)]
    if any(finals.can_end(scores, side) for side in (leaders if winner is None else [winner])):
        return None
    shown = " to ".join(map(str, scores))
    if any(score % finals.step for score in scores):
        return f"a game of {rules.name} cannot end {shown}: scores go in steps of {finals.step}"
    if winner is not None and winner not in leaders:
        who = names.together(table.sides[winner])
        return f"{who} cannot have won with {scores[winner]}; {table.scores_needed}"
    return f"a game of {rules.name} cannot end {shown}: {_how_it_ends(rules)}"


def _how_it_ends(rules: Rules) -> str:
    ending = rules.ending
    if rules.pool:
        return "the counters won and lost add up to 0, and one side leads"
    if ending.target is None:
        return f"the game lasts {counted(ending.hands or 0, 'hand')}"
    return f"the game is to {ending.target}"


def _check_result(event: Event, number: int, result: TableResult | None) -> None:
    """Refuse a result that the format has no way to go on from."""
    if result is None and event.needs_winners and event.last_begun > number:
        raise TournamentError("a later round has begun, so give the right result in its place")
    if result == CALLED_OFF and event.format is PartyFormat.KNOCKOUT:
        raise TournamentError("a knockout game needs a winner; drop whoever cannot play")
    if result and result.scores and result.winner is None and event.needs_winners:
        raise TournamentError(
            "the scores are level, and someone must move on; put the winner's name after them"
        )


def record(event: Event, number: int, table: SeatedTable, result: TableResult | None) -> list[str]:
    """Give a table of this round its result, and tell what follows from that."""
    _check_result(event, number, result)
    followed = event.needs_winners and event.last_begun > number
    was, old_winners, old_rounds = outcome(table), table.winners, _seating(event)
    previous, table.result = table.result, result
    moves_people = table.winners != old_winners or CALLED_OFF in (result, previous)
    if event.format is PartyFormat.KNOCKOUT or (
        event.needs_winners and moves_people and not followed
    ):
        seat_from(event, number + 1)
    told = [] if previous in (None, result) else [f"This replaces: {was}."]
    if followed and table.winners != old_winners:
        told.append("The games played since then stand as they were played.")
    for at, (old, new) in enumerate(zip(old_rounds, _seating(event), strict=False), start=1):
        if old != new:
            told.append(f"The seating of round {at} has changed.")
    if len(event.rounds) > len(old_rounds):
        told.append(f"Round {len(event.rounds)} is seated.")
    return told


def _seating(event: Event) -> list[object]:
    return [[table.sides for table in each.tables] for each in event.rounds]


def hand_in(event: Event, entrant: Entrant, wins: int, played: int | None = None) -> list[str]:
    """Enter the totals of a punch card."""
    if event.format is not PartyFormat.PROGRESSIVE:
        raise TournamentError("only a progressive night goes by cards; give each table's result")
    most = event.rounds_present(entrant)
    played = most if played is None else played
    if not 0 <= played <= most:
        raise TournamentError(f"{entrant.name} can have played 0 to {counted(most, 'game')}")
    if not 0 <= wins <= played:
        raise TournamentError(f"a card of {counted(played, 'game')} has 0 to {played} wins")
    entrant.card = PunchCard(wins, played)
    told = [f"{entrant.name}: {counted(wins, 'win')} in {counted(played, 'game')}."]
    cards = [each.card for each in event.entrants if each.card]
    if event.is_over and len(cards) == sum(bool(each.joins) for each in event.entrants):
        punched, seats = sum(card.wins for card in cards), sum(card.played for card in cards)
        if punched * event.rules.sides != seats:
            told.append(
                f"The cards show {counted(punched, 'win')} in all, from "
                f"{seats / event.rules.sides:g} games. Check them, and who sat out."
            )
    return told


class ResultChange(NamedTuple):
    """A result for a table, with that table as the organiser was shown it."""

    round: int
    seen: SeatedTable
    result: TableResult | None


class _CardChange(NamedTuple):
    name: str
    before: PunchCard | None


class DeskHistory:
    """The results and cards that one desk enters, kept so that it can take them back.

    Other desks may share the tournament. `changing` gives it as it stands now, and then saves it.
    """

    def __init__(self, changing: Callable[[], AbstractContextManager[Event]]) -> None:
        self._changing = changing
        self._undoing: list[ResultChange | _CardChange] = []

    def enter(self, change: ResultChange) -> list[str]:
        told = self._save(change)
        now = replace(change.seen, result=change.result)
        self._undoing.append(ResultChange(change.round, now, change.seen.result))
        return told

    def hand_in(self, typed: str, wins: int, played: int | None) -> list[str]:
        with self._changing() as event:
            entrant = event.entrant(typed)
            undoing = _CardChange(entrant.name, entrant.card)
            told = hand_in(event, entrant, wins, played)
        self._undoing.append(undoing)
        return told

    def rename(self, old: str, right: str) -> list[str]:
        """Mend a name, in the tournament and in whatever may yet be taken back."""
        with self._changing() as event:
            entrant = event.entrant(old)
            told = changes.rename(event, old, right)
        for at, each in enumerate(self._undoing):
            if isinstance(each, ResultChange):
                each.seen.rename(old, entrant.name)
            elif each.name == old:
                self._undoing[at] = each._replace(name=entrant.name)
        return told

    def undo(self) -> tuple[int | None, list[str]]:
        """Take back the last entry. Gives its table's number, if it has one, and what to say."""
        if not self._undoing:
            raise TournamentError('there is no result to take back here; use "fix" for an old one')
        last = self._undoing.pop()
        try:
            return self._take_back(last)
        except RecordError:  # The file is at fault, so the next undo must be of the same entry.
            self._undoing.append(last)
            raise

    def _take_back(self, last: ResultChange | _CardChange) -> tuple[int | None, list[str]]:
        if isinstance(last, ResultChange):
            return last.seen.number, self._save(last)
        with self._changing() as event:
            event.entrant(last.name).card = last.before
        return None, [f"The card of {last.name} is taken back."]

    def _save(self, change: ResultChange) -> list[str]:
        number, seen, result = change
        with self._changing() as event:
            table = event.round(number).table(seen.number)
            if table.sides != seen.sides or table.result not in (seen.result, result):
                raise TournamentError(
                    f"not saved, since another desk has changed table {table.number}: it is "
                    f'{versus(table)}, {outcome(table)}. Use "fix" to correct it'
                )
            told = record(event, number, table, result)
        return [f"Saved table {table.number}: {outcome(table)}.", *told]
