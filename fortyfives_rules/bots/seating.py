from collections.abc import Callable, Sequence

from ..engine.actions import Action
from ..engine.pack import seeded_number
from ..engine.view import View
from ..errors import BotError, FortyFivesError
from ..words import quoted
from . import BotMaker, bot, name_of


class SeatedBot:
    """A bot in a match. A user's own can fail in any way, and is named when it does."""

    def __init__(self, name: BotMaker, seed: int, seat: int) -> None:
        try:
            # Not the match's own seed, from which a bot could work out the deal.
            self._bot = bot(name, seed=seeded_number(seed, "bot", seat))
        except (BotError, KeyboardInterrupt):
            raise
        except BaseException as error:
            who = f"the bot {quoted(name_of(name))}"
            raise BotError(f"{who} could not be made: it {_failure(error)}") from error
        self._who = f"the bot {type(self._bot).__name__} in seat {seat}"

    def choose(self, view: View) -> Action:
        try:
            return self._bot.choose(view)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotError(f"{self._who} {_failure(error)}") from error

    def make(self, action: Action, apply: Callable[[Action], object]) -> None:
        try:
            apply(action)
        except FortyFivesError as error:
            raise BotError(f'{self._who} chose "{action}", but {error}') from error


def for_each_seat(bots: BotMaker | Sequence[BotMaker], players: int) -> list[BotMaker]:
    names = [bots] if isinstance(bots, str) or not isinstance(bots, Sequence) else list(bots)
    if len(names) not in (1, players):
        raise BotError(f"name one bot, or one for each of the {players} seats, not {len(names)}")
    return names * (players // len(names))


def _failure(error: BaseException) -> str:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" ({trace.tb_frame.f_code.co_filename}, line {trace.tb_lineno})" if trace else ""
    if isinstance(error, SystemExit):
        return f"called sys.exit({'' if error.code is None else repr(error.code)}){where}"
    return f"raised {type(error).__name__}: {error}{where}"
