"""How two rulesets differ: topic by topic, and in positions that they rule on differently."""

from collections.abc import Mapping
from typing import NamedTuple

from ..config.lookup.setting_words import setting_words
from ..config.merging import FIXED
from ..config.pipeline import at_other_counts
from ..errors import PositionError
from ..rules.ruleset import Rules
from ..situations.contrasts import Contrast, contrasts
from ..situations.kinds import Routine, Situation
from ..situations.wording import describe, question, verdict
from ..terms import NAMED_TABLES
from ..words import as_sentence, fold, listed
from .rulebook import sections, topics_of
from .sentences import Topic

NO_SUCH_RULE = "No such rule."


class Difference(NamedTuple):
    """A topic or a position, and what each ruleset says of it."""

    subject: str
    first: str
    second: str


def differences(first: Rules, second: Rules) -> list[Difference]:
    return [*differences_by_topic(first, second).values()]


def differences_by_topic(first: Rules, second: Rules) -> dict[str, Difference]:
    """Where their rules sheets differ, under each topic's id. A rule's name makes no difference."""
    ours, theirs = topics_of(sections(first)), topics_of(sections(second))
    renamed = _renamed(ours, theirs)
    found = {}
    for topic in (ours | theirs).values():
        says = _text(first, ours, topic), _text(second, theirs, topic)
        if says[0] != says[1] and topic.id not in (*renamed, *renamed.values()):
            found[topic.id] = Difference(topic.title, *says)
    our_order, their_order = (
        {renamed.get(it.id, it.id): it.name for it in topics.values() if it.table == "house_rules"}
        for topics in (ours, theirs)
    )
    if [*our_order] != [*their_order] and {*our_order} == {*their_order}:
        orders = listed(our_order.values()), listed(their_order.values())
        found["order"] = Difference("Order of house rules", *orders)
    # What is said of other numbers of players has the rules' names in it.
    if found and all(id_.startswith("with-") for id_ in found):
        for id_ in _counts_alike(first, second):
            found.pop(id_, None)
    return found


def _renamed(ours: Mapping[str, Topic], theirs: Mapping[str, Topic]) -> dict[str, str]:
    """Our id for each of their house rules and customs that we have under another name."""
    unmatched = [it for it in ours.values() if it.table in NAMED_TABLES and it.id not in theirs]
    renamed = {}
    for topic in theirs.values():
        same = [it for it in unmatched if (it.table, it.text) == (topic.table, topic.text)]
        if same and topic.id not in ours:
            renamed[topic.id] = same[0].id
            unmatched.remove(same[0])
    return renamed


def _counts_alike(first: Rules, second: Rules) -> set[str]:
    """The ids of the topics for other numbers of players at which both play the same game."""
    ours, theirs = (at_other_counts(rules.model) for rules in (first, second))
    return {
        f"with-{count}"
        for count in ours.keys() & theirs.keys()
        if not differences_by_topic(Rules(ours[count]), Rules(theirs[count]))
    }


def _text(rules: Rules, own: Mapping[str, Topic], topic: Topic) -> str:
    """What these rules say on a topic, which they may lack."""
    if topic.id in own:
        return own[topic.id].text
    if topic.table != "contracts":
        return NO_SUCH_RULE
    bids = [fold(str(contract)) for contract in rules.bidding.playable] if rules.bidding else []
    return "The usual terms." if fold(topic.name) in bids else "No such bid."


def positions(first: Rules, second: Rules) -> list[Difference]:
    """The first position of each kind on which the two disagree. Each can arise in play."""
    return [in_words(contrast, first, second) for contrast in contrasts(first, second)]


def first_difference(first: Rules, second: Rules) -> Difference | None:
    """One situation that the two rule on differently, if any is found quickly."""
    if first.players == second.players and (first.bidding is None) == (second.bidding is None):
        for contrast in contrasts(first, second, quick=True):
            return in_words(contrast, first, second)
    topics = differences_by_topic(first, second)
    for entry in FIXED:
        routine = Routine((entry.key,))
        if routine.answer(first) != routine.answer(second):
            for topic in filter(topics.__contains__, setting_words()[entry.key].topics):
                subject = f"{describe(routine, first)} {question(routine)}".strip()
                return topics[topic]._replace(subject=subject)
    return None


def in_words(contrast: Contrast, first: Rules, second: Rules) -> Difference:
    games = first, second
    subject = max(map(describe, contrast, games), key=len)  # The one that leaves nothing out.
    if (first.bidding is None) != (second.bidding is None) and contrast.first.ask == "score":
        subject += " The bid counts only where there is an auction."
    return Difference(subject, *map(_ruling, contrast, games))


def _ruling(situation: Situation, rules: Rules) -> str:
    try:
        return verdict(situation, situation.answer(rules), rules)
    except PositionError as error:  # As when there is no joker.
        return as_sentence(error)
