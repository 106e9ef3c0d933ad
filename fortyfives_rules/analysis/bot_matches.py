"""Playing a match between bots, and a few trial matches to see whether some rules let one end."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..bots import LEVELS, BotMaker, SeatedBot
from ..engine.events import HouseRuleFired
from ..engine.game import Game
from ..rules.ruleset import Rules
from ..terms import TRICKS

MOST_MATCHES = 8
MANY = 3  # This many endless matches are no accident.
_FEWEST_DEALS, _MOST_DEALS = 60, 200


def play_match(rules: Rules, names: Sequence[BotMaker], seed: int, max_deals: int) -> Game:
    game = Game(rules, seed, max_deals=max_deals)
    players = [SeatedBot(name, seed, seat) for seat, name in enumerate(names)]
    is_ours = [isinstance(name, str) and name in LEVELS for name in names]
    while game.outcome is None:
        seat, legal = game.turn, game.legal_actions()
        if len(legal) == 1 and is_ours[seat]:
            game.apply(legal[0])  # Ours keep no state, so they need not be asked.
        else:
            players[seat].make(players[seat].choose(game.view(seat)), game.apply)
    return game


class Trial(NamedTuple):
    """How some matches between standard bots went."""

    limit: int  # Of deals in a match.
    lengths: list[int]  # The hands in each match that ended.
    endless: int
    fired: Counter[str]  # How often each house rule fired in the endless matches.

    @property
    def seldom_ends(self) -> bool:
        return self.endless >= MANY


@lru_cache(maxsize=16)
def try_matches(rules: Rules) -> Trial:
    """Play until the answer is plain, which for usual rules takes a fraction of a second."""
    limit, lengths, endless = _limit(rules), [], 0
    fired: Counter[str] = Counter()
    for seed in range(MOST_MATCHES if (rules.ending.hands or 0) < limit else 0):
        game = play_match(rules, ["standard"] * rules.players, seed, limit)
        if game.outcome and game.outcome.winner is not None:
            lengths.append(game.hands_played)
        else:
            endless += 1
            fired.update(event.rule for event in game.events if type(event) is HouseRuleFired)
        enough = len(lengths) >= 3 and sum(lengths) >= 30
        if endless == MANY or (enough and not endless and 2 * max(lengths) <= limit):
            break
    return Trial(limit, lengths, endless, fired)


def _limit(rules: Rules) -> int:
    """Several times the hands that a match would take if every side had an even share."""
    points = TRICKS * rules.scoring.trick + rules.scoring.bonus
    hands = rules.ending.hands or (rules.ending.target or 0) * rules.sides / points
    return min(max(round(5 * hands), _FEWEST_DEALS), _MOST_DEALS)
