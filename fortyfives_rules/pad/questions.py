"""The questions that the pad asks about one hand, as plain data.

An answer is offered only if some hand fits it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal, NamedTuple, TypeAlias

from ..cards import SUIT_NAMES, SUIT_SYMBOLS, SUITS, mention_in_words
from ..prompts import Option, Prompt
from ..rules.positions import Standing
from ..rules.possible_hands import NOBODY, MissingFact, Possible, Reported, bonuses
from ..rules.reckoning import every_hand, is_made, is_settled, reckon_unfinished
from ..terms import TRICKS
from ..words import capital, counted
from .pad import Pad
from .sheet import Dealer, Entry, Mark, Sheet

_QUESTIONS = {
    "partner": "Who was the partner?",
    "took": "What did {} take?",
    "best-trump-side": "Who had the best trump?",
    "best-trump": "Which card was the best trump?",
    "trump": "Which suit was trump?",
    "order": "Who took each trick, in order?",
    "trick": "Which trick did the best trump take?",
}
_HOW_TO_TYPE = {
    "partner": "A name, or nobody.",
    "best-trump-side": "A name, or nobody.",
    "trick": "From 1 to 5.",
}


@dataclass(frozen=True)
class PadOption(Option):
    is_minor: bool = False  # Such as "Nobody", or a figure that sets the bid.


@dataclass(frozen=True, kw_only=True)
class PadPrompt(Prompt):
    """What the pad asks. Any of `options`, `unusual` and `tools` may be picked."""

    unusual: tuple[Option, ...] = ()  # Kept out of the way, since few hands need them.
    tools: tuple[Option, ...] = ()  # Back, or else Undo and More.
    so_far: str = ""
    who: str = ""  # The side in `text`, where the question is put to one after another.
    how_to_type: str = ""
    version: str = ""  # Sent back with a pick. It outlasts the program, and any pick changes it.


class Draft(NamedTuple):
    """A hand that is being entered, and where on the sheet it is to go."""

    standing: Standing  # Before the hand.
    said: Reported = Reported()
    # For a correction: the sheet from `place` on becomes `before`, this hand, and `after`.
    place: int | None = None
    before: tuple[Entry, ...] = ()
    after: tuple[Entry, ...] = ()
    heading: str = ""
    is_typed: bool = False  # Begun as a line, so only what changes the result is asked.
    is_whole: bool = False  # Already on the sheet, and only being given a penalty.
    in_tricks: bool = False
    # What the last pick called for, where that is not simply the next thing unknown.
    due: Literal["", "recount", "jink", "no-rob", "penalty", "order"] = ""
    side: int = NOBODY  # Of a recount or a jink.
    custom: str = ""  # Of a penalty.
    orders: tuple[tuple[int, ...], ...] = ()  # Those in which the tricks may yet have gone.
    tricks_told: int = 0

    def knowing(self, said: Reported) -> "Draft":
        return self._replace(said=said, due="")


Menu: TypeAlias = Literal["more", "correct", "dealer", "ask-again", "ask-undo", "undo"]


class Answer(NamedTuple):
    """An option, and what picking it leads to."""

    key: object
    label: str
    leads_to: Draft | Dealer | Mark | Menu | Sheet | Literal["back", "drop"]
    note: str = ""
    is_minor: bool = False

    @property
    def option(self) -> PadOption:
        return PadOption(str(self.key), self.label, self.note, is_minor=self.is_minor)


class Step(NamedTuple):
    """An entry in progress: the question being asked, and the way back from it."""

    topic: str
    text: str
    answers: Sequence[Answer]
    so_far: str = ""
    unusual: Sequence[Answer] = ()
    who: str = ""
    how_to_type: str = ""
    draft: Draft | None = None  # None for a menu.
    missing: MissingFact | None = None  # What a typed answer is taken to give.
    picks: tuple[str, ...] = ()  # Those made since anything was written down.
    previous: "Step | None" = None

    @property
    def is_typed(self) -> bool:
        return self.draft is not None and self.draft.is_typed

    @property
    def is_opening(self) -> bool:
        return self.previous is None and not self.is_typed


class HandQuestions:
    """Works out what to ask about one draft."""

    def __init__(self, pad: Pad, draft: Draft) -> None:
        self._pad, self._draft = pad, draft
        self._rules, self._said, self._name = pad.rules, draft.said, pad.names.side
        self._sides = [*enumerate(pad.names.sides)]

    def next(self) -> Step | Reported:
        """The next question, or the whole report if it is ready to be scored."""
        draft = self._draft
        match draft.due:
            case "recount":
                return self._took(draft.side)
            case "jink":
                return self._jink(draft.side)
            case "no-rob":
                return self._who_did_not_rob()
            case "penalty":
                text = f'Who pays the penalty for "{draft.custom}"?'
                return self._step("penalty", text, self._who_may_pay(draft.custom))
            case "order":
                return self._order(draft.orders, draft.tricks_told)
        return draft.said if draft.is_typed or draft.is_whole else self._first_unknown()

    def _first_unknown(self) -> Step | Reported:
        rules, said, standing = self._rules, self._said, self._draft.standing
        if rules.bidding and said.bidder is None:
            return self._who_bid()
        if said.bidder is not None and said.contract is None:
            so_far = f"{self._name(said.bidder)} bid…"
            return self._step("bid", "How much was the bid?", self._bids(said.bidder), so_far)
        if rules.partner and said.partner is None:
            return self.about(MissingFact("partner"))
        if not (said.points or said.tricks or said.spoilt):
            return self._who_took_the_pool() if rules.pool else self._took(said.bidder or 0)
        if is_settled(rules, standing, said):
            return self._spelt_out()
        # Round the table first, as people count; it also leaves few hands to tell apart.
        for side in range(rules.sides):
            is_untold = side not in (*said.points, *said.tricks, said.partner)
            if is_untold and len((step := self._took(side)).answers) > 1:
                return step
        missing = reckon_unfinished(rules, standing, said)
        assert isinstance(missing, MissingFact)
        return self.about(missing)

    def about(self, missing: MissingFact) -> Step | Reported:
        """The question that supplies a fact on which the result depends."""
        if not self._draft.is_typed:
            if missing.topic == "took":
                return self._took(missing.side)
            if missing.topic == "order":
                return self._order(self._orders(), 0)
            is_of_the_top = missing.topic == "trick" and self._rules.scoring.bonus_at_once
            if is_of_the_top and self._said.best_trump is None:
                missing = MissingFact("best-trump")  # Only the top card has a trick to ask about.
        text = _QUESTIONS[missing.topic].format(self._name(max(missing.side, 0)))
        how = _HOW_TO_TYPE.get(missing.topic, "")
        if missing.topic == "took" and self._rules.sides > 3:
            how = "Or say who took the rest."
        step = self._step(missing.topic, text, self._fitting(self._answers(missing)))
        unusual = () if self._draft.is_typed else [*self._unusual()]
        return step._replace(missing=missing, how_to_type=how, unusual=unusual)

    def _answers(self, missing: MissingFact) -> Iterator[Answer]:
        """There are none for what sides took, or the order, which a line gives all at once."""
        said, told = self._said, self._told
        match missing.topic:
            case "partner":
                for side, name in self._sides:
                    if side != said.bidder:
                        yield Answer(side, name, told(partner=side))
                yield nobody("nobody", told(partner=NOBODY), "played alone")
            case "best-trump-side":
                for side, name in self._sides:
                    yield Answer(side, name, told(best_trump_side=side))
                if said.best_trump is None:
                    yield nobody("nobody", told(best_trump_side=NOBODY), "no trump was played")
            case "best-trump":
                for card in self._trumps():
                    words = mention_in_words(card).removeprefix("the ").removesuffix(" of trumps")
                    yield Answer(card, capital(words), told(best_trump=card))
            case "trump":
                for suit in SUITS:
                    label = f"{SUIT_SYMBOLS[suit]} {capital(SUIT_NAMES[suit])}"
                    yield Answer(suit, label, told(trump=suit))
            case "trick":
                for trick in range(TRICKS):
                    yield Answer(trick, str(trick + 1), told(best_trump_trick=trick))

    def _trumps(self) -> Iterable[str]:
        return dict.fromkeys(
            card.rank if card.suit == suit else str(card)
            for suit in reversed(SUITS)
            for card in self._rules.trumps(suit)
        )

    def _who_bid(self) -> Step:
        answers = [
            Answer(side, name, self._told(bidder=side))
            for side, name in self._sides
            if self._bids(side)
        ]
        return self._step("bidder", "Who won the bid?", answers)

    def _bids(self, side: int) -> list[Answer]:
        return [
            Answer(bid.name, bid.name, self._told(contract=bid))
            for bid in (self._rules.bidding.playable if self._rules.bidding else ())
            if not self._pad.why_never_bid(self._draft.standing, side, bid)
        ]

    def _who_took_the_pool(self) -> Step:
        pool = self._rules.pool
        assert pool is not None
        answers = []
        for side, name in self._sides:
            if side not in self._said.cannot_win:
                won = self._told(tricks={side: pool.tricks_to_win})
                answers.append(
                    Answer(side, name, won._replace(due="jink", side=side) if pool.jink else won)
                )
        answers += self._fitting([nobody("spoilt", self._told(spoilt=True), "spoilt")])
        step = self._step("pool", f"Who took {counted(pool.tricks_to_win, 'trick')}?", answers)
        return step._replace(unusual=[*self._unusual()])

    def _jink(self, side: int) -> Step:
        answers = [
            Answer("no", "No", self._told(), "took the pool"),
            Answer("made", "Yes, and took all five", self._told(tricks={side: TRICKS})),
        ]
        for taken in range(self._said.tricks[side], TRICKS):
            failed = self._told(tricks={side: taken}, jinked=True)
            answers.append(Answer(taken, f"Yes, but lost trick {taken + 1}", failed))
        return self._step("jink", f"Did {self._name(side)} jink?", self._fitting(answers))

    def _took(self, side: int) -> Step:
        rules, said, draft = self._rules, self._said, self._draft
        who = self._name(side)
        if side == said.bidder and said.partner is not None and said.partner != NOBODY:
            who += f" and {self._name(said.partner)}"
        has_points = rules.scoring.trick > 0 and not rules.pool
        if has_points and not draft.in_tricks:
            unit, trick = "points", rules.scoring.trick
            paid = {n * trick + more for n in range(1, TRICKS + 1) for more in bonuses(rules)}
            figures = {n: self._told(points={**said.points, side: n}) for n in sorted({0, *paid})}
        else:
            unit = "tricks"
            figures = {n: self._told(tricks={**said.tricks, side: n}) for n in range(TRICKS + 1)}
        answers = []
        for n, told in figures.items():
            if self._fits(told.said):
                made = is_made(rules, draft.standing, told.said) if side == said.bidder else None
                note = {True: "made", False: "set", None: ""}[made]
                answers.append(Answer(n, str(n), told, note, is_minor=made is False))
        unusual = [*self._unusual()]
        if has_points:
            other = draft._replace(due="recount", side=side, in_tricks=not draft.in_tricks)
            label = f"Count in {'tricks' if other.in_tricks else 'points'} instead"
            unusual.insert(0, Answer("recount", label, other))
        step = self._step(unit, f"How many {unit} did {who} take?", answers)
        return step._replace(who=who, unusual=unusual, missing=MissingFact("took", side))

    def _orders(self) -> list[tuple[int, ...]]:
        said = self._said
        shares = {tuple(sorted(each.hand.trick_winners)) for each in self._hands(said)}
        orders = {order for share in shares for order in permutations(share)}
        return [order for order in sorted(orders) if self._fits(said._replace(order=order))]

    def _order(self, orders: Sequence[tuple[int, ...]], told: int) -> Step | Reported:
        """Who took the next trick. The orders all agree about the tricks `told` so far."""
        if len(orders) == 1:
            return HandQuestions(self._pad, self._told(order=orders[0])).next()
        begun, answers = orders[0][:told], []
        for side, name in self._sides:
            if left := tuple(order for order in orders if order[told : told + 1] == (side,)):
                if len(left) == len(orders):
                    return self._order(orders, told + 1)
                narrowed = self._draft._replace(due="order", orders=left, tricks_told=told + 1)
                answers.append(Answer(side, name, narrowed))
        if begun in orders:
            answers.append(nobody("nobody", self._told(order=begun), "the hand was over"))
        so_far = self._pad.write(self._said._replace(order=begun))
        step = self._step("order", f"Who took trick {told + 1}?", answers, so_far)
        return step._replace(missing=MissingFact("order"))

    def _unusual(self) -> Iterator[Answer]:
        rules, said, bare = self._rules, self._said, self._told(best_trump_side=NOBODY)
        is_open = said.best_trump_side is None and said.best_trump is None
        by_card = any(rule.when.best_trump for rule in rules.house.rules)
        if is_open and (any(bonuses(rules)) or by_card) and self._fits(bare.said):
            yield Answer("no-trump", "No trump was played", bare)
        if rules.robbing and rules.robbing.bars_a_win and not said.cannot_win:
            yield Answer("no-rob", "Somebody did not rob", self._draft._replace(due="no-rob"))
        yield from self.penalties()

    def _who_did_not_rob(self) -> Step:
        answers = (Answer(side, name, self._told(cannot_win=(side,))) for side, name in self._sides)
        return self._step("no-rob", "Who did not rob?", self._fitting(answers))

    def penalties(self) -> Iterator[Answer]:
        for custom in self._rules.house.penalties:
            if self._who_may_pay(custom):
                asking = self._draft._replace(due="penalty", custom=custom)
                yield Answer(f"penalty {custom}", f"Penalty: {custom}", asking)
        if self._said.penalties:
            yield Answer("no-penalty", "Take the penalty off", self._told(penalties=()))

    def _who_may_pay(self, custom: str) -> list[Answer]:
        paid = self._said.penalties
        return [
            Answer(side, name, self._told(penalties=(*paid, (side, custom))))
            for side, name in self._sides
            if (side, custom) not in paid
        ]

    def _spelt_out(self) -> Reported:
        """Where a hand can stop short, a side left out of its line is read as taking nothing."""
        rules, said = self._rules, self._said
        if rules.pool or rules.partner or not rules.settling.may_end_early:
            return said
        shares = [each.hand.trick_winners for each in self._hands(said)]
        tricks = {**said.tricks}
        for side in set(shares[0]) - {*said.points, *said.tricks}:
            if len(counts := {share.count(side) for share in shares}) == 1:
                tricks[side] = counts.pop()
        return said._replace(tricks=tricks)

    def _step(self, topic: str, text: str, answers: Sequence[Answer], so_far: str = "") -> Step:
        parts = self._draft.heading, so_far or self._pad.write(self._said)
        return Step(topic, text, answers, ": ".join(filter(None, parts)), draft=self._draft)

    def _told(self, **facts: Any) -> Draft:
        return self._draft.knowing(self._said._replace(**facts))

    def _fitting(self, answers: Iterable[Answer]) -> list[Answer]:
        return [
            each
            for each in answers
            if isinstance(each.leads_to, Draft) and self._fits(each.leads_to.said)
        ]

    def _hands(self, said: Reported) -> Iterator[Possible]:
        return every_hand(self._rules, self._draft.standing, said)

    def _fits(self, said: Reported) -> bool:
        return next(self._hands(said), None) is not None


def nobody(key: str, leads_to: Draft | Mark, note: str) -> Answer:
    return Answer(key, "Nobody", leads_to, note, is_minor=True)
