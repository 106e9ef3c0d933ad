"""The rules in English, topic by topic, each in whole sentences so that no condition is lost."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..cards import JOKER, RANKS, mention_in_words
from ..rules.bidding import Contract
from ..rules.draw import Draw, Robbing
from ..rules.following import ACE_OF_HEARTS, privileged
from ..rules.ruleset import Rules
from ..terms import HAND_SIZE, TRICKS, Stage
from ..words import capital, counted, fold, listed
from .house import house_rule_sentence, penalty_sentence

_ANY_CARD = "Any card may be played."


class Topic(NamedTuple):
    """One paragraph of the rules sheet.

    Its `id` is a fixed word, such as `all-pass`; or for something that a rules file names, it is
    `house_rules.NAME`, `customs.NAME` or `contracts.NAME`, and `name` is that name as spelt.
    """

    id: str
    label: str
    text: str
    name: str = ""

    @property
    def table(self) -> str:
        """The table of a rules file in which it is named, if it is."""
        return self.id.partition(".")[0] if self.name else ""

    @property
    def title(self) -> str:
        """A label that needs no heading above it."""
        kind = {"house_rules": "House rule ", "customs": "Custom "}.get(self.table, "")
        return kind + self.label


def who_plays(rules: Rules) -> str:
    if rules.partner:
        return f"{rules.players} play. Each keeps their own score, and the bidder calls a partner."
    if rules.sides == rules.players:
        return f"{rules.players} play, each alone."
    size = rules.players // rules.sides
    if rules.sides == 2:
        seating = "alternately"
    else:
        seating = "opposite each other" if size == 2 else f"{rules.sides} seats apart"
    return (
        f"{rules.players} play, in {rules.sides} teams of {size}. "
        f"Partners sit {seating} and score together."
    )


def table_topics(rules: Rules) -> Iterator[Topic]:
    yield Topic("players", "Players", f"{who_plays(rules)} Everything goes clockwise.")
    joker = " and a joker" if JOKER in rules.deck else ""
    yield Topic("deck", "Deck", f"The usual 52 cards{joker}.")


def ranking_topics(rules: Rules) -> Iterator[Topic]:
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
    yield Topic("always-trumps", "Always trumps", text)


def deal_topics(rules: Rules) -> Iterator[Topic]:
    table = rules.table
    text = "The first dealer is drawn at random, and the deal moves left each time."
    yield Topic("dealer", "Dealer", text)
    if table.cut:
        yield Topic("cut", "Cut", "The player on the dealer's right cuts.")
    if table.packets is None:
        how = "in any packets the dealer likes"
    else:
        how = "all at once" if len(table.packets) == 1 else ", then ".join(map(str, table.packets))
    yield Topic("packets", "Packets", f"Five cards each, from the dealer's left: {how}.")
    if rules.bidding and table.kiddie:
        face = {
            "never": "face down.",
            "when-taken": "face down. Everyone is shown it as the bidder takes it.",
            "from-the-deal": "face up, for all to see while they bid.",
        }[table.kiddie_face_up]
        text = (
            f"After the first packet, a kiddie of {counted(table.kiddie, 'card')} is dealt {face}"
        )
        yield Topic("kiddie", "Kiddie", text)
    elif rules.bidding:
        yield Topic("kiddie", "Kiddie", "There is no kiddie.")
    if table.reserve:
        text = (
            f"Each player is then dealt {counted(table.reserve, 'more card')}, face down. "
            "Everyone picks theirs up once trump is named."
        )
        yield Topic("reserve", "Reserve", text)
    if table.throw_in:
        high = (
            "ace, king, queen, jack or joker" if JOKER in rules.deck else "ace, king, queen or jack"
        )
        text = (
            f"A player dealt no {high} may show the hand on their first turn. The same dealer "
            "deals again, and it does not count as a hand."
        )
        yield Topic("throwing-in", "Throwing in", text)


def turn_up_topics(rules: Rules) -> Iterator[Topic]:
    if (robbing := rules.robbing) is None:
        return
    text = "There is no bidding. The next card is turned, and its printed suit is trump."
    yield Topic("trump", "Trump", text)
    if JOKER in rules.deck:
        text = (
            "If the joker is turned, the dealer takes it and discards, and another card is turned."
        )
        yield Topic("joker-turned", "Joker turned", text)
    rob = "rob: take the turned card for a face-down discard"
    text = f"If an ace is turned, the dealer {robbing.dealer} {rob}, before the first lead."
    unused = "A turned ace stays out of play."
    yield Topic("ace-turned", "Ace turned", unused if robbing.dealer == "no" else text)
    text = (
        f"A player dealt the ace of the trump suit {robbing.holder} {rob}, "
        f"before {'the first lead' if robbing.before_lead else 'playing their first card'}."
    )
    if robbing.may_announce:
        text += " They may instead tell the table that they hold it."
    nobody = "Holding the ace of trumps gives no right to the turned card."
    yield Topic("robbing", "Robbing", nobody if robbing.holder == "no" else text)
    if robbing.holder == "may":
        yield Topic("not-robbing", "Not robbing", _not_robbing(rules, robbing))


def _not_robbing(rules: Rules, robbing: Robbing) -> str:
    costs = []
    if robbing.demotes:
        costs.append(
            "that ace is the lowest trump for the hand and may not renege. The others learn this "
            "when it is played."
        )
    if robbing.bars_a_win:
        out = "win on that hand by reaching the target, or by a house rule that says it wins"
        costs.append(f"their side cannot {'take the pool' if rules.pool else out}.")
    if not costs:
        return "A holder who does not rob loses nothing by it."
    text = f"If the holder does not rob, {' Also, '.join(costs)}"
    escape = f" Telling the table escapes {'both' if costs[1:] else 'this'}."
    return text + escape if robbing.may_announce else text


def auction_topics(rules: Rules) -> Iterator[Topic]:
    if (bidding := rules.bidding) is None:
        return
    yield Topic("bids", "Bids", f"The bids, lowest first: {listed(bidding.contracts)}.")
    turns = "each player has one turn" if bidding.rounds == "once" else "players take turns"
    until = "" if bidding.rounds == "once" else " Bidding goes round until all but one have passed."
    whom = "anyone" if bidding.over_partner else "a rival"
    text = f"From the dealer's left, {turns} to pass or to outbid {whom}. A pass is final.{until}"
    yield Topic("turns", "Turns", text)
    if not bidding.over_partner:
        text = "While a side has the standing bid, its other players must pass in their turn."
        yield Topic("over-partner", "Partner's bid", text)
    provided = f", if it is {bidding.hold_from} or higher" if bidding.hold_from else ""
    hold = f"The dealer may hold: take the standing bid without raising it{provided}."
    again = "may then raise or pass, and the dealer may hold again."
    text = {
        "no": "The dealer cannot hold: to take the bid, they must raise it like anyone else.",
        "wins": f"{hold} A hold ends the auction.",
        "duel": f"{hold} Only the player who had the bid {again}",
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
    if bidding.must_hold_trump:
        text += " They must hold a card of the suit as they name it, going by its printed suit."
    yield Topic("trump", "Trump", text)
    if bidding.go_on != "no":
        yield Topic("going-on", "Going on", _going_on(rules, bidding.go_on == "top-card"))


def _going_on(rules: Rules, may_go_on_top: bool) -> str:
    text = (
        "In place of naming trump, the bidder may go on the kiddie: throw away all five cards, "
        "take the kiddie, and name a suit that is in it."
    )
    if may_go_on_top:
        text += (
            " Having seen it, they may throw that away too, and turn up and take the top card of "
            "the stock, whose suit is trump."
        )
        text += " A joker is kept, and another card turned." if JOKER in rules.deck else ""
    return f"{text} They are then filled to five in any case, and the bid is scored as usual."


def draw_topics(rules: Rules) -> Iterator[Topic]:
    if (draw := rules.draw) is None:
        return
    yield from _drawing(rules, draw)
    if draw.ace_digs:
        text = (
            "On their first turn to play, the holder of the ace of the trump suit may dig: turn "
            "the stock face up until a trump comes, and take it for a face-down discard. With no "
            "trump in the stock, they keep their card."
        )
        if rules.partner:
            text += " The called card is not discarded, and makes no partner once a card is led."
        yield Topic("digging", "Digging", text)


def _drawing(rules: Rules, draw: Draw) -> Iterator[Topic]:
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
    if draw.flips(HAND_SIZE):
        text += " A player who draws five cards gets the last face up, for all to see."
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
    if partner.is_called_early:
        text = (
            "Straight after naming trump, the bidder names aloud any card not in their hand. "
            "Nobody may discard it. Whoever holds it at the first lead is their partner for the "
            "hand, and says nothing. If the bidder gets it, or nobody does, the bidder plays alone."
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


def play_topics(rules: Rules) -> Iterator[Topic]:
    leader = {
        "bidder": "The bidder",
        "bidders-left": "The player on the bidder's left",
        "dealers-left": "The player on the dealer's left",
        "bidders-right": "The player on the bidder's right",
        "bidders-choice": "The bidder, or if the bidder prefers the player on their left,",
    }[rules.table.first_lead]
    yield Topic("first-lead", "First lead", f"{leader} leads to the first trick.")
    text = "The best trump wins, or else the best card of the suit led. The winner leads next."
    yield Topic("tricks", "Tricks", text)
    settings, play = rules.model, rules.model.play
    cards = privileged(settings, play.trump_in)
    if cards is None:
        duty = "either follow or play any trump"
    elif cards:
        duty = f"follow, or else trump with {listed(map(mention_in_words, cards), 'or')}"
    else:
        duty = "do so, and may not trump"
    void = "may play anything."
    if play.trump_when_void:
        void = "must trump, if they hold a trump"
        void += " that may not renege." if privileged(settings, play.renege) else "."
    text = f"A player who can follow suit must {duty}. A player who cannot {void}"
    yield Topic("off-suit-lead", "Off-suit lead", text if play.follow_off_suit else _ANY_CARD)
    yield Topic("trump-lead", "Trump lead", _on_a_trump(rules) if play.follow_trump else _ANY_CARD)
    if play.hearts_on_the_ace and str(ACE_OF_HEARTS) in settings.ranking.top_trumps:
        text = (
            "When the ace of hearts is led and hearts are not trump, a player with no trump must "
            "play a heart if they have one."
        )
        if privileged(settings, play.renege):
            text += " A player who reneges may play anything."
        yield Topic("hearts-on-the-ace", "Ace of hearts led", text)


def _on_a_trump(rules: Rules) -> str:
    play, text = rules.model.play, "A player who holds a trump must play one, any one."
    if not (cards := privileged(rules.model, play.renege)):
        return f"{text} No card may renege, not even the best."
    provided = {
        "higher-led": ", and outranks the card led,",
        "higher-played": ", and outranks every card in the trick so far,",
        "never": "",
    }[play.renege_unless]
    even = ", even if a higher trump is led" if play.renege_unless == "never" else ""
    return (
        f"{text} But {listed(map(mention_in_words, cards))} may renege: a player whose every trump "
        f"may renege{provided} may play anything{even}."
    )


def pool_topics(rules: Rules) -> Iterator[Topic]:
    if (pool := rules.pool) is None:
        return
    text = (
        f"As the deal begins, each player puts in {counted(pool.ante, 'counter')} if the pool is "
        f"empty, and {pool.after_spoil or 'nothing'} if it is not."
    )
    if pool.dealer_pays:
        text += f" The dealer pays {pool.dealer_pays} on top, every deal."
    if pool.cap:
        text += f" Nobody pays into a pool that already holds {pool.cap}."
    yield Topic("stakes", "Stakes", text)
    text = (
        f"The first side to take {pool.tricks_to_win} tricks takes the pool, and the hand ends "
        "there. If none does, the hand is spoilt and the pool stays."
    )
    yield Topic("taking-the-pool", "Taking the pool", text)
    if pool.jink:
        text = (
            f"A side that takes the first {pool.tricks_to_win} tricks may stop, or go on; whoever "
            f"took the last of them chooses. All five win the pool, and {pool.ante} more from each "
            "rival player. Losing a trick spoils the hand."
        )
        yield Topic("jinking", "Jinking", text)
    yield Topic("scores", "Scores", "A score is the counters won, less the counters paid.")


def scoring_topics(rules: Rules) -> Iterator[Topic]:
    if rules.pool:
        return
    scoring = rules.scoring
    yield Topic("trick-points", "Trick points", f"Each trick scores {scoring.trick}.")
    text = (
        f"The side that plays the best trump of the hand gets {scoring.bonus} more. "
        "If no trump is played, nobody does."
    )
    if rules.ending.mid_hand:
        text += " It is paid after the last trick, so not if the match ends sooner."
    none = "There is no bonus for the best trump"
    none += ", except by house rule." if rules.house.act_at(Stage.BONUS) else "."
    text = text if scoring.bonus else none
    if scoring.bonus_at_once:
        top = rules.model.ranking.top_trumps
        first = mention_in_words(top[0]) if top else "the highest trump of all"
        text += f" But {first} earns its bonus at once, with its trick."
    elif scoring.bonus_may_come_early:
        text += " Once the hand is played out, it is counted in the trick where that trump fell."
    yield Topic("bonus", "Bonus", text)
    if rules.bidding:
        text = (
            "A side that takes at least its bid scores all it took. One that falls short is set, "
            "and loses the amount of the bid. The other sides score what they took. "
            "Scores can go below zero."
        )
        yield Topic("made-or-set", "Made or set", text)
        for contract in rules.bidding.playable:
            if terms := bid_terms(contract):
                name = str(contract)
                yield Topic(f"contracts.{fold(name)}", f"Bid of {name}", terms, name)
    if scoring.back_to_zero is not None:
        text = (
            f"A side whose score lands exactly on {scoring.back_to_zero} after a hand, going up or "
            "down, returns to 0 before anyone can win. Passing over it does nothing."
        )
        yield Topic("back-to-zero", "Back to Zero", text)


def bid_terms(contract: Contract) -> str:
    """What a bid needs, scores and costs. Empty for a plain bid on the usual terms."""
    usual = contract.name == str(contract.needs) == str(contract.if_set)
    if usual and contract.if_made is None and contract.only_over is None and contract.draw:
        return ""
    needs = f"all {TRICKS} tricks" if contract.needs is None else f"{contract.needs} points"
    made = "the points taken" if contract.if_made is None else contract.if_made
    text = f"It needs {needs}. It scores {made} if made, and costs {contract.if_set} if set."
    if contract.only_over:
        text += f" It may be bid only over a bid of {contract.only_over}."
    return text if contract.draw else f"{text} Nobody draws; any kiddie is still taken."


def winning_topics(rules: Rules) -> Iterator[Topic]:
    yield from _winning_a_match(rules)
    first_dealer = rules.model.series.first_dealer
    if (first_to := rules.ending.first_to) > 1:
        text = f"The first side to win {first_to} matches wins. Scores start afresh for each"
        deal = ", and the deal moves left" if first_dealer == "next" else ""
        yield Topic("series", "Series", f"{text}{deal}.")
    if first_dealer != "next":
        losers = "losing side" if rules.sides == 2 else "losing side with the lowest score"
        text = (
            f"The {'winning side' if first_dealer == 'winners' else losers} deals first in the "
            "next match. Of its players, that is the first to the left of the last dealer."
        )
        if rules.sides == rules.players:
            loser = "loser" if rules.sides == 2 else "loser with the lowest score"
            who = "winner" if first_dealer == "winners" else loser
            text = f"The {who} deals first in the next match."
        yield Topic("next-match", "Next match", text)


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
            "Reaching the target wins only for a side that made its bid. One that got there "
            "defending wins on its next made bid, if it is then still on the target or above."
        )
        yield Topic("going-out", "Going out", text)
    elif rules.bidding:
        text = (
            "Reaching the target wins for any side, bidding or defending, unless it was just set."
        )
        yield Topic("going-out", "Going out", text)
    bonus = "" if rules.scoring.bonus_may_come_early else ", with the bonus counted last"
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
        name = rules.model.name_of("house_rules", rule.name)
        yield Topic(f"house_rules.{rule.name}", f'"{name}"', text, name)
    if len(rules.house.rules) > 1:
        text = "House rules that act at the same point in a hand apply in this order."
        yield Topic("order", "Order", text)
    if any(rule.then.outcome == "lose" for rule in rules.house.rules):
        text = "When a side loses, the best other score wins. Level leaders play on."
        yield Topic("losing", "Losing", text)
    if rules.house.act_at(Stage.BIDDING):
        text = (
            "Limits on bidding are ignored in a hand where they would leave nobody an opening bid."
        )
        yield Topic("no-bid-left", "No bid left", text)


def customs_topics(rules: Rules) -> Iterator[Topic]:
    for name, custom in rules.model.customs.items():
        penalty = penalty_sentence(custom.penalty)
        spelt = rules.model.name_of("customs", name)
        yield Topic(f"customs.{name}", f'"{spelt}"', f"{custom.text} {penalty}".strip(), spelt)


RANKING = "How the cards rank"
POOL, SCORING, HOUSE_RULES = "The pool", "Scoring", "House rules"
CUSTOMS = "Customs (not enforced)"
SECTIONS: dict[str, Callable[[Rules], Iterator[Topic]]] = {
    "The table": table_topics,
    RANKING: ranking_topics,
    "The deal": deal_topics,
    "Trump and robbing": turn_up_topics,
    "The auction": auction_topics,
    "The draw": draw_topics,
    "The called partner": partner_topics,
    "The play": play_topics,
    POOL: pool_topics,
    SCORING: scoring_topics,
    "Winning": winning_topics,
    HOUSE_RULES: house_rules_topics,
    CUSTOMS: customs_topics,
}
