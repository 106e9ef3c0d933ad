"""What the kernels share: sets of cards as bits, the table of play, and random numbers."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from ...readiness import cache_stamp

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# The rows of a table of play. Each gives a set of cards for each card.
BEATS = 0  # What takes the trick from it.
PEERS = 1  # The cards just above it that differ from it in rank alone.
# Then come the duties that it sets when it is led, each in the three rows of a `Duty`.
OBLIGING, ALLOWED, ONCE_BEATEN = 2, 3, 4
DUTY_ROWS = 3

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
CACHED: list[Any] = []  # Every function that is kept on disk.


def compiled(function: _Function) -> _Function:
    function.__qualname__ += f"_{cache_stamp()}"  # numba names its cache files after this.
    try:
        CACHED.append(numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # There is no folder to keep the cache in, so compile on every run.
        return cast(_Function, numba.njit(**_OPTIONS)(function))
    return cast(_Function, CACHED[-1])


def inlined(function: _Function) -> _Function:
    """For helpers that make no array, and so can skip numba's costly counting of references."""
    options: dict[str, Any] = {**_OPTIONS, "_nrt": False}
    return cast(_Function, numba.njit(forceinline=True, **options)(function))


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    """One machine instruction on a set of cards."""

    def typed(_context: Any, cards: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(numba.boolean, False))

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


count = _instruction(lambda builder, cards, _: builder.ctpop(cards))
lowest = _instruction(lambda builder, cards, no: builder.cttz(cards, no))
_zeros_above = _instruction(lambda builder, cards, no: builder.ctlz(cards, no))


@inlined
def highest(cards: int) -> int:
    return 63 - _zeros_above(cards)


@inlined
def _obliging(table: Ints, duty: int, led: int, best: int) -> int:
    cards: int = table[OBLIGING + duty, led] | table[ONCE_BEATEN + duty, led] & ~table[BEATS, best]
    return cards


@inlined
def legal(table: Ints, hand: int, led: int, best: int) -> int:
    """`best` is the card that is winning the trick. Both are negative for the lead itself."""
    for duty in range(0, len(table) - OBLIGING if led >= 0 else 0, DUTY_ROWS):
        if hand & _obliging(table, duty, led, best):
            hand &= table[ALLOWED + duty, led]
            break
    return hand


@inlined
def shown_to_lack(table: Ints, card: int, led: int, best: int) -> int:
    lacks = 0
    for duty in range(0, len(table) - OBLIGING, DUTY_ROWS):
        if table[ALLOWED + duty, led] >> card & 1:
            break
        lacks |= _obliging(table, duty, led, best)
    return lacks


@inlined
def left_of(seat: int, players: int) -> int:
    return seat + 1 if seat + 1 < players else 0


@inlined
def next_rng(rng: int) -> int:
    """The next state of a linear congruential generator, which wraps at 64 bits."""
    return rng * 6364136223846793005 + 1442695040888963407


@inlined
def below(rng: int, limit: int) -> int:
    """A number from 0 up to the limit, from the state's high bits, which are the good ones."""
    return ((rng >> 33) & 0x7FFFFFFF) * limit >> 31


@inlined
def any_of(cards: int, rng: int) -> int:
    for _ in range(below(rng, count(cards))):
        cards &= cards - 1
    return lowest(cards)
