"""Computer players. Each sees one seat's view and the compiled rules, and nothing else."""

import inspect
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol

from ..engine.actions import Action
from ..engine.view import View
from ..errors import BotError
from ..words import closest, fold, listed, quoted

LEVELS = {"random": ".chance:Chance", "standard": ".standard:Standard", "expert": ".expert:Expert"}


class Bot(Protocol):
    """Anything with `choose(view)` can play."""

    def choose(self, view: View) -> Action | str: ...


def expert_installed() -> bool:
    return find_spec("numba") is not None


def bot(name: str = "standard", seed: int = 0) -> Bot:
    """A player by level, or your own as `module:Class`, which is given `seed` if it takes one."""
    if fold(name) == "expert" and not expert_installed():
        raise BotError(
            "the expert needs the numba package: in the fortyfives folder, run "
            'pip install ".[expert]" (or just: pip install numba)'
        )
    if fold(name) in LEVELS:
        module, _, kind = LEVELS[fold(name)].partition(":")
        player: Bot = getattr(import_module(module, __name__), kind)(seed=seed)
        return player
    if ":" in name:
        return _own_bot(name, seed)
    near = closest(name, LEVELS)
    fix = f'did you mean "{near}"?' if near else f"try {listed([*LEVELS, 'module:Class'], 'or')}"
    raise BotError(f"there is no bot called {quoted(name)}; {fix}")


def _own_bot(name: str, seed: int) -> Bot:
    module, _, kind = name.rpartition(":")
    # An installed command does not look in the current folder, where a user's bot usually is.
    if (here := os.getcwd()) not in sys.path:  # noqa: PTH109
        sys.path.append(here)
    try:
        make = getattr(import_module(module.removesuffix(".py")), kind)
        player: Bot = make(seed=seed) if "seed" in inspect.signature(make).parameters else make()
    except Exception as error:
        text = f"the bot {quoted(name)} could not be made: {type(error).__name__}: {error}"
        raise BotError(text) from error
    if not callable(getattr(player, "choose", None)):
        raise BotError(f"the bot {quoted(name)} has no choose(view) method")
    return player
