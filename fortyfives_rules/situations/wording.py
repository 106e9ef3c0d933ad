"""A situation and its answer in a few sentences."""

from collections.abc import Iterator, Sequence

from ..cards import RANK_NAMES, RANKS, SUIT_NAMES, Card, Style
from ..config.lookup.setting_words import setting_words
from ..rules.bidding import Auction
from ..rules.possible_hands import NOBODY
from ..rules.ruleset import Rules
from ..words import capital, counted, listed
from .flags import SIDES
from .kinds import HOLD, LOOK, PASS, Answer, Bids, Legal, Routine, Score, Situation, Trick

# When a routine comes up, by its setting or else its table.
_SCENES = {
    "table": "You sit down to play.",
    "deal": "It is your deal.",
    "trump": "The cards have been dealt.",
    "robbing": "A spade is turned up for trump.",
    "auction": "The cards have been dealt, and it is time to bid.",
    "auction.name_trump": "You have won the bidding, and the kiddie is yours.",
    "auction.redeals_by_dealer": "Everyone has passed, the dealer too.",
    "auction.must_hold_trump": "You have won the bidding, and are about to name trump.",
    "auction.go_on": "You have won the bidding, with a poor hand.",
    "partner": "You have won the bidding, and need a partner.",
    "play": "The cards are being played.",
    "series.first_dealer": "A match is over, and you are about to play another.",
    "draw": "Trump has been named, and it is time to discard.",
    "play.first_lead": "Everyone has five cards, and play is about to begin.",
    "pool": "The counters are on the table.",
    **dict.fromkeys(("scoring", "match", "series"), "You are keeping the score."),
}
_QUESTIONS = {
    "legal": "Which may you play?",
    "trick": "Which card takes the trick?",
    "bid": "What comes next?",
    "score": "What do you write down?",
    "table.players": "How many of you usually play?",
    "ranking.top_trumps": "Which cards are the best trumps, highest first?",
}


def describe(situation: Situation, rules: Rules, style: Style = Style.SYMBOLS) -> str:
    match situation:
        case Legal():
            sentences = _hand_held(situation, style)
        case Trick():
            sentences = _trick_played(situation, style)
        case Bids():
            sentences = _auction_so_far(situation, rules)
        case Score():
            sentences = _hand_played(situation, style)
        case Routine(keys=keys):
            sentences = iter([_SCENES.get(keys[0]) or _SCENES.get(keys[0].partition(".")[0], "")])
    return " ".join(sentences)


def question(situation: Situation) -> str:
    """What a player is asked about it."""
    if not isinstance(situation, Routine):
        return _QUESTIONS[situation.ask]
    if len(keys := situation.keys) > 1:
        return "Is all of this so at your table?"
    return _QUESTIONS.get(keys[0]) or setting_words()[keys[0]].ask or "Which is yours?"


def verdict(
    situation: Situation, answer: Answer, rules: Rules, style: Style = Style.SYMBOLS
) -> str:
    """What happens, without the reasons."""
    match situation:
        case Legal(hand=hand):
            cards = [f"the {style.card(Card(card))}" for card in answer["legal"]]
            if len(cards) == len(hand) > 1:
                return f"You may play {'either' if len(hand) == 2 else 'any of them'}."
            return f"You {'may play only' if cards[1:] else 'must play'} {listed(cards, 'or')}."
        case Trick():
            return f"The {style.card(Card(answer['card']))} wins."
        case Bids():
            return _calls_open(situation, answer, rules)
    assert isinstance(situation, Score)
    return " ".join(_result(situation, answer))


def reasons(answer: Answer, rules: Rules) -> Iterator[str]:
    """Why a hand's score or ending is not the plain one, if it is not."""
    for name in dict.fromkeys(each["rule"] for each in answer.get("house_rules", ())):
        if answer["setting"] != f"house_rules.{name}":
            yield f'The house rule "{rules.model.name_of("house_rules", name)}" applies.'
    for line in answer.get("lines", ()):
        if line["kind"] == "back-to-zero":
            yield f"{SIDES[line['side']]} landed on {-line['points']}, and so went back to zero."
    if "lines" in answer and answer["reason"] and answer["setting"] != "match.target":
        subject = "" if answer["winner"] is None else f"{SIDES[answer['winner']]} "
        yield capital(f"{subject}{answer['reason']}.")


def _result(spot: Score, answer: Answer) -> Iterator[str]:
    if answer["made"] is not None:
        yield f"The bid is {'made' if answer['made'] else 'set'}."
    if answer["pool"] is not None:
        takers = [SIDES[line["side"]] for line in answer["lines"] if line["kind"] == "pool"]
        jinked = " with a jink" if any(it["kind"] == "jink" for it in answer["lines"]) else ""
        spoilt = f"The hand is spoilt, and the pool holds {answer['pool']}"
        yield f"{f'{takers[0]} takes the pool{jinked}' if takers else spoilt}."
    before = spot.scores or [0] * len(answer["scores"])
    moves = [
        f"{side} {'stays on' if new == old else 'goes to'} {new}"
        for side, old, new in zip(SIDES, before, answer["scores"], strict=False)
    ]
    yield f"{'Counting the stakes, ' if answer['pool'] is not None else ''}{listed(moves)}."
    yield outcome_of_match(answer)


def outcome_of_match(answer: Answer) -> str:
    winner = answer["winner"]
    counts = f", which counts as {answer['counts_as']}" if answer["counts_as"] > 1 else ""
    return "The match goes on." if winner is None else f"{SIDES[winner]} wins the match{counts}."


def _on_scores(scores: Sequence[int]) -> str:
    first, *rest = scores
    return listed([f"A is on {first}", *(f"{SIDES[at]} on {it}" for at, it in enumerate(rest, 1))])


def _demotion(demoted: Card | None, style: Style) -> Iterator[str]:
    if demoted:
        yield f"The holder of the {style.card(demoted)} did not rob."


def _hand_held(spot: Legal, style: Style) -> Iterator[str]:
    played = f", {listed(f'the {style.card(it)}' for it in spot.played)} played on it,"
    lead = "you lead from"
    if spot.led:
        lead = f"the {style.card(spot.led)} is led{played if spot.played else ''} and you hold"
    yield f"With {SUIT_NAMES[spot.trump]} trump, {lead} {style.cards(spot.hand)}."
    yield from _demotion(spot.demoted, style)
    if spot.called:
        trick = f", and this is trick {spot.trick}" if spot.trick else ""
        yield f"The bidder called the {style.card(spot.called)}{trick}."


def _trick_played(spot: Trick, style: Style) -> Iterator[str]:
    led, *rest = (f"the {style.card(card)}" for card in spot.cards)
    played = f", and then {'comes' if len(rest) == 1 else 'come'} {listed(rest)}" if rest else ""
    yield f"With {SUIT_NAMES[spot.trump]} trump, {led} is led{played}."
    yield from _demotion(spot.demoted, style)


def _standing(spot: Bids | Score) -> Iterator[str]:
    if spot.players:
        yield f"There are {spot.players} players."
    hand = f"in hand {spot.hand_number}, " if spot.hand_number > 1 else ""
    if spot.scores or hand:
        yield capital(f"{hand}{_on_scores(spot.scores) if spot.scores else 'nobody has scored'}.")
    for side, sets in enumerate(spot.sets or ()):
        if sets:
            times = {1: "once", 2: "twice"}.get(sets, f"{sets} times")
            yield f"{SIDES[side]} has been set {times}."


def _player(spot: Bids, auction: Auction, seat: int) -> str:
    """A player, by their place in the bidding, and by their side too where it has a score."""
    place = auction.table.from_left_of[auction.dealer].index(seat) + 1
    side = f" ({SIDES[auction.table.teams.side(seat)]})" if spot.scores else ""
    return ("the dealer" if seat == auction.dealer else f"player {place}") + side


def _auction_so_far(spot: Bids, rules: Rules) -> Iterator[str]:
    yield from _standing(spot)
    verbs = {PASS: "passes", HOLD: "holds", LOOK: "looks at their cards"}
    said = [
        f"{_player(spot, auction, auction.waiting[0])} {verbs.get(call.lower(), f'bids {call}')}"
        for auction, call in zip(spot.auctions(rules), spot.bids, strict=False)
    ]
    yield f"From the dealer's left, {listed(said)}." if said else "The bidding is about to begin."


def _calls_open(spot: Bids, answer: Answer, rules: Rules) -> str:
    auction = spot.auctions(rules)[-1]
    if not auction.waiting:
        if auction.bidder is None:
            return "Nobody has bid, so the cards are dealt again."
        bidder = _player(spot, auction, auction.bidder)
        return f"The bidding is over, and {bidder} has it at {auction.high}."
    words = [call for call in answer["legal"] if call in (PASS, HOLD)]
    bids = [call for call in answer["legal"] if call not in words]
    choices = [*words, *([f"bid {listed(bids, 'or')}"] if bids else [])]
    duty = "may" if PASS in words and len(choices) > 1 else "must"
    return f"{capital(_player(spot, auction, auction.waiting[0]))} {duty} {listed(choices, 'or')}."


def _hand_played(spot: Score, style: Style) -> Iterator[str]:
    yield from _standing(spot)
    if spot.dealer is not None:
        yield f"{SIDES[spot.dealer]} deals."
    if spot.bidder is not None:
        called = "" if spot.partner is None else f", and {SIDES[spot.partner]} has the called card"
        called = ", and nobody has the called card" if spot.partner == NOBODY else called
        yield f"{SIDES[spot.bidder]} bids {spot.bid}{called}."
    if spot.cannot_win:
        yield f"{listed(SIDES[side] for side in spot.cannot_win)} had the ace, and did not rob."
    if spot.trick_winners:
        yield f"The tricks go to {', '.join(SIDES[side] for side in spot.trick_winners)}."
    elif taken := [(SIDES[side], count) for side, count in enumerate(spot.tricks or ()) if count]:
        (first, count), *others = taken
        rest = [f"{side} {count}" for side, count in others]
        yield f"{listed([f'{first} takes ' + counted(count, 'trick'), *rest])}."
    if spot.best_trump_side == NOBODY:
        yield "No trump is played."
    elif spot.best_trump_side is not None:
        yield f"{SIDES[spot.best_trump_side]} plays the best trump{_best_trump(spot, style)}."


def _best_trump(spot: Score, style: Style) -> str:
    words = ""
    if card := spot.best_trump:
        words = f", the {RANK_NAMES[card] if card in RANKS else style.card(Card(card))}"
    if spot.trump:
        words += f" ({SUIT_NAMES[spot.trump]} are trump)"
    return f"{words}, on trick {spot.best_trump_trick}" if spot.best_trump_trick else words
