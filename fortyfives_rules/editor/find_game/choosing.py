"""Choosing the question that best tells one game from the others that it might be."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...config.merging import FIXED
from ...config.schema.kinds import Number
from ...config.schema.outline import SETTINGS
from ...errors import FortyFivesError
from ...rules.ruleset import Rules
from ...situations.contrasts import contrasts
from ...situations.kinds import KINDS, Routine, Situation, Trick
from ...situations.wording import describe
from .alternatives import MOST_TO_LIST, odds_of
from .rulings import CANNOT, DEPENDS, Question, bits
from .spots import telling_spots

_MOST_OFFERED, MOST_VALUES_OFFERED, _MOST_TOGETHER = 4, 9, 5
_SEARCHES, _WORTH_A_SEARCH = 3, 0.02
_MAY_NOT_ARISE = 0.2  # The most chance that a question makes no sense at the person's table.
_IN_SPOTS = tuple(f"{part}." for kind in KINDS.values() for part in kind.depends_on)
# A spot shows these badly or not at all, so they are asked for outright. Any other setting is
# asked for so only if no spot is found that shows it.
_ASKED_OUTRIGHT = [
    *(entry.key for entry in FIXED if not f"{entry.key}.".startswith(_IN_SPOTS)),
    *(entry.key for entry in FIXED if entry.path[0] in ("robbing", "pool")),
    *("trump.chosen_by", "auction.name_trump", "auction.redeals_by_dealer", "play.first_lead"),
    *("ranking.top_trumps", "ranking.red_trumps", "ranking.black_trumps", "match.ties"),
    *("match.target", "match.hands", "match.checked"),
    *("scoring.back_to_zero", "scoring.bonus_counted"),
    *("auction.must_hold_trump", "auction.go_on", "partner.called"),
    # Each of these would take a spot of its own, and few tables have any.
    *("auction.hold_from", "auction.over_partner", "play.follow_trump", "play.renege_unless"),
    *("play.hearts_on_the_ace", "play.trump_when_void"),
]
# The tables whose settings may be asked about in one question.
_TOGETHER = (
    "ranking",
    "deal",
    "auction partner",
    "draw",
    "play",
    "robbing",
    "pool",
    "scoring match series",
)


class Candidate(NamedTuple):
    """A game that the person's may be."""

    rules: Rules
    odds: float
    about: tuple[str, ...] = ()  # What it changes, if it is so near the likeliest game.


class Chooser:
    """Picks the next question. `candidates` come likeliest first, with odds against `likeliest`.

    A situation that was `asked` may be asked again if it comes with the answers that were turned
    down. What is `suspected` is looked into however rare it is, and what is `doubted` is asked
    alone.
    """

    def __init__(
        self,
        likeliest: Rules,
        candidates: Sequence[Candidate],
        asked: Mapping[Situation, Collection[str] | None],
        suspected: Collection[str] = (),
        doubted: Collection[str] = (),
    ) -> None:
        self._likeliest, self._candidates, self._asked = likeliest, candidates, asked
        self._suspected, self._doubted = suspected, doubted

    def best(self) -> Question | None:
        # A number that no game here has would otherwise be taken for a house rule.
        for key in filter(is_any_number, sorted(self._doubted)):
            if asked_outright := self.weighed(Routine((key,))):
                return asked_outright[1]
        situations = [*telling_spots(self._likeliest), *self._routines()]
        weighed, searches = [*filter(None, map(self.weighed, situations))], 0
        for rules, odds, about in self._candidates:
            # A search takes time, so it is made only where it may find a better question.
            is_outdone = any(told > bits([1, odds]) for told, _ in weighed)
            if weighed and (searches >= _SEARCHES or is_outdone):
                break
            is_wanted = odds >= _WORTH_A_SEARCH or any(it in self._suspected for it in about)
            is_told = any(it.ruling(rules) != it.ruling(self._likeliest) for _, it in weighed)
            if not is_told:
                searches += is_wanted
                found = filter(None, map(self.weighed, self._telling(rules, is_wanted)))
                weighed += filter(None, [next(found, None)])
        return max(weighed, key=lambda it: it[0])[1] if weighed else None

    def weighed(self, situation: Situation) -> tuple[float, Question] | None:
        """How many bits its answer is expected to give, and the question. None if it is no use."""
        try:
            question = Question(situation, describe(situation, self._likeliest))
        except FortyFivesError:
            return None
        usual = question.ruling(self._likeliest)
        if usual in (CANNOT, DEPENDS) or (refused := self._asked.get(situation, ())) is None:
            return None
        odds: dict[str, float] = defaultdict(float)
        for each in self._candidates:
            odds[question.ruling(each.rules)] += each.odds
        odds.pop(DEPENDS, None)
        odds[usual] = 1  # Those that agree with it differ in other ways, and are no rivals here.
        may_not_arise = odds.get(CANNOT, 0) > _MAY_NOT_ARISE * sum(odds.values())
        if may_not_arise or odds.keys() <= {usual, CANNOT}:
            return None
        odds = {said: it for said, it in odds.items() if said not in refused}
        if odds.keys() <= {CANNOT}:
            return None
        most = {0: _MOST_OFFERED, 1: MOST_VALUES_OFFERED}.get(len(question.keys), 1)
        offered = sorted(odds, key=lambda said: (said != usual, -odds[said]))[:most]
        not_offered = sum(odds[said] for said in odds if said not in offered)
        # If the likeliest game's own answer was turned down, the true one may be in no game here.
        told = bits([*(odds[said] for said in offered), not_offered + (usual in refused)])
        return told, question._replace(offered=tuple(offered))

    def _routines(self) -> Iterator[Routine]:
        """A question about each setting that is asked for outright, alone and in groups."""
        touched = {about for each in self._candidates for about in each.about}
        has_rivals = any(not each.about for each in self._candidates)
        keys = sorted((it for it in _ASKED_OUTRIGHT if has_rivals or it in touched), key=odds_of)
        yield from (Routine((key,)) for key in keys)
        open_keys = [key for key in keys if key in touched and key not in self._doubted]
        values = Routine(tuple(open_keys)).answer(self._likeliest)
        applying = [key for key, it in values.items() if it is not None]
        for tables in map(str.split, _TOGETHER):
            group = [key for key in applying if key.split(".")[0] in tables]
            if len(group) > 1:
                yield Routine(tuple(sorted(group[:_MOST_TOGETHER], key=[*SETTINGS].index)))

    def _telling(self, rules: Rules, may_search: bool) -> Iterator[Situation]:
        """Situations that may tell this game from the likeliest."""
        if may_search and (spot := _spot_between(self._likeliest, rules)):
            yield spot
        every = Routine(tuple(entry.key for entry in FIXED))
        ours, theirs = every.answer(self._likeliest), every.answer(rules)
        if may_search or ours["auction.bids"] == theirs["auction.bids"]:
            yield from (Routine((key,)) for key in ours if ours[key] != theirs[key])


@lru_cache(maxsize=1024)
def _spot_between(first: Rules, second: Rules) -> Situation | None:
    for ours, theirs in contrasts(first, second, quick=True, final_scores=False):
        # Whether an ace is demoted is given with a trick, so to ask about that would tell nothing.
        if ours == theirs or not isinstance(ours, Trick):
            return ours
    return None


def is_any_number(key: str) -> bool:
    """Whether it is a setting with too many values to offer them all."""
    setting = SETTINGS[key].setting if key in SETTINGS else None
    return bool(setting and isinstance(setting.kind, Number) and setting.kind.high > MOST_TO_LIST)
