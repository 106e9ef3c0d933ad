"""Commands that settle an argument from a real table."""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...cards import Card, in_words
from ...terms import TRICKS
from ...words import capital
from .. import output
from ..options import Json, Players, RulesetOption, Set, chosen_rules, overrides

if TYPE_CHECKING:
    from ...rules.ruleset import Rules
    from ...situations.kinds import Answer, Situation

app = typer.Typer(
    help="Settle an argument: a legal card, a trick's winner, a bid, a hand's score.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


def _option(metavar: str, text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar=metavar, help=text)
    return option


Trump = Annotated[str, _option("SUIT", "The trump suit, such as S or spades.")]
Demoted = Annotated[str | None, _option("CARD", "An ace made the lowest trump for not robbing.")]
Keep = Annotated[str | None, _option("NAME", "Add the answer to your rules file, as an example.")]
Scores = Annotated[str | None, _option("N,N", "Each side's score before the hand.")]
Sets = Annotated[str | None, _option("N,N", "How often each side was set before.")]
HandNumber = Annotated[int, typer.Option(min=1, metavar="N", help="Which hand this is.")]


def _asked(ask: str, flags: dict[str, Any]) -> tuple["Situation", "Rules", "Answer"]:
    """Put a command's own flags to the referee. With --json, the command ends here."""
    from ...situations.flags import flags_of, read_situation
    from ...situations.kinds import KINDS

    kind, keep = KINDS[ask], flags["keep"]
    if keep is not None and flags["settings"]:
        raise typer.BadParameter("an example is of the file's own rules, so leave out --set")
    rules = chosen_rules(flags["ruleset"], overrides(flags["settings"]), flags.get("players")).rules
    given = {flag: flags[field.name] for flag, field in flags_of(kind).items()}
    situation = read_situation(kind, given, rules.sides)
    answer = situation.answer(rules)
    if keep is not None:
        from ..amending import keep_example

        keep_example(flags["ruleset"], keep, situation)
    if flags["as_json"]:
        output.as_json(answer)
        raise typer.Exit
    return situation, rules, answer


def _because(ruling: "Answer") -> str:
    return str(ruling["reason"]) + (f" [{ruling['setting']}]" if ruling["setting"] else "")


def _say_each(rulings: list["Answer"], noun: str) -> None:
    for each in rulings:
        line = f"{each[noun]}: {'yes' if each['legal'] else 'no'}, {_because(each)}"
        output.say(output.wrapped(line, "  ", "    "))


@app.command()
def legal(
    hand: Annotated[str, _option("CARDS", 'The cards held: "5S AS 8H".')],
    trump: Trump,
    led: Annotated[str | None, _option("CARD", "The card led, unless this player leads.")] = None,
    played: Annotated[str | None, _option("CARDS", "Any cards played since the lead.")] = None,
    demoted: Demoted = None,
    called: Annotated[str | None, _option("CARD", "The card that the bidder called for.")] = None,
    trick: Annotated[
        int | None,
        typer.Option(
            min=1, max=TRICKS, metavar="N", help="Which trick; else the hand's size tells."
        ),
    ] = None,
    ruleset: RulesetOption = None,
    settings: Set = None,
    as_json: Json = False,
    keep: Keep = None,
) -> None:
    """Which cards may be played?

    For example: fortyfives ask legal --hand "5S AS 8H" --led 2S --trump S
    """
    *_, answer = _asked("legal", locals())
    output.say(f"May be played: {' '.join(answer['legal'])}")
    _say_each(answer["cards"], "card")


@app.command()
def trick(
    cards: Annotated[list[str], typer.Argument(help="The cards in the order played.")],
    trump: Trump,
    demoted: Demoted = None,
    ruleset: RulesetOption = None,
    settings: Set = None,
    as_json: Json = False,
    keep: Keep = None,
) -> None:
    """Which card takes the trick?

    For example: fortyfives ask trick KC AH 2S QC --trump S
    """
    *_, answer = _asked("trick", locals())
    card = Card(answer["card"])
    output.say(output.wrapped(f"{card}, the {in_words(card)}, takes the trick: {_because(answer)}"))


@app.command()
def bid(
    bids: Annotated[
        str, _option("CALLS", 'The calls so far, from the dealer\'s left: "pass,15,hold".')
    ] = "",
    scores: Scores = None,
    sets: Sets = None,
    hand_number: HandNumber = 1,
    dealer: Annotated[str | None, _option("SIDE", "Who deals; else A speaks first.")] = None,
    ruleset: RulesetOption = None,
    players: Players = None,
    settings: Set = None,
    as_json: Json = False,
    keep: Keep = None,
) -> None:
    """Who is to speak, and what may they say?

    For example: fortyfives ask bid --bids "pass,15,pass"
    """
    situation, rules, answer = _asked("bid", locals())
    from ...situations.wording import describe, verdict

    output.say(output.wrapped(describe(situation, rules)))
    output.say(output.wrapped(verdict(situation, answer, rules)))
    _say_each(answer["calls"], "call")


@app.command()
def score(
    tricks: Annotated[str | None, _option("N,N", "How many tricks each side took: 3,2.")] = None,
    trick_winners: Annotated[
        str | None, _option("SIDES", "Or who took each trick, in order: A,A,B,A,B.")
    ] = None,
    scores: Scores = None,
    bidder: Annotated[str | None, _option("SIDE", "The side that won the auction.")] = None,
    bid: Annotated[str | None, typer.Option("--bid", metavar="N", help="The winning bid.")] = None,
    best_trump_side: Annotated[
        str | None, _option("SIDE", "Who played the best trump; none if no trump was played.")
    ] = None,
    best_trump: Annotated[str | None, _option("CARD", "Which card, if a house rule asks.")] = None,
    trump: Annotated[str | None, _option("SUIT", "The trump suit, if a house rule asks.")] = None,
    sets: Sets = None,
    hand_number: HandNumber = 1,
    cannot_win: Annotated[str | None, _option("SIDE", "A side barred for not robbing.")] = None,
    partner: Annotated[str | None, _option("SIDE", "Who held the called card, or none.")] = None,
    dealer: Annotated[str | None, _option("SIDE", "Who dealt, if a dealer pays.")] = None,
    best_trump_trick: Annotated[
        int | None,
        typer.Option(
            min=1, max=TRICKS, metavar="N", help="Its trick, if the bonus counts with it."
        ),
    ] = None,
    ruleset: RulesetOption = None,
    players: Players = None,
    settings: Set = None,
    as_json: Json = False,
    keep: Keep = None,
) -> None:
    """What does a hand score, and does it end the match?

    Sides are A, B, ... or 0, 1, ... For example: fortyfives ask score --scores 100,90 --bidder A
    --bid 20 --tricks 3,2 --best-trump-side B
    """
    situation, rules, answer = _asked("score", locals())
    from ...english.house import firing_sentence
    from ...english.narration import line_words, pool_sentence
    from ...situations.flags import SIDES
    from ...situations.kinds import Score

    assert isinstance(situation, Score)
    hand = situation.scored(rules)
    lettered = trick_winners is None or re.search("[A-Za-z]", trick_winners)
    names = [f"side {SIDES[side] if lettered else side}" for side in range(rules.sides)]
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
        output.say(firing_sentence(firing, names[firing.side], rules))
    if hand.winner is None:
        verdict, subject = "Play goes on", ""
    else:
        verdict, subject = f"{capital(names[hand.winner])} wins the match", "it "
    why = f": {subject}{_because(answer)}" if hand.reason else "."
    output.say(output.wrapped(verdict + why))
