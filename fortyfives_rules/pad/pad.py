"""A pad's rules and names, and so what its lines mean: reading one, and writing it back."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from ..cards import RANK_NAMES, SUIT_NAMES
from ..errors import FortyFivesError, PositionError, RecordError, UnreadableError
from ..rules import Reason
from ..rules.bidding import Contract
from ..rules.positions import Standing
from ..rules.possible_hands import NOBODY, Reported
from ..rules.reckoning import check_possible
from ..rules.ruleset import Rules
from ..words import counted, printable, quoted
from .names import Names, plain
from .sheet import Dealer, Entry, Mark, Sheet, SheetRow
from .vocabulary import Term, Vocabulary

MAX_ENTRIES = 2000
LONGEST_TITLE = 60
_NAME_MAY_FOLLOW = ("best", "partner", "penalty")
_MARKS = {mark.value: mark for mark in Mark}
_MARKS |= dict.fromkeys(("redeal", "all pass", "passed", "nobody bid", "no bid"), Mark.REDEAL)
_MARKS |= dict.fromkeys(("throw in", "threw in", "no face cards"), Mark.THROWN_IN)
_MARKS |= dict.fromkeys(("again", "new match", "new game", "next game"), Mark.NEXT_MATCH)
_LINES_REMEMBERED = 4096  # Every line is written again at each save.


class Pad:
    """The part of a pad that never changes. Its methods take a sheet, and may give a new one."""

    def __init__(
        self,
        rules: Rules,
        names: Sequence[str] | None = None,
        scores: Sequence[int] | None = None,
        sets: Sequence[int] | None = None,
        title: str = "",
    ) -> None:
        self.title = " ".join(printable(title).split())
        if len(self.title) > LONGEST_TITLE:
            raise UnreadableError(f"a pad's title may have up to {LONGEST_TITLE} letters")
        self.rules, self.names = rules, Names(names, rules)
        self.blank = Sheet.blank(rules, scores, sets)
        self.vocabulary = Vocabulary(rules, self.names)
        self._read_back = lru_cache(_LINES_REMEMBERED)(self._meaning)

    def is_like(self, other: "Pad") -> bool:
        mine, theirs = (
            (it.title, it.names.given, it.blank, it.rules.settings) for it in (self, other)
        )
        return mine == theirs

    def renamed(self, title: str, names: Sequence[str]) -> "Pad":
        start = self.blank.standing
        if len(names) != len(self.names.given):
            raise UnreadableError(f"this pad has {len(self.names.given)} names")
        try:
            return Pad(self.rules, names, start.scores, start.sets, title)
        except RecordError as error:  # Which would say that the stored pad is at fault.
            raise UnreadableError(str(error)) from None

    def added(self, sheet: Sheet, entry: Entry) -> Sheet:
        """The sheet with a new line. Within a series, that may begin the next match."""
        if len(sheet.entries) >= MAX_ENTRIES - 1:
            raise PositionError(f"a pad holds {MAX_ENTRIES} lines, so begin another")
        if entry is not Mark.NEXT_MATCH:
            if sheet.winner is not None and sheet.series_winner is not None:
                raise PositionError('the match is over; type "again" for another, or "undo"')
            sheet = sheet.upcoming()
        if isinstance(entry, Reported):
            self.check_bid(entry, sheet.standing)
        self.check_legible(entry)
        return sheet.then(entry)

    def up_to(self, sheet: Sheet, place: int) -> Sheet:
        """The sheet as it stood before one of its entries."""
        return sheet if place == len(sheet.entries) else self.blank.then_all(sheet.entries[:place])

    def why_never_bid(self, standing: Standing, side: int, bid: Contract) -> Reason | None:
        bidding = self.rules.bidding
        assert bidding is not None
        is_dealer = self.rules.table.teams.side(standing.dealer) == side
        return bidding.why_never(
            bid, bidding.limits(standing)[side], is_dealer, self.names.side(side)
        )

    def check_bid(self, said: Reported, standing: Standing) -> None:
        """Refuse a new line's bid, if it is barred. One that a correction bars was still played."""
        if said.contract is None or said.bidder is None:
            return
        if reason := self.why_never_bid(standing, said.bidder, said.contract):
            raise PositionError(reason.text)

    def read(self, line: str, sheet: Sheet) -> Entry:
        return self._read(line, sheet.standing if sheet.winner is None else None)

    def _read(self, line: str, standing: Standing | None) -> Entry:
        text = plain(line)
        if mark := _MARKS.get(text.rstrip(".")):
            return mark
        if dealer := self._dealer(text):
            return dealer
        return self.read_hand(line, standing, Reported())

    def _dealer(self, text: str) -> Dealer | None:
        faults = []
        for pattern in (r"dealer[ :](.*)", r"(.*) deals\.*"):
            if found := re.fullmatch(pattern, text):
                try:
                    return Dealer(self.vocabulary.seat(found[1]))
                except UnreadableError as fault:
                    faults.append(fault)
        # A hand may begin with Dealer Dan, or end with the Big Deals.
        if faults and not any("deal" in plain(name) for name in self.names.given):
            raise faults[0]
        return None

    def read_hand(self, line: str, standing: Standing | None, so_far: Reported) -> Reported:
        """What is known `so_far` of a hand, with what the line adds.

        A bare number is points if it can be, else tricks. With no standing, it is not checked.
        """
        found = _HandReader(self.rules.sides, so_far).read(self.vocabulary.clauses(line))
        if found.said == so_far and not found.numbers:
            raise UnreadableError(f"that tells nothing new; a hand is like this: {self.example()}")
        if self.rules.bidding and found.said.contract is None:
            raise UnreadableError(f"say who bid, and how much, like this: {self.example()}")
        robbing = self.rules.robbing
        if found.said.cannot_win and not (robbing and robbing.bars_a_win):
            raise PositionError("failing to rob makes no difference to the score in this game")
        readings, faults = found.readings(for_points=self.rules.scoring.trick > 0), []
        if standing is None:
            return readings[0]
        for said in readings:
            try:
                check_possible(self.rules, standing, said)
            except PositionError as fault:
                faults.append(fault)
            else:
                return said
        trick = self.rules.scoring.trick
        raise faults[-1 if any(0 < number < trick for number in found.numbers.values()) else 0]

    def read_penalty(self, line: str, sheet: Sheet) -> tuple[SheetRow, Reported] | None:
        """If the line is only a penalty: the last hand's row, and that hand with the penalty."""
        if "penalty" not in plain(line):
            return None
        try:
            kinds = {term.kind for clause in self.vocabulary.clauses(line) for term in clause}
        except UnreadableError:  # Such as "dealer Penalty Box".
            return None
        if kinds - {"name"} != {"penalty"}:
            return None
        row = sheet.hand(None)
        return row, self.read_hand(line, row.before, row.said)

    def write(self, entry: Entry) -> str:
        """The entry as a line. Its names are in quotes if it would be misread without them."""
        line = self._written(entry, "")
        if self._read_back(line) == entry:
            return line
        in_quotes = self._written(entry, '"')
        return in_quotes if self._read_back(in_quotes) == entry else line

    def check_legible(self, entry: Entry) -> None:
        """Refuse an entry whose saved line would mean something else when it is read."""
        if self._read_back(line := self.write(entry)) != entry:
            raise UnreadableError(
                f"{quoted(line, 80)} would be misread when the pad is next opened"
            )

    def _written(self, entry: Entry, quote: str) -> str:
        if isinstance(entry, Mark):
            return entry.value
        if isinstance(entry, Dealer):
            return f"dealer {quote}{self.names.seat(entry.seat)}{quote}"
        return ", ".join(_clauses(entry, lambda side: f"{quote}{self.names.side(side)}{quote}"))

    def _meaning(self, line: str) -> Entry | None:
        with suppress(FortyFivesError):
            return self._read(line, None)
        return None

    def example(self) -> str:
        rules, name = self.rules, self.names.side
        if rules.pool:
            return f"{name(0)} took {rules.pool.tricks_to_win}"
        trick, bonus = rules.scoring.trick, rules.scoring.bonus
        rest = f", {name(1)} {trick}" if rules.sides > 2 or not rules.bidding else ""
        if rules.bidding is None:
            return f"{name(0)} {4 * trick + bonus}{rest}"
        partner = f" with {name(2)}" if rules.partner else ""
        return (
            f"{name(0)} bid {rules.bidding.contracts[0]}{partner}, took {4 * trick + bonus}{rest}"
        )


class _HandRead(NamedTuple):
    said: Reported
    numbers: dict[int, int]  # By side: those that did not say whether they are points or tricks.

    def readings(self, *, for_points: bool) -> list[Reported]:
        """The likelier first."""
        said, numbers = self
        as_tricks = said._replace(tricks={**said.tricks, **numbers})
        as_points = said._replace(points={**said.points, **numbers})
        return [as_points, as_tricks] if for_points and numbers else [as_tricks]


class _HandReader:
    """Gathers the terms of a line, like `Murphys bid 20, took 25`, into a report."""

    def __init__(self, sides: int, so_far: Reported) -> None:
        self._sides = sides
        self._facts: dict[str, Any] = so_far._asdict()
        self._figures = {"points": {**so_far.points}, "tricks": {**so_far.tricks}, "number": {}}
        self._told: set[tuple[str, int]] = set()
        self._subject: int | None = None

    def read(self, clauses: list[list[Term]]) -> _HandRead:
        terms = [term for clause in clauses for term in clause]
        if len(terms) == self._sides and all(term.kind in self._figures for term in terms):
            clauses = [[Term("name", side), term] for side, term in enumerate(terms)]
        for clause in clauses:
            if self._facts["order"] and all(term.kind == "name" for term in clause):
                self._facts["order"] += tuple(term.value % self._sides for term in clause)
            else:
                self._clause(clause)
        figures = self._figures
        said = Reported(**self._facts)._replace(points=figures["points"], tricks=figures["tricks"])
        return _HandRead(said, figures["number"])

    def _clause(self, terms: list[Term]) -> None:
        rest, opens = [*terms], True
        while rest:
            term = rest.pop(0)
            named = rest and rest[0].kind == "name"
            # In "Ann had the best trump and Bea 5", Bea begins the next thing said.
            is_its_name = term.kind == "partner" or opens or len(rest) == 1
            if term.kind == "name":
                self._subject = term.value % self._sides
            elif term.kind == "order":
                order = []
                while rest and rest[0].kind == "name":
                    order.append(rest.pop(0).value % self._sides)
                self._facts["order"] = tuple(order)
            elif term.kind in _NAME_MAY_FOLLOW and named and is_its_name:
                self._take(term, rest.pop(0).value % self._sides)
            else:
                self._take(term, self._subject)
            opens = False

    def _take(self, term: Term, side: int | None) -> None:
        kind, value = term
        of_the_hand = {
            "no-trump": ("best_trump_side", NOBODY),
            "alone": ("partner", NOBODY),
            "card": ("best_trump", value),
            "suit": ("trump", value),
            "on-trick": ("best_trump_trick", value),
            "made": ("made", True),
            "set": ("made", False),
            "jinked": ("jinked", True),
            "spoilt": ("spoilt", True),
        }
        if kind in of_the_hand:
            self._learn(*of_the_hand[kind])
        elif side is None:
            raise UnreadableError("begin with whose it was: a name, then what they bid or took")
        elif kind in self._figures:
            if (kind, side) in self._told:
                raise UnreadableError("that gives one side two figures; put a name before each")
            self._told.add((kind, side))
            self._figures[kind][side] = value
        elif kind == "bid":
            self._learn("bidder", side)
            self._learn("contract", value)
        elif kind == "no-rob":
            self._facts["cannot_win"] = (side,)
        elif kind == "penalty":
            self._facts["penalties"] = (*dict.fromkeys((*self._facts["penalties"], (side, value))),)
        else:
            self._learn("partner" if kind == "partner" else "best_trump_side", side)

    def _learn(self, fact: str, value: object) -> None:
        if self._facts[fact] not in (Reported._field_defaults[fact], value):
            raise UnreadableError("that says two things that cannot both be so; give one hand")
        self._facts[fact] = value


def _clauses(said: Reported, name: Callable[[int], str]) -> Iterator[str]:
    """A hand's line, part by part. `name` gives each side's."""
    if said.bidder is not None:
        partner = {None: "", NOBODY: " alone"}.get(said.partner)
        partner = f" with {name(said.partner or 0)}" if partner is None else partner
        yield f"{name(said.bidder)} bid {said.contract}{partner}"
    for side in sorted({*said.points, *said.tricks}, key=lambda side: (side != said.bidder, side)):
        who = "took" if side == said.bidder else name(side)
        if side in said.points:
            yield f"{who} {said.points[side]}"
        if side in said.tricks:
            yield f"{who} {counted(said.tricks[side], 'trick')}"
    if said.made is not None:
        yield "made it" if said.made else "set"
    if said.best_trump_side is not None:
        nobody = said.best_trump_side == NOBODY
        yield "no trump" if nobody else f"best trump {name(said.best_trump_side)}"
    if said.best_trump:
        yield f"with the {RANK_NAMES.get(said.best_trump, said.best_trump)}"
    if said.best_trump_trick is not None:
        yield f"on trick {said.best_trump_trick + 1}"
    if said.trump:
        yield f"{SUIT_NAMES[said.trump]} trump"
    yield from (f"{name(side)} did not rob" for side in said.cannot_win)
    yield from (word for word in ("jinked", "spoilt") if getattr(said, word))
    yield from (f"{name(side)} penalty {custom}" for side, custom in said.penalties)
    if said.order:
        yield f"order {', '.join(map(name, said.order))}"
