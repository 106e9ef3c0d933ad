"""One hand, asked for a tap at a time. An answer is offered only if some hand fits it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import permutations
from typing import NamedTuple, TypeAlias

from ..cards import SUIT_NAMES, SUIT_SYMBOLS, SUITS, mention_in_words
from ..rules.positions import Standing
from ..rules.possible_hands import NOBODY, MissingFact, Possible, Reported, bonuses
from ..rules.reckoning import every_hand, is_made, is_settled, reckon_unfinished
from ..terms import TRICKS
from ..words import capital, counted
from .keeper import why_never_bid
from .pad import Pad
from .remarks import asked
from .steps import Choice, Step

Told: TypeAlias = Callable[[Reported], Step | None]


class _Answer(NamedTuple):
    key: object
    label: str
    said: Reported
    note: str = ""


class HandSteps(NamedTuple):
    pad: Pad
    standing: Standing
    done: Told  # Given the report, once it settles the score.
    heading: str = ""
    in_tricks: bool = False

    def first(self) -> Step:
        step = self.after(Reported())
        assert step is not None
        return step

    def after(self, said: Reported) -> Step | None:
        rules = self.pad.rules
        if rules.bidding and said.bidder is None:
            return self._who_bid()
        if said.bidder is not None and said.contract is None:
            return self._how_much(said.bidder)
        if rules.partner and said.partner is None:
            return self._asking(MissingFact("partner"), said)
        if not (said.points or said.tricks or said.spoilt):
            return (
                self._who_took_the_pool(said) if rules.pool else self._took(said.bidder or 0, said)
            )
        if is_settled(rules, self.standing, said):
            return self.done(self._spelt_out(said))
        # Round the table first, as people count; it also leaves few hands to tell apart.
        for side in range(rules.sides):
            is_untold = side not in (*said.points, *said.tricks, said.partner)
            if is_untold and len((step := self._took(side, said)).choices) > 1:
                return step
        question = reckon_unfinished(rules, self.standing, said)
        assert isinstance(question, MissingFact)
        return self._asking(question, said)

    def _who_bid(self) -> Step:
        choices = [
            Choice(str(side), name, partial(self.after, Reported(side)))
            for side, name in self._sides()
            if self._bids(side)
        ]
        return Step("bidder", "Who won the bid?", choices, self.heading)

    def _how_much(self, side: int) -> Step:
        so_far = self._so_far(f"{self.pad.names.side(side)} bid…")
        return Step("bid", "How much was the bid?", self._bids(side), so_far)

    def _bids(self, side: int) -> list[Choice]:
        rules = self.pad.rules
        return [
            Choice(bid.name, bid.name, partial(self.after, Reported(side, bid)))
            for bid in (rules.bidding.playable if rules.bidding else ())
            if not why_never_bid(rules, self.standing, side, bid)
        ]

    def _who_took_the_pool(self, said: Reported) -> Step:
        pool = self.pad.rules.pool
        assert pool is not None
        choices = []
        for side, name in self._sides():
            won = said._replace(tricks={side: pool.tricks_to_win})
            if side not in said.cannot_win:
                then = partial(self._jink, won, side) if pool.jink else partial(self.after, won)
                choices.append(Choice(str(side), name, then))
        spoilt = _Answer("spoilt", "Nobody", said._replace(spoilt=True), "spoilt")
        step = self._step(
            "pool", f"Who took {counted(pool.tricks_to_win, 'trick')}?", said, [spoilt]
        )
        return step._replace(choices=[*choices, *step.choices])

    def _jink(self, won: Reported, side: int) -> Step:
        answers = [
            _Answer("no", "No", won, "took the pool"),
            _Answer("made", "Yes, and took all five", won._replace(tricks={side: TRICKS})),
        ]
        for taken in range(won.tricks[side], TRICKS):
            failed = won._replace(tricks={side: taken}, jinked=True)
            answers.append(_Answer(taken, f"Yes, but lost trick {taken + 1}", failed))
        step = self._step("jink", f"Did {self.pad.names.side(side)} jink?", won, answers)
        return step._replace(unusual=())

    def _asking(self, question: MissingFact, said: Reported) -> Step | None:
        if question.topic == "took":
            return self._took(question.side, said)
        if question.topic == "order":
            return self._order(said, self._orders(said), ())
        if question.topic == "trick" and said.best_trump is None:
            question = MissingFact("best-trump")  # Only the top card has a trick to ask about.
        words = asked(question, self.pad.names)
        return self._step(question.topic, words, said, self._answers(question, said))

    def _answers(self, question: MissingFact, said: Reported) -> Iterator[_Answer]:
        match question.topic:
            case "partner":
                for side, name in self._sides():
                    if side != said.bidder:
                        yield _Answer(side, name, said._replace(partner=side))
                yield _Answer("nobody", "Nobody", said._replace(partner=NOBODY), "played alone")
            case "best-trump-side":
                for side, name in self._sides():
                    yield _Answer(side, name, said._replace(best_trump_side=side))
                if said.best_trump is None:
                    bare = said._replace(best_trump_side=NOBODY)
                    yield _Answer("nobody", "Nobody", bare, "no trump was played")
            case "best-trump":
                for card in self._trumps():
                    words = mention_in_words(card).removeprefix("the ").removesuffix(" of trumps")
                    yield _Answer(card, capital(words), said._replace(best_trump=card))
            case "trump":
                for suit in SUITS:
                    label = f"{SUIT_SYMBOLS[suit]} {capital(SUIT_NAMES[suit])}"
                    yield _Answer(suit, label, said._replace(trump=suit))
            case _:
                for trick in range(TRICKS):
                    yield _Answer(trick, str(trick + 1), said._replace(best_trump_trick=trick))

    def _trumps(self) -> Iterable[str]:
        return dict.fromkeys(
            card.rank if card.suit == suit else str(card)
            for suit in reversed(SUITS)
            for card in self.pad.rules.trumps(suit)
        )

    def _took(self, side: int, said: Reported) -> Step:
        rules, name = self.pad.rules, self.pad.names.side
        who = name(side)
        if side == said.bidder and said.partner is not None and said.partner != NOBODY:
            who += f" and {name(said.partner)}"
        has_points = rules.scoring.trick > 0 and not rules.pool
        unit = "points" if has_points and not self.in_tricks else "tricks"
        figures = set(range(TRICKS + 1))
        if unit == "points":
            paid = bonuses(rules)
            figures = {0} | {n * rules.scoring.trick + more for n in figures - {0} for more in paid}
        answers = []
        for n in sorted(figures):
            if unit == "points":
                told = said._replace(points={**said.points, side: n})
            else:
                told = said._replace(tricks={**said.tricks, side: n})
            answers.append(
                _Answer(n, str(n), told, self._fate(told) if side == said.bidder else "")
            )
        step = self._step(unit, f"How many {unit} did {who} take?", said, answers)._replace(who=who)
        if not has_points:
            return step
        other = self._replace(in_tricks=not self.in_tricks)
        label = f"Count in {'tricks' if other.in_tricks else 'points'} instead"
        recount = Choice("recount", label, partial(other._took, side, said))
        return step._replace(unusual=[recount, *step.unusual])

    def _fate(self, said: Reported) -> str:
        return {True: "made", False: "set", None: ""}[is_made(self.pad.rules, self.standing, said)]

    def _orders(self, said: Reported) -> list[tuple[int, ...]]:
        shares = {tuple(sorted(each.hand.trick_winners)) for each in self._hands(said)}
        orders = {order for share in shares for order in permutations(share)}
        return [order for order in sorted(orders) if self._fits(said._replace(order=order))]

    def _order(
        self, said: Reported, orders: list[tuple[int, ...]], begun: tuple[int, ...]
    ) -> Step | None:
        orders = [order for order in orders if order[: len(begun)] == begun]
        if len(orders) == 1:
            return self.after(said._replace(order=orders[0]))
        choices = [
            Choice(str(side), name, partial(self._order, said, orders, (*begun, side)))
            for side, name in self._sides()
            if any(order[len(begun) :][:1] == (side,) for order in orders)
        ]
        if begun in orders:
            over = partial(self.after, said._replace(order=begun))
            choices.append(Choice("nobody", "Nobody", over, "the hand was over"))
        if len(choices) == 1:
            return choices[0].then()
        so_far = self._so_far(self.pad.write(said._replace(order=begun)))
        return Step("order", f"Who took trick {len(begun) + 1}?", choices, so_far)

    def _step(self, topic: str, question: str, said: Reported, answers: Iterable[_Answer]) -> Step:
        choices = [
            Choice(str(it.key), it.label, partial(self.after, it.said), it.note)
            for it in answers
            if self._fits(it.said)
        ]
        so_far = self._so_far(self.pad.write(said))
        return Step(topic, question, choices, so_far, unusual=[*self._unusual(said)])

    def _unusual(self, said: Reported) -> Iterator[Choice]:
        rules, bare = self.pad.rules, said._replace(best_trump_side=NOBODY)
        is_open = said.best_trump_side is None and said.best_trump is None
        by_card = any(rule.when.best_trump for rule in rules.house.rules)
        if is_open and (any(bonuses(rules)) or by_card) and self._fits(bare):
            yield Choice("no-trump", "No trump was played", partial(self.after, bare))
        if rules.robbing and rules.robbing.penalty == "cannot-win" and not said.cannot_win:
            yield Choice("no-rob", "Somebody did not rob", partial(self._who_did_not_rob, said))
        yield from self.penalties(said, self.after)

    def _who_did_not_rob(self, said: Reported) -> Step:
        answers = [_Answer(it, name, said._replace(cannot_win=(it,))) for it, name in self._sides()]
        return self._step("no-rob", "Who did not rob?", said, answers)._replace(unusual=())

    def penalties(self, said: Reported, then: Told) -> Iterator[Choice]:
        for custom in self.pad.rules.house.penalties:
            choices = [
                Choice(str(side), name, partial(then, said._replace(penalties=penalties)))
                for side, name in self._sides()
                if (side, custom) not in said.penalties
                for penalties in [(*said.penalties, (side, custom))]
            ]
            if choices:
                words = f'Who pays the penalty for "{custom}"?'
                ask = partial(Step, "penalty", words, choices, self._so_far(self.pad.write(said)))
                yield Choice(f"penalty {custom}", f"Penalty: {custom}", ask)

    def _spelt_out(self, said: Reported) -> Reported:
        """Where a hand can stop short, a side left out of its line is read as taking nothing."""
        rules = self.pad.rules
        if rules.pool or rules.partner or not rules.settling.may_end_early:
            return said
        shares = [each.hand.trick_winners for each in self._hands(said)]
        tricks = {**said.tricks}
        for side in set(shares[0]) - {*said.points, *said.tricks}:
            if len(counts := {share.count(side) for share in shares}) == 1:
                tricks[side] = counts.pop()
        return said._replace(tricks=tricks)

    def _so_far(self, words: str) -> str:
        return ": ".join(filter(None, (self.heading, words)))

    def _sides(self) -> list[tuple[int, str]]:
        return [(side, self.pad.names.side(side)) for side in range(self.pad.rules.sides)]

    def _hands(self, said: Reported) -> Iterator[Possible]:
        return every_hand(self.pad.rules, self.standing, said)

    def _fits(self, said: Reported) -> bool:
        return next(self._hands(said), None) is not None
