from ..english.score_rows import ScoreRow, bid_note
from .pad import Pad
from .sheet import Sheet


def pad_rows(pad: Pad, sheet: Sheet) -> list[ScoreRow]:
    """The hands of the match in play."""
    rows = []
    for number, row in enumerate(sheet.this_match(), start=1):
        said, score = row.said, row.score
        bid = "" if score else "not counted"
        if score and said.bidder is not None:
            bid = bid_note(pad.names.side(said.bidder), said.contract, score.made)
        rows.append(ScoreRow(number, row.before.scores, score.scores if score else None, bid))
    return rows
