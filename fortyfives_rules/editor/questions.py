"""What to ask about a table's rules, and what each answer changes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..cards import JOKER
from ..config.lookup.phrases import SMALL, words_of
from ..config.lookup.recipes import opening_at, recipes, removal_of
from ..config.lookup.setting_words import setting_words
from ..config.reading.source import KeyPath
from ..config.schema.kinds import BidName, Number, Switch
from ..config.schema.outline import SETTINGS
from ..config.schema.setting import REDEALT, STUCK, TARGET
from ..config.writing import abbreviated
from ..errors import UnreadableError
from .draft import Changes, Draft, value_at
from .typed_numbers import numbers_in

_ASKED_OF_EVERYONE = """
    deal.kiddie 30-for-60 auction.dealer_hold robbing.holder ranking.top_trumps ranking.off_suit
    play.renege play.trump_in scoring.best_trump_bonus scoring.back_to_zero pool.ante
    pool.tricks_to_win pool.jink match.target match.hands match.must_bid_to_win
"""
AS_IT_IS = "as it is"
_YES = frozenset(words_of("yes y yeah yep yup aye ok okay sure right correct true on"))
_NO = frozenset(words_of("no n nope nah false off"))


class Question(NamedTuple):
    text: str
    path: KeyPath  # The setting that it settles.
    offered: str  # The answer that Enter gives.
    changes: Callable[[str], Changes]  # Raises UnreadableError, which says what to type.
    choices: Sequence[str] = ()  # Answered by number, from 1.


def usual_questions(draft: Callable[[], Draft]) -> Iterator[Question]:
    """Lazy, so that each sees the answers before it, and none is about what the game lacks."""
    for key in _ASKED_OF_EVERYONE.split():
        rules = draft().rules
        if key == "30-for-60":
            if removal_of(recipes()["thirty-for-sixty"], rules.settings):
                yield _thirty_for_sixty(draft())
        elif draft().has(tuple(key.split("."))) and not (
            (key == "scoring.back_to_zero" and rules.ending.mid_hand)
            or (key == "match.hands" and not rules.ending.hands)
        ):
            yield about_setting(key, draft())


def companions(key: str) -> dict[str, object]:
    """What a setting takes for granted: to name a stuck dealer's bid is to stick the dealer."""
    setting = SETTINGS[key].setting
    scopes = setting.scopes if setting else ()
    implied = (STUCK, REDEALT, *[TARGET] * (key == "match.target"))
    return {scope.key: scope.value for scope in scopes if scope in implied}


def about_setting(key: str, draft: Draft, said: str = "") -> Question:
    """What the player `said` of it, if anything, decides the answer that is offered."""
    entry, words = SETTINGS[key], setting_words()[key]
    assert entry.setting is not None
    kind, path, heard = entry.setting.kind, entry.path, set(words_of(said))
    values = (value_at(abbreviated(game.settings), path) for game in draft.games.values())
    now = value_at(abbreviated(draft.rules.settings), path)
    now = next((it for it in (now, *values) if it is not None), entry.default)

    def setting_it(value: object) -> Changes:
        return {} if value == now else companions(key) | {key: value}

    def yes_or_no(is_so: bool, changes: Callable[[bool], Changes]) -> Question:
        offered = "yes" if ("no" not in heard if said else is_so) else "no"
        return Question(words.ask, path, offered, lambda answer: changes(is_yes(answer)))

    if key == "ranking.top_trumps":
        has_it = JOKER in draft.rules.deck
        return yes_or_no(has_it, lambda yes: {} if yes == has_it else {key: _joker(str(now), yes)})
    if isinstance(kind, Switch):
        return yes_or_no(bool(now), setting_it)
    if words.choices:
        return _menu(words.ask, path, words.choices, now, heard, setting_it)
    if isinstance(kind, Number | BidName):
        offered = _number_offered(kind, said, now)
        return Question(words.ask, path, offered, lambda it: setting_it(_number_or_text(it)))
    if key == "auction.bids":
        now = _bids_offered(numbers_in(said), draft)
    offered = ", ".join(map(str, now)) if isinstance(now, list) else str(now or "")
    return Question(words.ask, path, offered, lambda answer: {key: answer} if answer else {})


def is_yes(answer: str) -> bool:
    first = [*words_of(answer), ""][0]
    if first not in _YES | _NO:
        raise UnreadableError("answer yes or no")
    return first in _YES


def chosen(answer: str, choices: Sequence[str]) -> int:
    """The place, from 0, of the choice with this number or the only one with these words."""
    said, numbers = words_of(answer), numbers_in(answer)
    if len(said) == 1 and numbers:
        fitting = [numbers[0] - 1] if 0 < numbers[0] <= len(choices) else []
    else:
        telling = set(said) - SMALL or set(said)
        fitting = [at for at, it in enumerate(choices) if said and telling <= set(words_of(it))]
    if len(fitting) != 1:
        raise UnreadableError(f"type a number from 1 to {len(choices)}")
    return fitting[0]


def _menu(
    text: str,
    path: KeyPath,
    choices: Mapping[str, Any],
    now: object,
    heard: set[str],
    setting_it: Callable[[object], Changes],
) -> Question:
    labels, values = [*choices], [*choices.values()]
    echoes = [len(heard.intersection(words_of(label)) - SMALL) for label in labels]
    if max(echoes) and echoes.count(max(echoes)) == 1:
        offered = str(echoes.index(max(echoes)) + 1)
    else:
        offered = str(values.index(now) + 1) if now in values else AS_IT_IS

    def changes(answer: str) -> Changes:
        return {} if answer == AS_IT_IS else setting_it(values[chosen(answer, labels)])

    return Question(text, path, offered, changes, labels)


def _thirty_for_sixty(draft: Draft) -> Question:
    without = removal_of(recipes()["thirty-for-sixty"], draft.rules.settings)
    path = ("auction", "contracts", "30 for 60")
    return Question(
        'Do you play "30 for 60"?', path, "yes", lambda it: {} if is_yes(it) else without
    )


def _joker(top_trumps: str, wanted: bool) -> str:
    cards = [card for card in top_trumps.split() if card not in (str(JOKER), "none")]
    if wanted:
        cards.insert(cards.index("J") + 1 if "J" in cards else len(cards), str(JOKER))
    return " ".join(cards) or "none"


def _number_offered(kind: Number | BidName, said: str, now: object) -> str:
    limits = kind if isinstance(kind, Number) else Number()
    typed = [n for n in numbers_in(said) if n and limits.low <= n <= limits.high]
    if typed:
        return str(typed[0])
    turned_off = "no" in words_of(said) and limits.off is not None
    return "none" if now is False or turned_off else str(now)


def _number_or_text(answer: str) -> object:
    numbers = numbers_in(answer)
    return numbers[0] if len(numbers) == 1 else answer


def _bids_offered(typed: list[int], draft: Draft) -> list[int | str]:
    bids = [*draft.rules.model.auction.bids]
    if len(typed) > 2:
        return [*sorted(set(typed)), *(bid for bid in bids if isinstance(bid, str))]
    is_an_opening = typed and 0 < min(typed) < max(b for b in (0, *bids) if isinstance(b, int))
    return opening_at(min(typed), draft.rules.settings) if is_an_opening else bids
