"""The rules, topic by topic. Each topic is whole sentences, so no condition can go missing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..cards import JOKER, RANKS, mention_in_words
from ..rules.bidding import Contract
from ..rules.following import privileged
from ..rules.ruleset import Rules
from ..terms import TRICKS, Stage
from ..words import capital, counted, listed
from .house import house_rule_sentence


class Topic(NamedTuple):
    label: str
    text: str


def _table(rules: Rules) -> Iterator[Topic]:
    if rules.sides == rules.players:
        text = f"{rules.players} play, each alone."
    else:
        text = (
            f"{rules.players} play, in {rules.sides} teams of {rules.players // rules.sides}. "
            "Partners sit alternately and score together."
        )
    yield Topic("Players", text + " Everything goes clockwise.")
    joker = " and a joker" if JOKER in rules.deck else ""
    yield Topic("Deck", f"The usual 52 cards{joker}.")


def _ranking(rules: Rules) -> Iterator[Topic]:
    always = [
        mention_in_words(each) for each in rules.model.ranking.top_trumps if each not in RANKS
    ]
    if not always:
        text = "Only the cards of the trump suit are trumps."
    else:
        text = (
            f"{capital(listed(always))} {'is' if len(always) == 1 else 'are each'} a trump in "
            "every hand, and of no other suit. Leading such a card is a trump lead."
        )
    yield Topic("Always trumps", text)


def _deal(rules: Rules) -> Iterator[Topic]:
    table = rules.table
    yield Topic("Dealer", "The first dealer is drawn at random, and the deal moves left each time.")
    if table.cut:
        yield Topic("Cut", "The player on the dealer's right cuts.")
    if table.packets is None:
        how = "in any packets the dealer likes"
    else:
        how = "all at once" if len(table.packets) == 1 else ", then ".join(map(str, table.packets))
    yield Topic("Packets", f"Five cards each, from the dealer's left: {how}.")
    if rules.bidding and table.kiddie:
        cards = counted(table.kiddie, "card")
        yield Topic("Kiddie", f"After the first packet, a kiddie of {cards} is dealt face down.")
    elif rules.bidding:
        yield Topic("Kiddie", "There is no kiddie.")


def _turn_up(rules: Rules) -> Iterator[Topic]:
    if (robbing := rules.robbing) is None:
        return
    text = "There is no bidding. The next card is turned, and its printed suit is trump."
    yield Topic("Trump", text)
    if JOKER in rules.deck:
        text = (
            "If the joker is turned, the dealer takes it and discards, and another card is turned."
        )
        yield Topic("Joker turned", text)
    rob = "rob: take the turned card for a face-down discard"
    text = f"If an ace is turned, the dealer {robbing.dealer} {rob}, before the first lead."
    yield Topic("Ace turned", "A turned ace stays out of play." if robbing.dealer == "no" else text)
    text = (
        f"A player dealt the ace of the trump suit {robbing.holder} {rob}, "
        "before playing their first card."
    )
    nobody = "Holding the ace of trumps gives no right to the turned card."
    yield Topic("Robbing", nobody if robbing.holder == "no" else text)
    if robbing.holder == "may":
        penalties = {
            "none": "A holder who does not rob loses nothing by it.",
            "lowest-trump": "If the holder does not rob, that ace is the lowest trump for the "
            "hand and may not renege. The others learn this when it is played.",
            "cannot-win": "If the holder does not rob, their side cannot win on that hand by "
            "reaching the target, or by a house rule that says it wins.",
        }
        yield Topic("Not robbing", penalties[robbing.penalty])


def _auction(rules: Rules) -> Iterator[Topic]:
    if (bidding := rules.bidding) is None:
        return
    yield Topic("Bids", f"The bids, lowest first: {listed(bidding.contracts)}.")
    turns = "each player has one turn" if bidding.rounds == "once" else "players take turns"
    until = "" if bidding.rounds == "once" else " Bidding goes round until all but one have passed."
    text = f"From the dealer's left, {turns} to pass or to outbid anyone. A pass is final.{until}"
    yield Topic("Turns", text)
    hold = "The dealer may hold: take the standing bid without raising it."
    again = "may then raise or pass, and the dealer may hold again."
    text = {
        "no": "The dealer cannot hold: to take the bid, they must raise it like anyone else.",
        "wins": f"{hold} That ends the auction.",
        "duel": f"{hold} The displaced bidder alone {again}",
        "reopens": f"{hold} Everyone who has not passed {again}",
    }[bidding.dealer_hold]
    yield Topic("Holding", text)
    if bidding.all_pass == "redeal":
        text = "If everyone passes, the next dealer deals again, and it does not count as a hand."
    else:
        lowest = bidding.contracts[0]
        text = f"If all the others pass, the dealer is stuck, and must bid {lowest} or higher."
        if rules.house.act_at(Stage.BIDDING):
            text += " If house rules leave the dealer no bid, the next dealer deals again."
    yield Topic("All pass", text)
    if not rules.table.kiddie:
        text = "The winning bidder names trump."
    elif bidding.trump_before_kiddie:
        text = "The winning bidder names trump, and only then picks up the kiddie."
    else:
        text = "The winning bidder picks up the kiddie, and then names trump."
    yield Topic("Trump", text)


def _draw(rules: Rules) -> Iterator[Topic]:
    if (draw := rules.draw) is None:
        return
    to_five = " The bidder discards to exactly five cards." if rules.table.kiddie else ""
    if draw.who == "nobody":
        yield Topic("Draw", f"Nobody draws.{to_five}")
        return
    kept = f"{draw.keep_at_least} to 5" if draw.keep_at_least < 5 else "5"
    text = f"discards face down, keeping {kept} cards, and is then filled to five."
    if draw.who == "everyone":
        yield Topic("Draw", f"Everyone {text}")
    else:
        yield Topic("Draw", f"Everyone but the bidder {text} The bidder does not draw.{to_five}")
    bidder = "the bidder" if draw.who == "everyone" else "the bidder's left"
    first = bidder if draw.order == "bidder-first" else "the dealer's left"
    text = (
        f"Once all have discarded, hands are filled in turn from {first}. "
        "If the stock runs out, the discards are shuffled to finish the draw."
    )
    yield Topic("Filling", text)


def _play(rules: Rules) -> Iterator[Topic]:
    leader = {
        "bidder": "The bidder",
        "bidders-left": "The player on the bidder's left",
        "dealers-left": "The player on the dealer's left",
    }[rules.table.first_lead]
    yield Topic("First lead", f"{leader} leads to the first trick.")
    text = "The best trump wins, or else the best card of the suit led. The winner leads next."
    yield Topic("Tricks", text)
    settings = rules.model
    cards = privileged(settings, settings.play.trump_in)
    if cards is None:
        duty = "either follow or play any trump"
    elif cards:
        duty = f"follow, or else trump with {listed(map(mention_in_words, cards), 'or')}"
    else:
        duty = "do so, and may not trump"
    text = f"A player who can follow suit must {duty}. A player who cannot may play anything."
    yield Topic("Off-suit lead", text)
    text = "A player who holds a trump must play one, any one."
    if cards := privileged(settings, settings.play.renege):
        text += (
            f" But {listed(map(mention_in_words, cards))} may renege: a player whose every trump "
            "may renege, and outranks the card led, may play anything."
        )
    else:
        text += " No card may renege, not even the best."
    yield Topic("Trump lead", text)


def _scoring(rules: Rules) -> Iterator[Topic]:
    scoring = rules.scoring
    yield Topic("Trick points", f"Each trick scores {scoring.trick}.")
    text = (
        f"The side that plays the best trump of the hand gets {scoring.bonus} more. "
        "If no trump is played, nobody does."
    )
    text += (
        " It is paid after the last trick, so not if the match ends sooner." * rules.ending.mid_hand
    )
    none = "There is no bonus for the best trump"
    none += ", except by house rule." if rules.house.act_at(Stage.BONUS) else "."
    yield Topic("Bonus", text if scoring.bonus else none)
    if rules.bidding:
        text = (
            "A side that takes at least its bid scores all it took. One that falls short is set, "
            "and loses the amount of the bid. The other sides score what they took. "
            "Scores can go below zero."
        )
        yield Topic("Made or set", text)
        for contract in rules.bidding.contracts:
            if terms := _terms(contract):
                yield Topic(f"Bid of {contract}", terms)
    if scoring.back_to_zero is not None:
        text = (
            f"A side whose score lands exactly on {scoring.back_to_zero} after a hand, going up or "
            "down, returns to 0 before anyone can win. Passing over it does nothing."
        )
        yield Topic("Back to Zero", text)


def _terms(contract: Contract) -> str:
    """Empty for a plain bid on the usual terms."""
    usual = contract.name == str(contract.needs) == str(contract.if_set)
    if usual and contract.if_made is None and contract.only_over is None and contract.draw:
        return ""
    needs = f"all {TRICKS} tricks" if contract.needs is None else f"{contract.needs} points"
    made = "the points taken" if contract.if_made is None else contract.if_made
    text = f"It needs {needs}. It scores {made} if made, and costs {contract.if_set} if set."
    if contract.only_over:
        text += f" It may be bid only over a bid of {contract.only_over}."
    return text if contract.draw else f"{text} Nobody draws; any kiddie is still taken."


def _winning(rules: Rules) -> Iterator[Topic]:
    ending = rules.ending
    if ending.hands:
        text = (
            f"The highest score after {counted(ending.hands, 'hand')} wins. Level leaders play on."
        )
        yield Topic("Target", text)
        return
    when = "at once, even in mid-hand" if ending.mid_hand else "once the hand is played out"
    yield Topic("Target", f"A side that reaches {ending.target} wins, {when}.")
    if ending.must_bid_to_win:
        text = (
            "Reaching the target wins only for a side that made its bid. "
            "One that got there defending wins on "
            "its next made bid, if it is then still on the target or above."
        )
        yield Topic("Going out", text)
    elif rules.bidding:
        text = (
            "Reaching the target wins for any side, bidding or defending, unless it was just set."
        )
        yield Topic("Going out", text)
    winners = {
        "bidder": "the bidder's side",
        "highest": "the highest score",
        "trick-order": "the first there, trick by trick, with the bonus counted last",
    }
    if ending.ties:
        order = "; failing that, ".join(winners[tie] for tie in ending.ties)
        text = f"If several sides could go out, the winner is {order}. If still level, play on."
    else:
        text = "If several sides could go out, play on."
    yield Topic("Ties", text)


def _house_rules(rules: Rules) -> Iterator[Topic]:
    holding = rules.bidding is not None and rules.bidding.dealer_hold != "no"
    for rule in rules.house.rules:
        yield Topic(f'"{rule.name}"', house_rule_sentence(rule, holding=holding))
    if len(rules.house.rules) > 1:
        yield Topic(
            "Order", "House rules that act at the same point in a hand apply in this order."
        )
    if any(rule.then.outcome == "lose" for rule in rules.house.rules):
        yield Topic(
            "Losing", "When a side loses, the best other score wins. Level leaders play on."
        )
    if rules.house.act_at(Stage.BIDDING):
        text = (
            "Limits on bidding are ignored in a hand where they would leave nobody an opening bid."
        )
        yield Topic("No bid left", text)


RANKING = "How the cards rank"
SECTIONS: dict[str, Callable[[Rules], Iterator[Topic]]] = {
    "The table": _table,
    RANKING: _ranking,
    "The deal": _deal,
    "Trump and robbing": _turn_up,
    "The auction": _auction,
    "The draw": _draw,
    "The play": _play,
    "Scoring": _scoring,
    "Winning": _winning,
    "House rules": _house_rules,
}
