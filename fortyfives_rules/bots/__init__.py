"""Computer players. Each sees one seat's view and the compiled rules, and nothing else."""

import inspect
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, Protocol, TypeAlias

from ..engine.actions import Action
from ..engine.view import View
from ..errors import BotError
from ..words import closest, fold, listed, quoted
from .readiness import ready_expert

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
    if fold(name) == "expert" and (fault := ready_expert().fault):
        raise BotError(fault)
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
