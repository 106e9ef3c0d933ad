"""The words for each move, and for the decision that it answers.

The terminal, the browser, hints, lessons and the review all take their words from `wording`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, assert_never

from ..cards import SUIT_NAMES, SUIT_SYMBOLS, Card, Style
from ..engine import actions
from ..engine.actions import Action, Announce, Bid, Decline, Discards, Look, Pass, Play, Rob
from ..engine.view import View, may_rob, playable, why_card
from ..terms import HAND_SIZE
from ..words import listed
from . import explanations

_TRUMPS_ARE_KEPT = "Trumps must be kept."
_CALLED_IS_KEPT = "The called card must be kept."


class QuestionText(NamedTuple):
    """What a player is asked."""

    text: str
    # The same for someone at a keyboard, with how to answer. Without it, the moves are listed.
    typed: str = ""
    brief: str = ""  # For a screen with no room, if the text is long.


class DecisionWording(NamedTuple):
    """What is said of one kind of decision, whichever move is chosen."""

    question: Callable[[View, Sequence[str], Style], QuestionText]  # Given the players' names.
    explain: Callable[[View], Iterable[str]]  # A line, or one for each move that needs its own.
    help: tuple[str, str] | None = None  # A heading, and what to type.
    terms: tuple[str, ...] = ()  # The words of the glossary that a lesson explains first,
    topics: tuple[str, ...] = ()  # and then these topics of the rulebook.
    suggests: bool = False  # Whether it matters so little that a move is offered unasked.
    menu_button: str = ""  # Where the moves are too many for a button each.


class MoveWording(NamedTuple):
    """What is said of one move."""

    decision: DecisionWording
    description: str  # As something to do: "play the five of hearts".
    doing: str  # As the subject of a sentence: "playing the five of hearts".
    label: str = ""  # On its button, if not the description.
    short: str = ""  # In a numbered list, if not its notation.
    sign: str = ""  # Drawn beside the label.
    cards: tuple[Card, ...] | None = None  # If it is made by picking cards from the hand.
    told: str = ""  # After a name, if the table hears of it by a `Chose` event.


def wording(move: Action, style: Style = Style.WORDS) -> MoveWording:
    match move:
        case actions.DealIn():
            return MoveWording(_DEALING, str(move), "dealing")
        case actions.Look():
            return MoveWording(_BIDDING, "look at your cards", "looking")
        case actions.Bid(bid):
            return MoveWording(_BIDDING, f"bid {bid}", f"bidding {bid}", label=bid, short=bid)
        case actions.Pass():
            return MoveWording(_BIDDING, "pass", "passing")
        case actions.Hold():
            return MoveWording(_BIDDING, "hold", "holding")
        case actions.NameTrump(suit):
            name, sign = SUIT_NAMES[suit], SUIT_SYMBOLS[suit]
            return MoveWording(
                _NAMING_TRUMP, f"name {name}", f"naming {name}", label=name, short=name, sign=sign
            )
        case actions.Discard(cards):
            each = listed(map(style.card, cards))
            named = each if style is Style.WORDS else style.cards(cards)
            return MoveWording(
                _DISCARDING,
                f"discard {named}" if cards else "keep them all",
                f"throwing the {each}" if cards else "keeping them all",
                label="discard",
                cards=cards,
            )
        case actions.Call(card):
            name = style.card(card)
            return MoveWording(
                _CALLING, f"call for the {name}", f"calling for the {name}", label=name
            )
        case actions.Rob(card):
            return MoveWording(
                _ROBBING,
                f"rob, discarding the {style.card(card)}",
                f"giving up the {style.card(card)} to rob",
                label="rob, and throw it",
                cards=(card,),
            )
        case actions.Decline():
            return MoveWording(_ROBBING, "do not rob", "not robbing")
        case actions.Announce():
            return MoveWording(_ROBBING, "announce the ace", "announcing the ace")
        case actions.Play(card):
            name = style.card(card)
            return MoveWording(
                _PLAYING, f"play the {name}", f"playing the {name}", label="play it", cards=(card,)
            )
        case actions.Jink():
            return MoveWording(_JINKING, "jink", "jinking")
        case actions.Stop():
            return MoveWording(_JINKING, "stop, and take the pool", "stopping")
        case actions.Lead():
            return MoveWording(_LEADING, "lead", "leading", told="chose to lead")
        case actions.PassLead():
            told = "passed the lead to the left"
            return MoveWording(_LEADING, "pass the lead", "passing the lead", told=told)
        case actions.ThrowIn():
            return MoveWording(_THROWING_IN, "throw in the hand", "throwing in the hand")
        case actions.GoOnKiddie():
            told = "went on the kiddie"
            return MoveWording(_GOING_ON, "go on the kiddie", "going on the kiddie", told=told)
        case actions.GoOnTop():
            told = "went on the top card"
            return MoveWording(_GOING_ON, "go on the top card", "going on the top card", told=told)
        case actions.Dig(card):
            return MoveWording(
                _DIGGING,
                f"dig, discarding the {style.card(card)}",
                f"giving up the {style.card(card)} to dig",
                label="dig, and throw it",
                cards=(card,),
            )
        case _:
            assert_never(move)


def describe(move: Action, style: Style) -> str:
    return wording(move, style).description


def moves_to_show(view: View) -> Sequence[Action]:
    """The legal moves, but for a `decline` that playing a card does as well."""
    legal = view.legal_actions()
    return [move for move in legal if move != Decline()] if view.phase == "play" else legal


def open_decisions(view: View) -> list[DecisionWording]:
    """What this seat has to decide now. One decision may be offered beside another."""
    legal = moves_to_show(view)
    moves = legal[:1] if isinstance(legal, Discards) else legal
    return [*dict.fromkeys(wording(move).decision for move in moves)]


def _dealing(view: View, names: Sequence[str], style: Style) -> QuestionText:
    text = "Your deal. Choose packets that add up to five"
    return QuestionText(f"{text}.", f"{text}, like 3 2, 2 3 or 1 2 2.", "Your deal.")


_DEALING = DecisionWording(
    _dealing,
    explanations.dealing,
    help=("Dealing", "the packets, like 3 2, where the dealer chooses"),
    topics=("packets",),
    suggests=True,
    menu_button="Deal",
)


def _bidding(view: View, names: Sequence[str], style: Style) -> QuestionText:
    legal, high = view.legal_actions(), ""
    if view.bidder is not None:
        partner = ", your partner," if view.teams.together(view.seat, view.bidder) else ""
        high = f"{names[view.bidder]}{partner} has the high bid, {view.contract}. "
    if Look() in legal:
        return QuestionText(
            f"{high}Your cards are face down. Look, or bid blind.", brief="Look, or bid blind."
        )
    if Pass() not in legal:
        return QuestionText("The others passed, so as dealer you must bid.", brief="You must bid.")
    if not any(type(move) is Bid for move in legal):
        return QuestionText(
            f"{high}No {'higher bid' if high else 'bid'} is open to you.", brief="No bid is open."
        )
    return QuestionText(f"{high}Bid the points you expect to take, or pass.", brief="Your bid.")


_BIDDING = DecisionWording(
    _bidding,
    explanations.bidding,
    help=("A bid", "20, pass, hold or look; or its number in the menu, like #2"),
    terms=("bid",),
    topics=("trick-points", "bonus", "bids", "over-partner", "bidding-blind", "made-or-set"),
)

_NAMING_TRUMP = DecisionWording(
    lambda *_: QuestionText("Name trump."),
    explanations.naming_trump,
    terms=("trump",),
    topics=("trump",),
)


def _discarding(view: View, names: Sequence[str], style: Style) -> QuestionText:
    discards, held = view.legal_actions(), len(view.hand)
    assert isinstance(discards, Discards)
    fewest, most = held - discards.most, held - discards.fewest
    keeping = f"{fewest} to {most}" if fewest < most else most
    text = f"Discard, keeping {keeping}"
    called = f" {_CALLED_IS_KEPT}" if view.called in view.hand else ""
    kept = f" {_TRUMPS_ARE_KEPT}" if len(discards.may_go) + bool(called) < held else ""
    typed = f'{text}: name the cards to throw, or "keep" and the cards.{kept}{called}'
    has_kiddie = view.seat == view.bidder and view.rules.table.kiddie and held > HAND_SIZE
    brief = f"Kiddie: keep {keeping}." if has_kiddie else f"Keep {keeping}."
    return QuestionText(f"{text}.{called}", typed, brief)


_DISCARDING = DecisionWording(
    _discarding,
    explanations.discarding,
    help=("Discards", "the cards to throw (2c 9d), keep and the cards to keep, or none"),
    terms=("discard",),
    topics=("draw", "drawing"),
    suggests=True,
)


def _calling(view: View, names: Sequence[str], style: Style) -> QuestionText:
    text = "Call a card that you do not hold, for a partner."
    return QuestionText(text, text, "Call a partner.")


_CALLING = DecisionWording(
    _calling,
    explanations.calling,
    help=("Calling", "the card that your partner is to hold, like 5h"),
    terms=("called partner",),
    topics=("calling", "called-card"),
    suggests=True,
    menu_button="Call it",
)


def _robbing(view: View, names: Sequence[str], style: Style) -> QuestionText:
    assert view.turned is not None
    legal, turned = view.legal_actions(), style.card(view.turned)
    if not may_rob(view):
        text = f"The {turned} is turned. You do not hold the ace."
        return QuestionText(text, text, "You cannot rob.")
    if view.phase == "rob":
        text = f"The {turned} is turned."
        others = [f'"{move}"' for move in (Announce(), Decline()) if move in legal]
        return QuestionText(
            text, f"{text} {listed(['Name a card to discard for it', *others], 'or')}.", "Rob?"
        )
    announce = ' Or type "announce".' if Announce() in legal else ""
    if playable(view):
        text = f"With the ace of trumps you may first rob the {turned}"
        return QuestionText(
            f"{text}.", f'{text}: type "rob" and a card to discard.{announce}', "Or rob."
        )
    text = f"You hold the ace of trumps, and must rob the {turned}."
    return QuestionText(text, f"{text} Name a discard.{announce}", "You must rob.")


_ROBBING = DecisionWording(
    _robbing,
    explanations.robbing,
    help=("Robbing", "rob and the card to discard; or just play a card, to decline"),
    terms=("rob",),
    topics=("robbing", "ace-turned", "joker-turned"),
)


def _playing(view: View, names: Sequence[str], style: Style) -> QuestionText:
    text = f"Your play, to the {style.card(view.led)}." if view.led else "Your lead."
    brief = "Your play." if view.led else text
    if view.called in view.hand and view.partner == view.seat:
        text += " You are the partner: you hold the called card."
    return QuestionText(text, brief=brief)


_PLAYING = DecisionWording(
    _playing,
    explanations.playing,
    help=("A card", "5h, 5♥, five of hearts, or its number in your hand, like #2"),
    terms=("lead", "follow suit", "renege"),
    topics=("off-suit-lead", "trump-lead", "hearts-on-the-ace"),
)

_JINKING = DecisionWording(
    lambda view, *_: QuestionText(f"The pool of {view.pool} is yours. Go on for all five?"),
    explanations.jinking,
    topics=("jinking",),
)


def _leading(view: View, names: Sequence[str], style: Style) -> QuestionText:
    left = names[view.rules.table.left_of[view.seat]]
    return QuestionText(
        f"Lead to the first trick, or have {left} lead and play last.", brief="Who leads?"
    )


_LEADING = DecisionWording(_leading, explanations.leading, terms=("lead",), topics=("first-lead",))

_THROWING_IN = DecisionWording(
    lambda *_: QuestionText(
        "With no face card, you may throw the hand in for a new deal.", brief="Or throw in."
    ),
    explanations.throwing_in,
    topics=("throwing-in",),
)


def _going_on(view: View, names: Sequence[str], style: Style) -> QuestionText:
    if actions.GoOnKiddie() in view.legal_actions():
        return QuestionText(
            "Or throw all five away, and name a suit from the kiddie.", brief="Or go on."
        )
    return QuestionText(
        "Or throw these away too, and let the top card of the stock make trump.", brief="Or go on."
    )


_GOING_ON = DecisionWording(
    _going_on, explanations.going_on, terms=("kiddie",), topics=("going-on",)
)


def _digging(view: View, names: Sequence[str], style: Style) -> QuestionText:
    text = "With the ace of trumps you may first dig: swap a card for the next trump in the stock"
    return QuestionText(f"{text}.", f'{text}. Type "dig" and a card to discard.', "Or dig.")


_DIGGING = DecisionWording(_digging, explanations.digging, topics=("digging",))

# In the order of the terminal's help.
DECISIONS = (
    _PLAYING,
    _BIDDING,
    _NAMING_TRUMP,
    _DISCARDING,
    _ROBBING,
    _CALLING,
    _DEALING,
    _JINKING,
    _LEADING,
    _THROWING_IN,
    _GOING_ON,
    _DIGGING,
)


def about_card(view: View, card: Card, style: Style) -> str:
    """How a card ranks, and whether this seat may play it now."""
    rules, name = view.rules, style.card(card)
    if card not in rules.deck:
        return f"There is no {name} in this game."
    if view.trump is None:
        suits = [suit for suit in SUIT_NAMES if card in rules.trumps(suit)]
        where = "whatever is trump" if len(suits) > 1 else f"if {SUIT_NAMES[suits[0]]} are trump"
        return f"The {name} is trump number {rules.trumps(suits[0]).index(card) + 1} {where}."
    order = rules.following(view.trump, view.demoted).order
    suit = order.trumps if order.is_trump(card) else order.off_suits[card.suit]
    kind = "trumps" if order.is_trump(card) else SUIT_NAMES[card.suit]
    rank = f"The {name} ranks {suit.index(card) + 1} of {len(suit)} {kind}."
    legal = view.legal_actions()
    if isinstance(legal, Discards) and card in view.hand and card not in legal.may_go:
        return f"{_CALLED_IS_KEPT if card is view.called else _TRUMPS_ARE_KEPT} {rank}"
    if view.phase != "play" or card not in view.hand or view.turn != view.seat:
        return rank
    if not any(type(action) is Play for action in legal):
        return f"{rank} You must rob before you play."
    why = why_card(view, card)
    return f"You may{'' if Play(card) in legal else ' not'} play it: {why.text}. {rank}"


def rob_warning(view: View, action: Action) -> str | None:
    """What to warn of before giving up the rob, or robbing or digging with the ace itself."""
    robbing = view.rules.robbing
    if isinstance(action, Rob | actions.Dig) and str(action.discard) == f"A{view.trump}":
        return "That throws away the ace of trumps itself."
    if robbing is None or not may_rob(view) or view.turned is None or not view.turned.suit:
        return None
    if not isinstance(action, Play | Decline) or robbing.holders_ace(view.turned) is None:
        return None
    prize = "take the pool" if view.rules.pool else "go out"
    cost = ", and makes your ace the lowest trump" if robbing.demotes else ""
    cost += f", and your side cannot then {prize} on this hand" if robbing.bars_a_win else ""
    return f"{'Playing now' if type(action) is Play else 'That'} gives up your chance to rob{cost}."
