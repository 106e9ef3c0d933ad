"""What the pad says about a sheet: its rows, its scores, and the news of the last hand."""

from collections import Counter
from collections.abc import Iterator

from ..english.house import firing_sentence
from ..english.narration import (
    EarlierMatch,
    ScoreRow,
    bid_note,
    is_a_spoil,
    jink_note,
    pool_sentence,
    series_sentence,
    sets_so_far,
    verdict_sentences,
)
from ..rules.possible_hands import NOBODY
from ..rules.ruleset import Rules
from ..words import capital, counted
from .names import Names
from .sheet import Sheet, SheetRow

_EARLIER_MATCHES = 20


def goal(rules: Rules) -> str:
    hands, target = rules.ending.hands, rules.ending.target
    ends = [] if target is None else [f"first to {target}"]
    ends += [f"best score after {counted(hands, 'hand')}"] if hands else []
    matches = rules.ending.first_to
    return capital(", or ".join(ends)) + (f"; win {matches} matches" if matches > 1 else "")


def scores(sheet: Sheet, names: Names) -> str:
    return "; ".join(f"{names.side(side)} {n}" for side, n in enumerate(sheet.standing.scores))


def rows(sheet: Sheet, names: Names, match: int | None = None) -> list[ScoreRow]:
    """The hands of one match; the one in play, if none is named."""
    hands = [row for row in sheet.rows if row.match == (match or sheet.match)]
    return [
        ScoreRow(
            number,
            row.before.scores,
            row.score.scores if row.score else None,
            _note(row, sheet, names),
        )
        for number, row in enumerate(hands, start=1)
    ]


def _note(row: SheetRow, sheet: Sheet, names: Names) -> str:
    said, score, pool = row.said, row.score, sheet.rules.pool
    if score is None:
        return "not counted"
    if said.bidder is not None:
        partner = None
        if said.partner is not None:
            partner = "" if said.partner == NOBODY else names.side(said.partner)
        return bid_note(names.side(said.bidder), said.contract, score.made, partner)
    paid = [line.side for line in score.lines if line.kind == "jink" and line.points > 0]
    if pool and is_a_spoil(score):  # Enough tricks spoil a hand only if the side went on.
        taken = Counter(said.order) or said.tricks
        failed = [side for side, tricks in taken.items() if tricks >= pool.tricks_to_win]
        if failed or said.jinked:
            return jink_note(score, names.side(failed[0]) if failed else "Somebody")
    return jink_note(score, names.side(paid[0])) if paid else ""


def earlier_matches(sheet: Sheet, names: Names) -> list[EarlierMatch]:
    """The last few matches before the one in play, the latest first."""
    last_hands = {row.match: row.score for row in sheet.rows if row.score}
    found = [(n, it) for n, it in enumerate(last_hands.items(), start=1) if it[0] < sheet.match]
    return [
        EarlierMatch(number, score.winner, rows(sheet, names, match))
        for number, (match, score) in reversed(found[-_EARLIER_MATCHES:])
    ]


def about_last_hand(sheet: Sheet, names: Names, *, with_winner: bool = True) -> Iterator[str]:
    if (row := sheet.last_counted()) is None or (score := row.score) is None:
        return
    if score.made is not None and row.said.bidder is not None:
        result = "made the" if score.made else "went set on the"
        yield f"{names.side(row.said.bidder)} {result} {row.said.contract}."
    yield from sets_so_far(score, sheet.rules, names.side)
    if score.pool is not None:
        yield pool_sentence(score, names.side)
    for line in score.lines:
        if line.kind == "back-to-zero":
            yield f"{names.side(line.side)} landed on {-line.points}, and went back to zero."
    for firing in score.firings:
        table = "customs" if (firing.side, firing.rule) in row.said.penalties else "house_rules"
        yield firing_sentence(firing, names.side(firing.side), sheet.rules, table)
    if score.winner is not None and with_winner:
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
    limits = rules.bidding.limits(standing) if rules.bidding else ()
    for firing in (firing for each in limits for firing in each.firings):
        duty = {
            "min_bid": f"must bid {firing.value} or more, if at all",
            "max_bid": f"may not bid above {firing.value}",
        }.get(firing.effect, "may not bid this hand")
        yield f'{names.side(firing.side)} {duty} (house rule "{firing.rule}").'
