"""What the pad has to say, in sentences."""

from collections.abc import Iterator

from ..english.house import firing_sentence
from ..english.narration import pool_sentence, series_sentence, verdict_sentences
from ..rules.possible_hands import MissingFact
from ..rules.ruleset import Rules
from ..words import capital, counted
from .keeper import Waiting
from .names import Names
from .sheet import Sheet

_QUESTIONS = {
    "partner": "Who was the partner?",
    "took": "What did {} take?",
    "best-trump-side": "Who had the best trump?",
    "best-trump": "Which card was the best trump?",
    "trump": "Which suit was trump?",
    "order": "Who took each trick, in order?",
    "trick": "Which trick did the best trump take?",
}
_HOW_TO_TYPE = {
    "partner": " (A name, or nobody.)",
    "best-trump-side": " (A name, or nobody.)",
    "trick": " (From 1 to 5.)",
}


def asked(question: MissingFact, names: Names) -> str:
    return _QUESTIONS[question.topic].replace("{}", names.side(max(question.side, 0)))


def typed_question(waiting: Waiting, names: Names) -> str:
    topic = waiting.question.topic
    hand = f"In hand {waiting.sheet.standing.hand_number}: " if waiting.correcting else ""
    rest = " (Or say who took the rest.)" * (topic == "took" and waiting.sheet.rules.sides > 3)
    return hand + asked(waiting.question, names) + _HOW_TO_TYPE.get(topic, rest)


def goal(rules: Rules) -> str:
    hands, target = rules.ending.hands, rules.ending.target
    ends = [f"first to {target}"] * (target is not None)
    ends += [f"best score after {counted(hands, 'hand')}"] if hands else []
    matches = rules.ending.first_to
    return capital(", or ".join(ends)) + f"; win {matches} matches" * (matches > 1)


def scores(sheet: Sheet, names: Names) -> str:
    return "; ".join(f"{names.side(side)} {n}" for side, n in enumerate(sheet.standing.scores))


def about_last_hand(sheet: Sheet, names: Names) -> Iterator[str]:
    if (row := sheet.last_counted()) is None or (score := row.score) is None:
        return
    if score.made is not None and row.said.bidder is not None:
        result = "made the" if score.made else "went set on the"
        yield f"{names.side(row.said.bidder)} {result} {row.said.contract}."
    if score.pool is not None:
        yield pool_sentence(score, names.side)
    for line in score.lines:
        if line.kind == "back-to-zero":
            yield f"{names.side(line.side)} landed on {-line.points}, and went back to zero."
    for firing in score.firings:
        kind = "Custom" if (firing.side, firing.rule) in row.said.penalties else "House rule"
        yield firing_sentence(firing, names.side(firing.side), kind)
    if score.winner is not None:
        yield f"{names.side(score.winner)} won the match."
    yield from verdict_sentences(score)
    if late := [str(n) for n, each in enumerate(sheet.this_match(), start=1) if not each.score]:
        hands = f"Hand {late[0]} is" if len(late) == 1 else f"Hands {late[0]} to {late[-1]} are"
        yield (
            f"{hands} not counted, since the match was over. If it was not, correct the hand that "
            f'was wrong. If another had begun, put "next match" before hand {late[0]} '
            "in the pad's file."
        )


def whose_deal(sheet: Sheet, names: Names) -> Iterator[str]:
    standing, pool = sheet.standing, sheet.rules.pool
    dealer = names.seat(standing.dealer)
    if sheet.winner is None:
        stakes = f" With the stakes, the pool holds {pool.at_stake(standing)}." if pool else ""
        yield f"Hand {standing.hand_number}: {dealer} to deal.{stakes}"
    elif sheet.series_winner is None:
        yield f"{dealer} to deal the next match."


def series(sheet: Sheet, names: Names) -> Iterator[str]:
    if sheet.rules.ending.first_to > 1:
        yield series_sentence(sheet.wins, sheet.rules, names.side)


def duties(sheet: Sheet, names: Names) -> Iterator[str]:
    """The house rules that bind the next auction."""
    rules, standing = sheet.rules, sheet.standing
    if sheet.winner is not None:
        return
    floors = rules.bidding.floors(standing) if rules.bidding else ()
    for firing in (floor.firing for floor in floors if floor.firing):
        duty = f"must bid {firing.value} or more, if at all"
        duty = duty if firing.effect == "min_bid" else "may not bid this hand"
        yield f'{names.side(firing.side)} {duty} (house rule "{firing.rule}").'
