"""Sitting bots at a game, and holding them to the rules."""

from collections.abc import Sequence

from ..bots import Bot, BotMaker, bot, name_of
from ..engine.events import Event
from ..engine.game import Game
from ..engine.pack import seeded_number
from ..errors import BotError, FortyFivesError
from ..rules.ruleset import Rules
from ..words import quoted


def seat_bot(name: BotMaker, seed: int, seat: int) -> Bot:
    try:
        # Not the match's own seed, from which a bot could work out the deal.
        return bot(name, seed=seeded_number(seed, "bot", seat))
    except (BotError, KeyboardInterrupt):
        raise
    except BaseException as error:
        who = f"the bot {quoted(name_of(name))}"
        raise BotError(f"{who} could not be made: it {_failure(error)}") from error


def for_each_seat(bots: BotMaker | Sequence[BotMaker], players: int) -> list[BotMaker]:
    names = [bots] if isinstance(bots, str) or not isinstance(bots, Sequence) else list(bots)
    if len(names) not in (1, players):
        raise BotError(f"name one bot, or one for each of the {players} seats, not {len(names)}")
    return names * (players // len(names))


def take_turn(game: Game, player: Bot) -> list[Event]:
    """Make the bot's move. A user's bot can fail in any way, and is named when it does."""
    who = f"the bot {type(player).__name__} in seat {game.turn}"
    try:
        action = player.choose(game.view(game.turn))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotError(f"{who} {_failure(error)}") from error
    try:
        return game.apply(action)
    except FortyFivesError as error:
        raise BotError(f'{who} chose "{action}", but {error}') from error


def _failure(error: BaseException) -> str:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" ({trace.tb_frame.f_code.co_filename}, line {trace.tb_lineno})" if trace else ""
    if isinstance(error, SystemExit):
        return f"called sys.exit({'' if error.code is None else repr(error.code)}){where}"
    return f"raised {type(error).__name__}: {error}{where}"


def play_match(rules: Rules, names: Sequence[BotMaker], seed: int, max_deals: int) -> Game:
    game = Game(rules, seed, max_deals=max_deals)
    players = [seat_bot(name, seed, seat) for seat, name in enumerate(names)]
    while game.outcome is None:
        take_turn(game, players[game.turn])
    return game
