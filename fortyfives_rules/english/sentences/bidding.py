from collections.abc import Iterator

from ...rules.ruleset import Rules
from ...terms import Stage
from ...words import counted, listed
from .topic import Topic


def auction_topics(rules: Rules) -> Iterator[Topic]:
    if (bidding := rules.bidding) is None:
        return
    yield Topic("bids", "Bids", f"The bids, lowest first: {listed(bidding.contracts)}.")
    turns = "each player has one turn" if bidding.rounds == "once" else "players take turns"
    until = "" if bidding.rounds == "once" else " Bidding goes round until all but one have passed."
    text = f"From the dealer's left, {turns} to pass or to outbid anyone. A pass is final.{until}"
    yield Topic("turns", "Turns", text)
    hold = "The dealer may hold: take the standing bid without raising it."
    again = "may then raise or pass, and the dealer may hold again."
    text = {
        "no": "The dealer cannot hold: to take the bid, they must raise it like anyone else.",
        "wins": f"{hold} That ends the auction.",
        "duel": f"{hold} The displaced bidder alone {again}",
        "reopens": f"{hold} Everyone who has not passed {again}",
    }[bidding.dealer_hold]
    yield Topic("holding", "Holding", text)
    if bidding.all_pass == "redeal":
        text = "If everyone passes, the next dealer deals again, and it does not count as a hand."
        if times := bidding.redeals_by_dealer:
            text = (
                f"If everyone passes, the same dealer deals again, up to {counted(times, 'time')} "
                "running, and then the deal moves left. A redeal does not count as a hand."
            )
    else:
        lowest = next(each for each in bidding.contracts if not each.blind)
        bid = f"exactly {bidding.stuck_bid}" if bidding.stuck_bid else f"{lowest} or higher"
        text = f"If all the others pass, the dealer is stuck, and must bid {bid}."
        if rules.house.act_at(Stage.BIDDING):
            text += " If house rules leave the dealer no bid, the next dealer deals again."
    yield Topic("all-pass", "All pass", text)
    if bidding.blind_bids:
        text = (
            f"A bid of {listed(bidding.blind_bids, 'or')} is made before looking at one's cards, "
            "and cannot be held. While such a bid is open, a player leaves their cards down until "
            "their turn, and then either bids blind, or looks and takes the turn as usual."
        )
        yield Topic("bidding-blind", "Bidding blind", text)
    if not rules.table.kiddie:
        text = "The winning bidder names trump."
    elif bidding.trump_before_kiddie:
        text = "The winning bidder names trump, and only then picks up the kiddie."
    else:
        text = "The winning bidder picks up the kiddie, and then names trump."
    yield Topic("trump", "Trump", text)


def draw_topics(rules: Rules) -> Iterator[Topic]:
    if (draw := rules.draw) is None:
        return
    if draw.keep_trumps != "nobody":
        who = "The bidder" if draw.keep_trumps == "bidder" else "A player"
        text = "may discard a trump only when holding more than five, and must then keep five."
        yield Topic("keeping-trumps", "Keeping trumps", f"{who} {text}")
    has_extra = rules.table.kiddie or rules.table.reserve
    to_five = " The bidder discards to exactly five cards." if has_extra else ""
    if draw.who == "nobody":
        to_five = " Everyone discards to exactly five cards." if rules.table.reserve else to_five
        yield Topic("drawing", "Drawing", f"Nobody draws.{to_five}")
        return
    kept = f"{draw.keep_at_least} to 5" if draw.keep_at_least < 5 else "5"
    text = f"discards face down, keeping {kept} cards, and is then filled to five."
    if draw.who == "everyone":
        yield Topic("draw", "Draw", f"Everyone {text}")
    else:
        yield Topic(
            "draw", "Draw", f"Everyone but the bidder {text} The bidder does not draw.{to_five}"
        )
    bidder = "the bidder" if draw.who == "everyone" else "the bidder's left"
    first = {"bidder-first": bidder, "dealer-first": "the dealer"}.get(
        str(draw.order), "the dealer's left"
    )
    text = (
        f"Once all have discarded, hands are filled in turn from {first}. "
        "If the stock runs out, the discards are shuffled to finish the draw."
    )
    yield Topic("filling", "Filling", text)
    if draw.dealer_takes_stock:
        text = (
            "In place of drawing, the dealer waits for the others to draw, takes every card left "
            "undealt, and discards to five."
        )
        yield Topic("the-stock", "The stock", text)


def partner_topics(rules: Rules) -> Iterator[Topic]:
    if (partner := rules.partner) is None:
        return
    text = (
        "Before the first lead, the bidder names aloud any card not in their hand. Its holder is "
        "their partner for the hand, and says nothing. If nobody holds it, the bidder plays alone."
    )
    yield Topic("calling", "Calling", text)
    text = "The others learn who the partner is when that card is played"
    if trick := partner.play_by_trick:
        text += f". If it is still held at trick {trick}, it must be played then, whatever is led"
    yield Topic("called-card", "Called card", f"{text}.")
    how = "gains or loses the same as the bidder" if partner.shares else "scores their own tricks"
    text = (
        "The two players' tricks and bonus count together, toward the bid and as the bidder's "
        f"points. The partner {how}, and each defender scores their own tricks. Only the bidder "
        "counts a set, or counts as the bidder in going out."
    )
    if partner.shares:
        text += " A partner who shares a set cannot go out."
    yield Topic("partners-score", "Partner's score", text)
