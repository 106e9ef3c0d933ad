"""What the pad has to say, in sentences."""

from collections.abc import Iterator

from ..english.house import firing_sentence
from ..english.narration import pool_sentence, series_sentence, verdict_sentences
from .keeper import Waiting
from .names import Names
from .sheet import Row, Sheet

_QUESTIONS = {
    "partner": "Who was the partner? (A name, or nobody.)",
    "took": "What did {} take?",
    "best-trump-side": "Who had the best trump? (A name, or nobody.)",
    "best-trump": "Which card was the best trump?",
    "trump": "Which suit was trump?",
    "order": "Who took each trick, in order?",
    "trick": "Which trick did the best trump take, from 1 to 5?",
}


def question(waiting: Waiting, names: Names) -> str:
    topic, side = waiting.question
    hand = f"In hand {waiting.sheet.standing.hand_number}: " if waiting.correcting else ""
    rest = " (Or say who took the rest.)" * (topic == "took" and waiting.sheet.rules.sides > 3)
    return hand + _QUESTIONS[topic].replace("{}", names.side(max(side, 0))) + rest


def about_hand(row: Row, names: Names) -> Iterator[str]:
    if (score := row.score) is None:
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


def what_next(sheet: Sheet, names: Names) -> Iterator[str]:
    rules, standing = sheet.rules, sheet.standing
    if rules.ending.first_to > 1:
        yield series_sentence(sheet.wins, rules, names.side)
    if sheet.series_winner is not None:
        yield 'Type "again" for another match, or "quit".'
        return
    if sheet.winner is not None:
        yield f"{names.seat(standing.dealer)} to deal the next match."
        return
    floors = rules.bidding.floors(standing) if rules.bidding else ()
    for firing in (floor.firing for floor in floors if floor.firing):
        duty = f"must bid {firing.value} or more, if at all"
        duty = duty if firing.effect == "min_bid" else "may not bid this hand"
        yield f'{names.side(firing.side)} {duty} (house rule "{firing.rule}").'
    stakes = (
        f" With the stakes, the pool holds {rules.pool.at_stake(standing)}." if rules.pool else ""
    )
    yield f"Hand {standing.hand_number}: {names.seat(standing.dealer)} to deal.{stakes}"
