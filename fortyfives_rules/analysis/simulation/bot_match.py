from collections.abc import Sequence

from ...bots import LEVELS, BotMaker
from ...bots.seating import SeatedBot
from ...engine.game import Game
from ...rules.ruleset import Rules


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
