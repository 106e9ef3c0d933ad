"""The questions that an interview asks about settings, and the edit that each answer makes."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..cards import JOKER
from ..config.lookup.recipes import recipes, removal_of
from ..config.lookup.setting_words import setting_words
from ..config.reading.source import KeyPath
from ..config.schema.kinds import BidName, Number, Switch
from ..config.schema.outline import SETTINGS
from ..terms import HAND_SIZE
from .answers import chosen, is_yes, numbers_in
from .draft import Draft
from .edits import Edit, Item, setting_to, value_now, writing
from .labels import abbreviation

_ASKED_OF_EVERYONE = """
    deal.kiddie 30-for-60 auction.dealer_hold robbing.holder ranking.top_trumps ranking.off_suit
    play.renege play.trump_in scoring.best_trump_bonus scoring.back_to_zero pool.ante
    pool.tricks_to_win pool.jink match.target match.hands match.must_bid_to_win
"""
AS_IT_IS = "as it is"


class SettingQuestion(NamedTuple):
    text: str
    path: KeyPath  # The setting that it settles.
    offered: str  # The answer that Enter gives.
    edit: Callable[[str], Edit]  # Raises UnreadableError, which says what to type.
    choices: Sequence[str] = ()  # Answered by number, from 1.


def usual_questions(draft: Callable[[], Draft]) -> Iterator[SettingQuestion]:
    """What everyone is asked. It is lazy, so that none is about what the game has come to lack."""
    for key in _ASKED_OF_EVERYONE.split():
        rules = draft().rules
        if key == "30-for-60":
            if removal := removal_of(recipes()["thirty-for-sixty"], rules.settings):
                yield _thirty_for_sixty(writing(draft(), removal))
        elif draft().has(tuple(key.split("."))) and not (
            (key == "scoring.back_to_zero" and rules.ending.mid_hand)
            or (key == "match.hands" and not rules.ending.hands)
        ):
            yield about_setting(key, draft())


def about_setting(key: str, draft: Draft) -> SettingQuestion:
    entry, words = SETTINGS[key], setting_words()[key]
    assert entry.setting is not None
    kind, path = entry.setting.kind, entry.path
    now = abbreviation(value_now(draft, Item(entry)))
    now = entry.default if now is None else now

    def setting_it(value: object) -> Edit:
        return Edit() if value in (now, "") else setting_to(draft, Item(entry), value)

    def yes_or_no(is_so: bool, edit: Callable[[bool], Edit]) -> SettingQuestion:
        offered = "yes" if is_so else "no"
        return SettingQuestion(words.ask, path, offered, lambda answer: edit(is_yes(answer)))

    if key == "ranking.top_trumps":
        has_it = JOKER in draft.rules.deck
        return yes_or_no(
            has_it, lambda yes: setting_it(now if yes == has_it else _joker(str(now), yes))
        )
    if isinstance(kind, Switch):
        return yes_or_no(bool(now), setting_it)
    if words.choices:
        labels, values = [*words.choices], [*words.choices.values()]

        def picking(answer: str) -> Edit:
            return Edit() if answer == AS_IT_IS else setting_it(values[chosen(answer, labels)])

        offered = str(values.index(now) + 1) if now in values else AS_IT_IS
        return SettingQuestion(words.ask, path, offered, picking, labels)
    if isinstance(kind, Number | BidName):
        offered = "none" if now is False else str(now)

        def typed(answer: str) -> Edit:
            return Edit() if answer == offered else setting_it(_number_or_text(answer))

        return SettingQuestion(_with_limits(words.ask, kind), path, offered, typed)
    offered = ", ".join(map(str, now)) if isinstance(now, list) else str(now or "")
    return SettingQuestion(words.ask, path, offered, setting_it)


def _thirty_for_sixty(without: Edit) -> SettingQuestion:
    path = ("auction", "contracts", "30 for 60")
    text = 'Is "30 for 60" a bid of its own, above 30?'
    return SettingQuestion(text, path, "yes", lambda it: Edit() if is_yes(it) else without)


def _with_limits(question: str, kind: Number | BidName) -> str:
    """A question with what may be typed, where a form would have a button for each answer."""
    if not isinstance(kind, Number) or kind.high > HAND_SIZE:
        return question
    none = ", or none" if kind.off is False else ""
    return f"{question.removesuffix('?')} ({kind.low} to {kind.high}{none})?"


def _number_or_text(answer: str) -> object:
    numbers = numbers_in(answer)
    return numbers[0] if len(numbers) == 1 else answer


def _joker(top_trumps: str, wanted: bool) -> str:
    cards = [card for card in top_trumps.split() if card not in (str(JOKER), "none")]
    if wanted:
        cards.insert(cards.index("J") + 1 if "J" in cards else len(cards), str(JOKER))
    return " ".join(cards) or "none"
