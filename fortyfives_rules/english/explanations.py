"""What each decision means at this table, in a line that a newcomer can follow."""

from collections.abc import Iterator

from ..engine.actions import Announce, Bid, Discards, GoOnKiddie, Hold, Look, Play
from ..engine.view import View, may_rob, playable, why_card
from ..rules.bidding import Contract
from ..rules.ruleset import Rules
from ..terms import HAND_SIZE, TRICKS, Stage
from ..words import capital, counted
from .sentences import bid_terms


def dealing(view: View) -> Iterator[str]:
    yield "Deal 3 2 gives each player three cards, and then two more. Every way comes to five."


def bidding(view: View) -> Iterator[str]:
    """A line for each unusual bid, a hold or a look, if any is on offer; or else for plain bids."""
    rules, legal = view.rules, view.legal_actions()
    assert rules.bidding is not None
    named = {move.bid for move in legal if type(move) is Bid} | {str(view.contract)}
    unusual = [
        it for it in rules.bidding.playable if it.name in named and (bid_terms(it) or it.blind)
    ]
    lines = [_bid(each) for each in unusual]
    if Hold() in legal:
        lines.append(f"Hold: as dealer, take the {view.contract} without raising it.")
    if Look() in legal:
        lines.append("Look: see your cards, and give up bidding blind.")
    if not lines:
        bonus = f", and the best trump {rules.scoring.bonus}" if rules.scoring.bonus else ""
        lines = [
            f"A trick is {rules.scoring.trick}{bonus}. Take less than your bid, and you lose it."
        ]
    if rules.house.act_at(Stage.POINTS) or rules.house.act_at(Stage.BONUS):
        lines[-1] += " House rules may change the score."
    yield from lines


def _bid(bid: Contract) -> str:
    needs = f"all {TRICKS} tricks" if bid.needs is None else counted(bid.needs, "point")
    made = "what you take" if bid.if_made is None else bid.if_made
    text = f"{capital(bid.name)}: take {needs} to score {made}, or else lose {bid.if_set}."
    text += " It is bid before you look." if bid.blind else ""
    return text if bid.draw else f"{text} Nobody draws."


def naming_trump(view: View) -> Iterator[str]:
    bidding = view.rules.bidding
    held = " It must be one that you hold." if bidding and bidding.must_hold_trump else ""
    yield f"The suit that you name beats every other in this hand.{held}"


def discarding(view: View) -> Iterator[str]:
    discards = view.legal_actions()
    assert isinstance(discards, Discards)
    is_filled = len(view.hand) - discards.most < HAND_SIZE
    yield f"Thrown cards go face down, and you {'draw up to' if is_filled else 'keep'} five."


def calling(view: View) -> Iterator[str]:
    yield "Whoever holds that card is your partner, in secret. If nobody does, you play alone."


def robbing(view: View) -> Iterator[str]:
    if not may_rob(view):
        yield "Only the ace of trumps may rob: swap a card for the turned one."
        return
    yield "Rob: take the turned card, and throw away the one that you pick."
    if Announce() in view.legal_actions():
        yield "Announce: tell the table that you hold the ace, and leave the card."


def playing(view: View) -> Iterator[str]:
    barred = [card for card in view.hand if Play(card) not in view.legal_actions()]
    if barred and playable(view):
        yield f"{capital(why_card(view, barred[0]).text)}."
    else:
        yield "Play any card. The best trump wins, or else the best of the suit led."


def jinking(view: View) -> Iterator[str]:
    assert view.rules.pool is not None
    yield (
        f"Jink: take all {TRICKS} tricks for the pool and {view.rules.pool.ante} more from each "
        "rival. Lose one, and you win nothing."
    )


def leading(view: View) -> Iterator[str]:
    yield "The leader plays first, and sets the suit. The last to play has seen every other card."


def throwing_in(view: View) -> Iterator[str]:
    yield "Throw in: show your cards, and the same dealer deals again. Nobody scores."


def going_on(view: View) -> Iterator[str]:
    if GoOnKiddie() in view.legal_actions():
        yield "Go on the kiddie: swap your hand for it, and name a suit that is in it."
    else:
        yield "Go on the top card: swap your hand for the stock's top card, whose suit is trump."


def digging(view: View) -> Iterator[str]:
    yield "Dig: throw away the card that you pick, for the next trump in the stock."


def spoilt(rules: Rules) -> str:
    assert rules.pool is not None
    jink = ", or a jink fails" if rules.pool.jink else ""
    why = f"nobody takes {rules.pool.tricks_to_win} tricks{jink}"
    return f"A hand is spoilt when {why}. The pool waits for the next."
