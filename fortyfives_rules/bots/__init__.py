"""Computer players: making one by its name, and seating it in a match.

Each sees one seat's view and the compiled rules, and nothing else.
"""

import inspect
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, Protocol, TypeAlias

from ..engine.actions import Action
from ..engine.pack import seeded_number
from ..engine.view import View
from ..errors import BotError, FortyFivesError
from ..words import closest, fold, listed, quoted
from .readiness import require_expert

LEVELS = {
    "random": ".random_bot:RandomBot",
    "steady": ".steady:Steady",
    "standard": ".standard:Standard",
    "expert": ".expert:Expert",
}


class Bot(Protocol):
    """Anything with `choose(view)` can play."""

    def choose(self, view: View) -> Action: ...


# A level, `module:Class`, or the class or function itself.
BotMaker: TypeAlias = str | Callable[..., Bot]


def name_of(maker: BotMaker) -> str:
    return maker if isinstance(maker, str) else getattr(maker, "__name__", type(maker).__name__)


def bot(name: BotMaker = "standard", seed: int = 0) -> Bot:
    """A player by level, or your own, whose maker is given `seed` if it takes one."""
    if not isinstance(name, str) or ":" in name:
        return _own_bot(name, seed)
    if fold(name) == "expert":
        require_expert()
    if fold(name) in LEVELS:
        player: Bot = _imported(LEVELS[fold(name)])(seed=seed)
        return player
    near = closest(name, LEVELS)
    fix = f'did you mean "{near}"?' if near else f"try {listed([*LEVELS, 'module:Class'], 'or')}"
    raise BotError(f"there is no bot called {quoted(name)}; {fix}")


def _imported(name: str) -> Any:
    module, _, kind = name.rpartition(":")
    return getattr(import_module(module.removesuffix(".py"), __name__), kind)


def _own_bot(maker: BotMaker, seed: int) -> Bot:
    name = quoted(name_of(maker))
    if not isinstance(maker, str) and not callable(maker):
        raise BotError(f"give the bot's class, or a function that makes one, not {name} itself")
    # An installed command does not look in the current folder, where a user's bot usually is.
    if isinstance(maker, str) and (here := os.getcwd()) not in sys.path:  # noqa: PTH109
        sys.path.append(here)
    try:
        make = _imported(maker) if isinstance(maker, str) else maker
        player: Bot = make(seed=seed) if "seed" in inspect.signature(make).parameters else make()
    except Exception as error:
        text = f"the bot {name} could not be made: {type(error).__name__}: {error}"
        raise BotError(text) from error
    if not callable(getattr(player, "choose", None)):
        raise BotError(f"the bot {name} has no choose(view) method")
    return player


def for_each_seat(bots: BotMaker | Sequence[BotMaker], players: int) -> list[BotMaker]:
    names = [bots] if isinstance(bots, str) or not isinstance(bots, Sequence) else list(bots)
    if len(names) not in (1, players):
        raise BotError(f"name one bot, or one for each of the {players} seats, not {len(names)}")
    return names * (players // len(names))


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


def _failure(error: BaseException) -> str:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" ({trace.tb_frame.f_code.co_filename}, line {trace.tb_lineno})" if trace else ""
    if isinstance(error, SystemExit):
        return f"called sys.exit({'' if error.code is None else repr(error.code)}){where}"
    return f"raised {type(error).__name__}: {error}{where}"
