"""What a table shows of the play so far: the score sheets, a hand's result, and the tricks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cards import Card
from ..engine.events import MatchEnded, TrickWon
from ..engine.game import Game, deals
from ..english.explanations import spoilt
from ..english.house import firing_sentence
from ..english.narration import (
    Narrator,
    ScoreRow,
    bid_note,
    is_a_spoil,
    jink_note,
    line_words,
    series_sentence,
    sets_so_far,
    verdict_sentences,
)
from ..rules.house import Firing
from ..words import counted
from .captions import side_name
from .scene import Scene
from .viewer import Viewer

# The heading for each kind of line in a hand's score, in the order of their columns.
_COLUMNS = {
    "stake": "Stake",
    "pool": "Pool",
    "jink": "Jink",
    "tricks": "Tricks",
    "bonus": "Bonus",
    "partner": "Partner",
    "contract": "Bid",
    "house-rule": "House",
    "back-to-zero": "To zero",
}
_TAKEN = ("tricks", "bonus", "partner")


class HandResult(NamedTuple):
    """How a hand ended, as an onlooker saw it. It outlasts the scene, for those still reading."""

    hand_number: int
    headline: str
    notes: list[str]
    sums: list[list[str]]
    trick: dict[int, Card]
    trick_winner: int | None
    moods: dict[int, str]
    explained: str  # What a word of it means, if a newcomer would not know.


def hand_result(viewer: Viewer) -> HandResult:
    scene, number = viewer.scene, viewer.scene.hand_number
    if scene.scored:
        notes, sums = [*hand_notes(viewer)], hand_sums(scene, viewer.match.seats.names)
    else:  # The limit of deals came with a hand thrown in.
        notes, sums = viewer.happenings[-1].told, []
    headline, *rest = notes or [f"Hand {number} is over."]
    is_spoilt = scene.scored is not None and is_a_spoil(scene.scored.score)
    return HandResult(
        number,
        headline,
        rest,
        sums,
        scene.trick,
        scene.trick_winner,
        {**scene.moods},
        spoilt(scene.rules) if is_spoilt else "",
    )


def match_rows(game: Game, names: Sequence[str]) -> list[ScoreRow]:
    rows = []
    for deal in deals(game):
        if score := deal.score:
            hand, before, note = deal.as_played(), deal.standing, ""
            if deal.bidder is not None:
                partner = "" if hand.partner is None else names[hand.partner]
                called = partner if game.rules.partner else None
                note = bid_note(names[deal.bidder], deal.contract, score.made, called)
            elif hand.jinked:
                note = jink_note(score, Narrator(game.rules, names).side(hand.trick_winners[0]))
            rows.append(ScoreRow(before.hand_number, before.scores, score.scores, note))
    return rows


def hand_sums(scene: Scene, names: Sequence[str]) -> list[list[str]]:
    """Headings, then a row for each side that adds up, left to right, to its new score."""
    assert scene.scored is not None
    score = scene.scored.score
    kinds = _COLUMNS if score.made else _COLUMNS | {"contract": "Set"}
    # What a side that is set took does not count, so only what it goes down by is shown.
    are_set = {line.side for line in score.lines if line.kind == "contract" and not score.made}
    lines = [
        line._replace(kind="contract") if line.side in are_set and line.kind in _TAKEN else line
        for line in score.lines
    ]
    used = {line.kind for line in lines} | {"stake" if scene.rules.pool else "tricks"}
    columns = {kind: title for kind, title in kinds.items() if kind in used}
    rows = [["", "Before", *columns.values(), "Now"]]
    for side, now in enumerate(score.scores):
        own = [line for line in lines if line.side == side]
        points = [sum(line.points for line in own if line.kind == kind) for kind in columns]
        cells = [f"{each:+}" if each else "" for each in points]
        rows.append([side_name(scene, names, side, 22), str(now - sum(points)), *cells, str(now)])
    return rows


def hand_notes(viewer: Viewer) -> Iterator[str]:
    """The sentences that tell how a hand ended, the most important first."""
    scored = viewer.scene.scored
    assert scored is not None
    score, narrator, so_far = scored.score, viewer.narrator, viewer.happenings
    if type(so_far[-1].event) is MatchEnded:
        yield from so_far[-1].told
        if narrator.rules.ending.first_to > 1:
            yield series_sentence(viewer.match.series.wins, narrator.rules, narrator.side)
    yield from verdict_sentences(score)
    yield from narrator.hand_summary(scored)
    yield from dict.fromkeys(
        f"{line.points:+} is for {line_words(line, score, narrator.rules)}."
        for line in score.lines
        if line.kind == "back-to-zero" or (line.kind == "contract" and score.made)
    )
    yield from sets_so_far(score, narrator.rules, narrator.side)
    alike: dict[Firing, list[int]] = {}
    for firing in score.firings:
        alike.setdefault(firing._replace(side=0), []).append(firing.side)
    for firing, sides in alike.items():
        yield firing_sentence(firing, ", ".join(map(narrator.side, sides)), narrator.rules)


def last_trick(viewer: Viewer) -> list[str]:
    names, card = viewer.match.seats.names, viewer.style.card
    cards = ", ".join(f"{names[seat]} {card(it)}" for seat, it in viewer.scene.trick.items())
    told = [each.told for each in viewer.happenings if type(each.event) is TrickWon]
    return [f"Last trick: {cards}.", *told[-1]]


def tricks(viewer: Viewer) -> list[str]:
    """Every trick of this hand, or of the last hand until this one has any."""
    played = [deal for deal in deals(viewer.match.game) if deal.tricks]
    if not played:
        return []
    rules, names = viewer.match.game.rules, viewer.match.seats.names
    narrator = Narrator(rules, names, viewer.style)
    lines = [f"The tricks of hand {played[-1].standing.hand_number}:"]
    for event in played[-1].events:
        told = narrator.tell(event.seen_by(None))
        if type(event) is TrickWon:
            plays = zip(rules.table.starting_with[event.leader], event.cards, strict=True)
            cards = ", ".join(f"{names[seat]} {viewer.style.card(card)}" for seat, card in plays)
            lines.append(f"Trick {len(lines)}: {cards}. {told[0]}")
    return lines


def scores(viewer: Viewer) -> str:
    game, narrator = viewer.match.game, viewer.narrator
    ending, deal = game.rules.ending, deals(game)[-1]
    goal = counted(ending.hands, "hand") if ending.hands else f"to {ending.target}"
    text = f"Scores, playing {goal}: {narrator.scores(game.scores)}."
    if game.rules.pool:
        text += f" The pool holds {game.rules.pool.at_stake(deal.standing)} with these stakes."
    if ending.first_to > 1:
        text += f" {series_sentence(viewer.match.series.wins, narrator.rules, narrator.side)}"
    if deal.tricks:
        sides = [deal.teams.side(trick.winner) for trick in deal.tricks]
        text += f" Tricks: {narrator.scores([*map(sides.count, range(game.rules.sides))])}."
    return text
