from collections.abc import Sequence

from ..bots import BotMaker
from ..bots.seating import SeatedBot
from ..engine.game import Game
from ..rules.ruleset import Rules


def play_match(rules: Rules, names: Sequence[BotMaker], seed: int, max_deals: int) -> Game:
    game = Game(rules, seed, max_deals=max_deals)
    players = [SeatedBot(name, seed, seat) for seat, name in enumerate(names)]
    while game.outcome is None:
        player = players[game.turn]
        player.make(player.choose(game.view(game.turn)), game.apply)
    return game
