from collections.abc import Mapping, Sequence

from ..bots import LEVELS
from ..errors import BotError
from ..records.seats import HUMAN, Seats
from ..words import fold, quoted

YOU = "You"
USUAL_BOT = "standard"
_BOT_NAMES = ("Ann", "Bea", "Cal", "Dot", "Eli", "Fay", "Gus", "Hal", "Ida", "Joe")


def named_seats(played_by: Sequence[str], given: Sequence[str] | Mapping[int, str] = ()) -> Seats:
    """A list of names goes round from seat 0, except that just enough for the people are theirs."""
    players = len(played_by)
    humans = [seat for seat in range(players) if played_by[seat] == HUMAN]
    seats = humans if len(given) == len(humans) else range(len(given))
    names = dict(given if isinstance(given, Mapping) else zip(seats, given, strict=True))
    taken = {name.casefold() for name in names.values()}
    for seat in range(players):
        if seat not in names:
            wanted = [_BOT_NAMES[seat], *_BOT_NAMES]
            if seat in humans:
                wanted.insert(0, YOU if len(humans) == 1 else f"Player {humans.index(seat) + 1}")
            names[seat] = next(name for name in wanted if name.casefold() not in taken)
            taken.add(names[seat].casefold())
    return Seats.named([names[seat] for seat in sorted(names)], players, played_by)


def trusted(bot: str) -> str:
    """A saved match may have come from anyone, so it cannot have code imported."""
    if fold(bot) not in LEVELS:
        text = f"this match was played with the bot {quoted(bot)}; name it again, or name another"
        raise BotError(text)
    return bot
