"""A hand as one line, like `Murphys bid 20, took 25`: reading it, and writing it back."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..cards import RANK_NAMES, SUIT_NAMES
from ..errors import UnreadableError
from ..rules.possible_hands import NOBODY, Reported
from ..words import counted
from .terms import Term

_NAME_MAY_FOLLOW = ("best", "partner", "penalty")


class Heard(NamedTuple):
    said: Reported
    numbers: dict[int, int]  # By side: those that did not say whether they are points or tricks.

    def readings(self, *, for_points: bool) -> list[Reported]:
        """The likelier first."""
        said, numbers = self
        as_tricks = said._replace(tricks={**said.tricks, **numbers})
        as_points = said._replace(points={**said.points, **numbers})
        return [as_points, as_tricks] if for_points and numbers else [as_tricks]


class Listening:
    def __init__(self, sides: int, so_far: Reported) -> None:
        self._sides = sides
        self._facts: dict[str, Any] = so_far._asdict()
        self._figures = {"points": {**so_far.points}, "tricks": {**so_far.tricks}, "number": {}}
        self._told: set[tuple[str, int]] = set()
        self._subject: int | None = None

    def hear(self, clauses: list[list[Term]]) -> Heard:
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
        return Heard(said, figures["number"])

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


def written(said: Reported, name: Callable[[int], str]) -> str:
    """`name` gives each side's."""
    return ", ".join(_clauses(said, name))


def _clauses(said: Reported, name: Callable[[int], str]) -> Iterator[str]:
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
