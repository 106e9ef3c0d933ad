from collections.abc import Iterator

from ...rules.ruleset import Rules
from ...terms import Stage
from ...words import counted
from ..house import house_rule_sentence, penalty_sentence
from .topic import Topic


def winning_topics(rules: Rules) -> Iterator[Topic]:
    yield from _winning_a_match(rules)
    if (first_to := rules.ending.first_to) > 1:
        text = f"The first side to win {first_to} matches wins. Scores start afresh for each"
        yield Topic("series", "Series", f"{text}, and the deal moves left.")


def _winning_a_match(rules: Rules) -> Iterator[Topic]:
    ending = rules.ending
    if ending.hands and rules.pool:
        text = (
            f"Play {counted(ending.hands, 'hand')}, and then until the pool is empty and one side"
        )
        yield Topic("target", "Target", f"{text} leads. That side wins.")
        return
    if ending.hands:
        text = (
            f"The highest score after {counted(ending.hands, 'hand')} wins. Level leaders play on."
        )
        yield Topic("target", "Target", text)
        return
    when = "at once, even in mid-hand" if ending.mid_hand else "once the hand is played out"
    yield Topic("target", "Target", f"A side that reaches {ending.target} wins, {when}.")
    if ending.must_bid_to_win:
        text = (
            "Reaching the target wins only for a side that made its bid. "
            "One that got there defending wins on "
            "its next made bid, if it is then still on the target or above."
        )
        yield Topic("going-out", "Going out", text)
    elif rules.bidding:
        text = (
            "Reaching the target wins for any side, bidding or defending, unless it was just set."
        )
        yield Topic("going-out", "Going out", text)
    bonus = "" if rules.scoring.bonus_at_once else ", with the bonus counted last"
    winners = {
        "bidder": "the bidder's side",
        "highest": "the highest score",
        "trick-order": f"the first there, trick by trick{bonus}",
    }
    if ending.ties:
        order = "; failing that, ".join(winners[tie] for tie in ending.ties)
        text = f"If several sides could go out, the winner is {order}. If still level, play on."
    else:
        text = "If several sides could go out, play on."
    yield Topic("ties", "Ties", text)


def house_rules_topics(rules: Rules) -> Iterator[Topic]:
    holding = rules.bidding is not None and rules.bidding.dealer_hold != "no"
    for rule in rules.house.rules:
        text = house_rule_sentence(rule, holding=holding)
        yield Topic(f"house_rules.{rule.name}", f'"{rule.name}"', text, rule.name)
    if len(rules.house.rules) > 1:
        yield Topic(
            "order",
            "Order",
            "House rules that act at the same point in a hand apply in this order.",
        )
    if any(rule.then.outcome == "lose" for rule in rules.house.rules):
        yield Topic(
            "losing",
            "Losing",
            "When a side loses, the best other score wins. Level leaders play on.",
        )
    if rules.house.act_at(Stage.BIDDING):
        text = (
            "Limits on bidding are ignored in a hand where they would leave nobody an opening bid."
        )
        yield Topic("no-bid-left", "No bid left", text)


def customs_topics(rules: Rules) -> Iterator[Topic]:
    for name, custom in rules.model.customs.items():
        penalty = penalty_sentence(custom.penalty)
        yield Topic(f"customs.{name}", f'"{name}"', f"{custom.text} {penalty}".strip(), name)
