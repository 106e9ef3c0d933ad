"""Commands that settle an argument from a real table."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from ...cards import Card, in_words, read_cards, read_mention, read_suit
from ...errors import PositionError
from ...terms import TRICKS
from ...words import capital, quoted
from .. import output
from ..options import (
    Json,
    Players,
    RulesetOption,
    Set,
    chosen_rules,
    load_rules,
    numbers,
    overrides,
)

if TYPE_CHECKING:
    from ...rules import Reason

app = typer.Typer(
    help="Settle an argument: a legal card, a trick's winner, a hand's score.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Trump = Annotated[str, typer.Option(metavar="SUIT", help="The trump suit, such as S or spades.")]
Demoted = Annotated[
    str | None, typer.Option(metavar="CARD", help="An ace made the lowest trump for not robbing.")
]
_LETTERS = "ABCDEFGHIJ"


def _because(reason: "Reason") -> str:
    return reason.text + (f" [{reason.setting}]" if reason.setting else "")


@app.command()
def legal(
    hand: Annotated[str, typer.Option(metavar="CARDS", help='The cards held: "5S AS 8H".')],
    trump: Trump,
    led: Annotated[
        str | None, typer.Option(metavar="CARD", help="The card led, unless this player leads.")
    ] = None,
    demoted: Demoted = None,
    called: Annotated[
        str | None, typer.Option(metavar="CARD", help="The card that the bidder called for.")
    ] = None,
    trick: Annotated[
        int | None,
        typer.Option(
            min=1, max=TRICKS, metavar="N", help="Which trick; else the hand's size tells."
        ),
    ] = None,
    ruleset: RulesetOption = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Which cards may be played?

    For example: fortyfives ask legal --hand "5S AS 8H" --led 2S --trump S
    """
    from ...engine.view import why_called

    rules = load_rules(ruleset, overrides(settings)).rules
    cards, lead = read_cards(hand), None if led is None else Card(led)
    if not cards:
        raise PositionError("the hand has no cards")
    allowed = rules.legal_plays(cards, lead, trump=trump, demoted=demoted)
    following = rules.following(read_suit(trump), Card(demoted) if demoted else None)
    reasons = {card: following.why(card, cards, lead) for card in cards}
    if called is not None:
        if rules.partner is None:
            raise PositionError("nobody calls for a partner in this game")
        if due := why_called(rules, Card(called), cards, trick or TRICKS + 1 - len(cards)):
            allowed, reasons = (Card(called),), dict.fromkeys(cards, due)
    if as_json:
        rulings = [
            {
                "card": str(card),
                "legal": card in allowed,
                "reason": why.text,
                "setting": why.setting,
            }
            for card, why in reasons.items()
        ]
        output.as_json({"legal": [*map(str, allowed)], "cards": rulings})
        return
    output.say(f"May be played: {' '.join(map(str, allowed))}")
    for card, why in reasons.items():
        ruling = f"{card}: {'yes' if card in allowed else 'no'}, {_because(why)}"
        output.say(output.wrapped(ruling, "  ", "    "))


@app.command()
def trick(
    cards: Annotated[list[str], typer.Argument(help="The cards in the order played.")],
    trump: Trump,
    demoted: Demoted = None,
    ruleset: RulesetOption = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Which card takes the trick?

    For example: fortyfives ask trick KC AH 2S QC --trump S
    """
    rules = load_rules(ruleset, overrides(settings)).rules
    played = read_cards(" ".join(cards))
    place = rules.trick_winner(played, trump, demoted=demoted)
    why = rules.following(read_suit(trump), Card(demoted) if demoted else None).order.why_won(
        played
    )
    card = played[place]
    if as_json:
        output.as_json(
            {"winner": place, "card": str(card), "reason": why.text, "setting": why.setting}
        )
    else:
        output.say(
            output.wrapped(f"{card}, the {in_words(card)}, takes the trick: {_because(why)}")
        )


def _sides(text: str | None, sides: int) -> list[int]:
    labels = [*_LETTERS[:sides], *map(str, range(sides))]
    words = (text or "").upper().replace(",", " ").split()
    if len(words) == 1 and set(words[0]) <= set(labels):
        words = list(words[0])
    for word in words:
        if word not in labels:
            choices = f"A to {_LETTERS[sides - 1]}, or 0 to {sides - 1}"
            raise PositionError(f"{quoted(word)} is not a side: the sides are {choices}")
    return [labels.index(word) % sides for word in words]


def _side(text: str | None, sides: int) -> int | None:
    found = _sides(text, sides)
    if len(found) > 1:
        raise PositionError(f"{quoted(text)} is more than one side")
    return found[0] if found else None


def _option(metavar: str, text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar=metavar, help=text)
    return option


@app.command()
def score(
    tricks: Annotated[str | None, _option("N,N", "How many tricks each side took: 3,2.")] = None,
    trick_winners: Annotated[
        str | None, _option("SIDES", "Or who took each trick, in order: A,A,B,A,B.")
    ] = None,
    scores: Annotated[str | None, _option("N,N", "Each side's score before the hand.")] = None,
    bidder: Annotated[str | None, _option("SIDE", "The side that won the auction.")] = None,
    bid: Annotated[str | None, typer.Option("--bid", metavar="N", help="The winning bid.")] = None,
    best_trump_side: Annotated[
        str | None, _option("SIDE", "Who played the best trump; none if no trump was played.")
    ] = None,
    best_trump: Annotated[str | None, _option("CARD", "Which card, if a house rule asks.")] = None,
    trump: Annotated[str | None, _option("SUIT", "The trump suit, if a house rule asks.")] = None,
    sets: Annotated[str | None, _option("N,N", "How often each side was set before.")] = None,
    hand_number: Annotated[int, typer.Option(min=1, metavar="N", help="Which hand this is.")] = 1,
    cannot_win: Annotated[str | None, _option("SIDE", "A side barred for not robbing.")] = None,
    partner: Annotated[str | None, _option("SIDE", "Who held the called card, or none.")] = None,
    dealer: Annotated[str | None, _option("SIDE", "Who dealt, if a dealer pays.")] = None,
    best_trump_trick: Annotated[
        int | None,
        typer.Option(
            min=1, max=TRICKS, metavar="N", help="Its trick, if the bonus counts at once."
        ),
    ] = None,
    ruleset: RulesetOption = None,
    players: Players = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """What does a hand score, and does it end the match?

    Sides are A, B, ... or 0, 1, ... For example: fortyfives ask score --scores 100,90 --bidder A
    --bid 20 --tricks 3,2 --best-trump-side B
    """
    from ...english.house import firing_sentence
    from ...english.narration import line_words, pool_sentence
    from ...rules.positions import by_side
    from ...rules.possible_hands import NOBODY, MissingFact, Reported
    from ...rules.reckoning import reckon

    rules = chosen_rules(ruleset, overrides(settings), players).rules
    if not (tricks or trick_winners):
        raise PositionError("say who took the tricks, with --tricks 3,2 or --trick-winners")
    if rules.pool and rules.pool.dealer_pays and dealer is None:
        raise PositionError("the dealer pays extra into the pool: say who dealt, with --dealer")
    best_side, called = (
        NOBODY if (text or "").lower() == "none" else _side(text, rules.sides)
        for text in (best_trump_side, partner)
    )
    if best_trump is not None and best_side in (None, NOBODY):
        raise PositionError("say who played the best trump, with --best-trump-side")
    standing = rules.standing(
        numbers(scores, "--scores"),
        numbers(sets, "--sets"),
        hand_number,
        _side(dealer, rules.sides) or 0,
    )
    counts = numbers(tricks, "--tricks")
    said = Reported(
        bidder=_side(bidder, rules.sides),
        contract=rules.contract(bid),
        tricks={} if counts is None else dict(enumerate(by_side(counts, rules.sides, "--tricks"))),
        order=tuple(_sides(trick_winners, rules.sides)),
        partner=called,
        best_trump_side=best_side,
        best_trump=None if best_trump is None else read_mention(best_trump),
        trump=None if trump is None else read_suit(trump),
        best_trump_trick=None if best_trump_trick is None else best_trump_trick - 1,
        cannot_win=tuple(_sides(cannot_win, rules.sides)),
    )
    found = reckon(rules, standing, said)
    if isinstance(found, MissingFact):
        flag = found.argument.replace("_", "-")
        raise PositionError(f"the result depends on {found.words}: add --{flag}")
    hand = found.score
    if as_json:
        reason, setting = hand.reason or (None, None)
        answer = {
            "scores": hand.scores,
            "winner": hand.winner,
            "made": hand.made,
            "pool": hand.pool,
        }
        lines = [line._asdict() for line in hand.lines]
        fired = [firing._asdict() for firing in hand.firings]
        output.as_json(
            answer | {"reason": reason, "setting": setting, "lines": lines, "house_rules": fired}
        )
        return
    lettered = trick_winners is None or re.search("[A-Za-z]", trick_winners)
    names = [f"side {_LETTERS[side] if lettered else side}" for side in range(rules.sides)]
    if hand.made is not None:
        output.say(f"The bid is {'made' if hand.made else 'set'}.")
    if hand.pool is not None:
        output.say(capital(pool_sentence(hand, names.__getitem__)))
    for side, name in enumerate(names):
        own = [line for line in hand.lines if line.side == side]
        began = hand.scores[side] - sum(line.points for line in own)
        output.say(f"{capital(name)} goes from {began} to {hand.scores[side]}")
        for line in own:
            output.say(f"  {line.points:>+5} for {line_words(line, hand, rules)} [{line.setting}]")
    for firing in hand.firings:
        output.say(firing_sentence(firing, names[firing.side]))
    verdict = (
        "Play goes on" if hand.winner is None else f"{capital(names[hand.winner])} wins the match"
    )
    subject = "" if hand.winner is None else "it "
    why = f": {subject}{_because(hand.reason)}" if hand.reason else "."
    output.say(output.wrapped(verdict + why))
