"""Entering results and taking them back, with no file and no terminal."""

from contextlib import nullcontext
from copy import deepcopy

import pytest
from parties import DeskHistory, ResultChange, TournamentError, enter, party

from fortyfives_rules import RecordError


def desk(event):
    return DeskHistory(lambda: nullcontext(event))


def shown(event, number, scores):
    """A result for a table of round 1, as it stands now."""
    table = deepcopy(event.round(1).table(number))
    return ResultChange(1, table, table.outcome(scores))


def test_undo_goes_back_through_corrections_and_a_new_name():
    event = party("round-robin", 4)
    history, table = desk(event), event.round(1).table(2)
    history.enter(shown(event, 2, [120, 45]))
    history.enter(shown(event, 2, [45, 120]))
    history.rename(table.names[0], "Aces")
    assert history.undo()[0] == 2 and table.winners == ("Aces",)
    history.undo()
    assert table.result is None
    with pytest.raises(TournamentError, match="no result to take back"):
        history.undo()


def test_undo_brings_back_the_card_before():
    event = party("progressive", 4)
    history = desk(event)
    history.hand_in("E1", 18, None)
    history.hand_in("E1", 8, 20)
    history.rename("E1", "Aces")
    history.undo()
    assert event.entrant("Aces").card == (18, 25)


def test_a_result_from_another_desk_is_neither_replaced_nor_undone():
    event = party("round-robin", 4)
    history, table, stale = desk(event), event.round(1).table(1), shown(event, 1, [120, 0])
    history.enter(shown(event, 1, [120, 45]))
    enter(event, 1, table, [5, 120])
    for attempt in (lambda: history.enter(stale), history.undo):
        with pytest.raises(TournamentError, match="another desk"):
            attempt()
    assert table.result.scores == (5, 120)


def test_an_undo_that_could_not_be_saved_is_tried_again():
    event, faults = party("round-robin", 4), []

    def changing():
        if faults:
            raise faults.pop()
        return nullcontext(event)

    history = DeskHistory(changing)
    history.enter(shown(event, 1, [120, 45]))
    history.enter(shown(event, 2, [120, 45]))
    faults.append(RecordError("the file is busy"))
    with pytest.raises(RecordError):
        history.undo()
    history.undo()
    assert [table.number for table in event.round(1).waiting] == [2]
