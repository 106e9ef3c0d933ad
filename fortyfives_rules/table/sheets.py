"""The score sheets of a match at the table: one for the hand just played, and one for them all."""

from collections.abc import Iterator, Sequence

from ..engine.events import MatchEnded, TrickWon
from ..engine.game import deals
from ..english.house import firing_sentence
from ..english.narration import line_words, series_sentence, verdict_sentences
from ..english.score_rows import ScoreRow, bid_note
from ..rules.house import Firing
from .captions import side_name
from .room import Room
from .scene import Scene
from .viewer import Viewer


def match_rows(room: Room) -> list[ScoreRow]:
    rows = []
    for deal in deals(room.game):
        if score := deal.score:
            bidder, before, names = deal.bidder, deal.standing, room.seats.names
            bid = "" if bidder is None else bid_note(names[bidder], deal.contract, score.made)
            rows.append(ScoreRow(before.hand_number, before.scores, score.scores, bid))
    return rows


def hand_sums(scene: Scene, names: Sequence[str]) -> list[list[str]]:
    """Headings, then a row for each side that adds up, left to right, to its new score."""
    assert scene.scored is not None
    score = scene.scored.score
    kinds = {"stake": "Stake", "pool": "Pool", "jink": "Jink", "tricks": "Tricks"}
    kinds |= {
        "bonus": "Bonus",
        "partner": "Partner",
        "contract": "Bid" if score.made else "Set",
    }
    kinds |= {"house-rule": "House", "back-to-zero": "To zero"}
    used = {line.kind for line in score.lines} | {"stake" if scene.rules.pool else "tricks"}
    columns = {kind: title for kind, title in kinds.items() if kind in used}
    rows = [["", "Before", *columns.values(), "Now"]]
    for side, now in enumerate(score.scores):
        lines = [line for line in score.lines if line.side == side]
        points = [sum(line.points for line in lines if line.kind == kind) for kind in columns]
        cells = [f"{each:+}" if each else "" for each in points]
        rows.append([side_name(scene, names, side, 22), str(now - sum(points)), *cells, str(now)])
    return rows


def hand_notes(viewer: Viewer) -> Iterator[str]:
    """The most important comes first."""
    scored = viewer.scene.scored
    assert scored is not None
    score, narrator, so_far = scored.score, viewer.narrator, viewer.happenings
    if type(so_far[-1].event) is MatchEnded:
        yield from so_far[-1].told
        if narrator.rules.ending.first_to > 1:
            yield series_sentence(viewer.room.series.wins, narrator.rules, narrator.side)
    yield from verdict_sentences(score)
    yield from narrator.hand_summary(scored)
    yield from dict.fromkeys(
        f"{line.points:+} is for {line_words(line, score, narrator.rules)}."
        for line in score.lines
        if line.kind in ("contract", "back-to-zero")
    )
    alike: dict[Firing, list[int]] = {}
    for firing in score.firings:
        alike.setdefault(firing._replace(side=0), []).append(firing.side)
    for firing, sides in alike.items():
        yield firing_sentence(firing, ", ".join(map(narrator.side, sides)))


def last_trick(viewer: Viewer) -> list[str]:
    names, card = viewer.room.seats.names, viewer.style.card
    cards = ", ".join(f"{names[seat]} {card(it)}" for seat, it in viewer.scene.trick.items())
    told = [each.told for each in viewer.happenings if type(each.event) is TrickWon]
    return [f"Last trick: {cards}.", *told[-1]]
