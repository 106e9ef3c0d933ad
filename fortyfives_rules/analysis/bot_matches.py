"""Playing a match between bots, and a few trial matches to see whether some rules let one end."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..bots import LEVELS, BotMaker, SeatedBot
from ..bots.standard import Standard
from ..bots.standard.bidding import plain_call
from ..engine.actions import Action
from ..engine.events import HouseRuleFired
from ..engine.game import Game, deals
from ..engine.view import View
from ..rules.ruleset import Rules
from ..terms import TRICKS

MOST_MATCHES = 8
MANY = 3  # This many endless matches are no accident.
_FEWEST_DEALS, _MOST_DEALS = 60, 200
# Work is counted in players dealt to, and not by a clock, so that the answer is always the same.
MOST_WORK = 5000
_RULES_AS_SLOW_AS_PLAY = 60


class TrialBot(Standard):
    """Bids by its cards alone. To weigh the score as well takes many times as long."""

    def _call(self, view: View) -> Action:
        return plain_call(view)


def play_match(rules: Rules, names: Sequence[BotMaker], seed: int, max_deals: int) -> Game:
    game = Game(rules, seed, max_deals=max_deals)
    players = [SeatedBot(name, seed, seat) for seat, name in enumerate(names)]
    is_ours = [name is TrialBot or (isinstance(name, str) and name in LEVELS) for name in names]
    while game.outcome is None:
        seat, legal = game.turn, game.legal_actions()
        if len(legal) == 1 and is_ours[seat]:
            game.apply(legal[0])  # Ours keep no state, so they need not be asked.
        else:
            players[seat].make(players[seat].choose(game.view(seat)), game.apply)
    return game


class Trial(NamedTuple):
    """How some matches between bots went."""

    limit: int  # Of deals in a match.
    lengths: list[int]  # The hands in each match that ended.
    endless: int
    fired: Counter[str]  # How often each house rule fired in the endless matches.
    work: float

    @property
    def seldom_ends(self) -> bool:
        """A trial of slow rules is cut short, so this goes by the share that were endless."""
        return self.endless > 0 and self.endless * MOST_MATCHES >= MANY * self.played

    @property
    def played(self) -> int:
        return self.endless + len(self.lengths)


class _TrialMatch(NamedTuple):
    hands: int | None  # None if nobody won.
    deals: int
    fired: list[str]


@lru_cache(maxsize=128)
def _trial_match(rules: Rules, seed: int, limit: int) -> _TrialMatch:
    game = play_match(rules, [TrialBot] * rules.players, seed, limit)
    if game.outcome and game.outcome.winner is not None:
        return _TrialMatch(game.hands_played, len(deals(game)), [])
    return _TrialMatch(None, limit, [it.rule for it in game.events if type(it) is HouseRuleFired])


def try_matches(rules: Rules, most_work: float = MOST_WORK) -> Trial:
    """Play until the answer is plain, or there is no time for another match."""
    limit, lengths, endless, work = _limit(rules), [], 0, 0.0
    fired: Counter[str] = Counter()
    for seed in range(MOST_MATCHES if (rules.ending.hands or 0) < limit else 0):
        if work >= most_work:
            break
        match = _trial_match(rules, seed, limit)
        work += match.deals * rules.players * (1 + len(rules.house.rules) / _RULES_AS_SLOW_AS_PLAY)
        if match.hands is None:
            endless += 1
            fired.update(match.fired)
        else:
            lengths.append(match.hands)
        enough = len(lengths) >= 3 and sum(lengths) >= 30
        if endless == MANY or (enough and not endless and 2 * max(lengths) <= limit):
            break
    return Trial(limit, lengths, endless, fired, work)


class Trials:
    """Several trials, which share the time for one."""

    def __init__(self) -> None:
        self._work_left: float = MOST_WORK

    def of(self, rules: Rules) -> Trial:
        trial = try_matches(rules, self._work_left)
        self._work_left -= trial.work
        return trial


def _limit(rules: Rules) -> int:
    """Several times the hands that a match would take if every side had an even share."""
    points = TRICKS * rules.scoring.trick + rules.scoring.bonus
    hands = rules.ending.hands or (rules.ending.target or 0) * rules.sides / points
    return min(max(round(5 * hands), _FEWEST_DEALS), _MOST_DEALS)
