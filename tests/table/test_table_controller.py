"""The table's controller, driven as any client would drive it."""

import builtins
import io
import json
import os
import threading
import time
import tomllib
from dataclasses import asdict

import pytest
from internals import (
    LiveMatch,
    MemoryStore,
    Seating,
    Series,
    TableController,
    TableOptions,
    in_words,
    moves,
    named_seats,
)

import fortyfives_rules as ff
from fortyfives_rules.table.match import Autosave
from fortyfives_rules.table.match_files import file_of, new_match, resumed_match
from fortyfives_rules.table.seating import Person

ALONE = named_seats(["human", "standard", "standard", "standard"], ["Mary"])
TWO_PEOPLE = named_seats(["human", "standard", "human", "standard"], ["Mary", "Pat"])
SHORT_SERIES = {"match.hands": 2, "series.first_to": 2}


def first_to_bid(changes=None):
    return ff.Game(ff.load("pei-rec-hall", changes), 1, dealer=3)


def table_of(seats, changes=None, saving=None, *, shared=False, **options):
    """Mary is to bid first. Unless they share a screen, each person has a device."""
    holders = [name if seat in seats.humans else "" for seat, name in enumerate(seats.names)]
    return TableController(
        LiveMatch(Series(first_to_bid(changes)), seats, saving),
        TableOptions(**options),
        None if shared else Seating(set_by="Mary", holders=holders),
    )


def settle(table):
    """Show everything and let the bots move, until a person is wanted. Returns what was shown."""
    shown = [*iter(table.show_next, None)]
    while job := table.bot_job():
        table.finish_bot_job(job, job.run())
        shown += iter(table.show_next, None)
    return shown


def asked(table, seat):
    """The seat's prompt, as a client at the far end of a wire would have it."""
    return json.loads(json.dumps(asdict(table.prompt(seat))))


def first_answer(prompt):
    if prompt.get("suggestion"):
        return prompt["suggestion"]["command"]
    if prompt.get("card_moves"):
        return f"{prompt['card_moves'][0]['verb']} {prompt['card_moves'][0]['cards'][0]}"
    return prompt["options"][0]["command"]


def step(table):
    seat = table.seat_to_ask
    assert table.send(seat, first_answer(asked(table, seat))) is None
    return settle(table)


def play_until(table, prompt_id):
    while asked(table, table.seat_to_ask)["id"] != prompt_id:
        step(table)


def test_a_whole_series_is_played_with_no_file_thread_clock_or_screen(monkeypatch, capsys):
    store, spare = MemoryStore(), MemoryStore()
    table = table_of(ALONE, SHORT_SERIES, Autosave(store, lambda name: spare))
    table.hint_job(0).run()  # The bots read their own numbers once.
    ids = []

    def forbidden(*args, **options):
        raise AssertionError("the controller reached outside itself")

    with monkeypatch.context() as sealed:
        outside = [(builtins, "open"), (io, "open"), (os, "open"), (threading.Thread, "start")]
        for owner, name in [*outside, (time, "sleep"), (time, "time"), (time, "monotonic")]:
            sealed.setattr(owner, name, forbidden)
        opening = asked(table, 0)
        table.send(0, "bid 30")
        settle(table)
        assert "bid 30" in store.text
        table.send(0, "undo")
        assert asked(table, 0) == opening and "bid 30" not in store.text
        hint = table.hint_job(0).run()
        assert hint.text.startswith("Hint: ") and json.dumps(hint)
        while (prompt := asked(table, 0))["id"] != "another-match":
            ids.append(prompt["id"])
            step(table)
        wins, finished = table.match.series.wins, store.text
        step(table)

    assert max(wins) == 2 and ids.count("next-match") == sum(wins) - 1
    assert ids.count("next-hand") >= sum(wins) and {"bid", "discard", "play"} <= {*ids}
    assert store.text == finished and "The match is over" in finished
    assert tomllib.loads(spare.text)["seed"] != 1 and table.match.game.scores == (0, 0)
    assert capsys.readouterr() == ("", "")


def test_everyone_is_shown_each_event_together_and_only_their_own_cards():
    table = table_of(TWO_PEOPLE, {"match.hands": 3})
    game, shown = table.match.game, []
    already = len(game.events)
    while not table.playback.is_over:
        reading = [seat for seat in (0, 2) if asked(table, seat)["id"] == "next-hand"]
        for seat in reading:
            table.send(seat, first_answer(asked(table, seat)))
        shown += settle(table) if reading else step(table)
        if not table.playback.result_for(0):
            assert set(table.playback.viewers[0].scene.hand) == set(game.view(0).hand)
            hidden = [in_words(card) for seat in (1, 2, 3) for card in game.view(seat).hand]
            told = " ".join(
                line for each in table.playback.viewers[0].happenings for line in each.told
            )
            assert not any(card in told for card in hidden)
    for seat in (0, 2, None):
        seen = [each.by_seat[seat] for each in shown]
        assert [it.event for it in seen] == [it.seen_by(seat) for it in game.events[already:]]
        assert [it.moods for it in seen] == [each.by_seat[None].moods for each in shown]
        assert table.playback.viewers[seat].scene.scores == game.scores


def test_a_move_out_of_turn_or_made_twice_is_refused():
    table = table_of(TWO_PEOPLE)
    for seat, why in ((1, "no seat"), (None, "no seat"), (2, "not your turn")):
        with pytest.raises(ff.FortyFivesError, match=why):
            table.send(seat, "pass")
    seen = table.match.version
    table.send(0, "pass", version=seen)
    table.send(0, "undo")
    table.send(2, "allow-undo")
    with pytest.raises(ff.IllegalMoveError, match="moved on"):
        table.send(0, "pass", version=seen)


@pytest.mark.parametrize("seats", [ALONE, TWO_PEOPLE])
def test_a_bots_move_is_dropped_if_an_undo_comes_while_it_thinks(seats):
    table = table_of(seats)
    table.send(0, "pass")
    table.show_next()
    job = table.bot_job()
    table.send(0, "undo")  # Done at once when alone, and otherwise still being asked.
    table.finish_bot_job(job, job.run())
    assert [seat for seat, _ in moves(table.match.game)] == ([] if seats is ALONE else [0])
    assert table.bot_job() is None


def test_a_hint_is_for_the_seat_to_move_and_for_that_move_only():
    table = table_of(TWO_PEOPLE)
    with pytest.raises(ff.FortyFivesError, match="hints are off"):
        table.hint_job(0)
    table.set_hints(True)
    with pytest.raises(ff.IllegalMoveError, match="your turn"):
        table.hint_job(2)
    job = table.hint_job(0)
    table.check(job.version)
    table.send(0, "pass")
    with pytest.raises(ff.IllegalMoveError, match="moved on"):
        table.check(job.version)


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize(
    ("answer", "bid", "news"),
    [(0, None, "Mary took back a move."), (1, "20", "Pat let the move stand.")],
)
def test_an_undo_needs_the_others_consent_on_one_screen_or_many(shared, answer, bid, news):
    table = table_of(TWO_PEOPLE, shared=shared)
    if shared:
        table.send(0, "show-cards")
    table.send(0, "bid 20")
    settle(table)
    table.send(table.seat_to_ask if shared else 0, "undo")
    prompt = asked(table, table.seat_to_ask)
    assert (table.seat_to_ask, table.seat_in_sight) == (2, None)
    assert prompt["text"] == "Mary asks to take back their last move."
    assert asked(table, 0)["text"] == "Waiting for Pat to allow the undo."
    table.send(2, prompt["options"][answer]["command"])
    assert table.playback.viewers[2].scene.bids.get(0) == bid and table.match.news == [news]


def test_a_shared_screen_gives_no_cards_until_they_are_asked_for():
    table = table_of(TWO_PEOPLE, shared=True)
    assert asked(table, 0)["id"] == "hand-over" and table.seat_in_sight is None
    for seat, command in ((0, "pass"), (2, "show-cards")):
        with pytest.raises(ff.IllegalMoveError, match="not your turn"):
            table.send(seat, command)
    table.send(0, "show-cards")
    assert len(asked(table, 0)["hand"]) == 5 and table.seat_in_sight == 0
    table.send(0, "pass")
    assert table.seat_in_sight is None


def test_a_finished_match_stands_and_may_be_reviewed_during_the_next():
    table = table_of(ALONE, SHORT_SERIES)
    with pytest.raises(ff.FortyFivesError, match="waits until the match is over"):
        table.match_to_review()
    play_until(table, "next-match")
    with pytest.raises(ff.IllegalMoveError, match="finished match stands"):
        table.send(0, "undo")
    first = table.match.game
    step(table)
    assert table.match_to_review().series.games == [first] and table.match.game is not first


@pytest.mark.parametrize("is_repeatable", [True, False])
def test_another_match_has_a_secret_seed_unless_it_is_to_be_repeatable(is_repeatable):
    def another_seed():
        table = table_of(ALONE, {"match.hands": 1}, is_repeatable=is_repeatable)
        play_until(table, "another-match")
        step(table)
        return table.match.game.seed

    assert (another_seed() == another_seed()) == is_repeatable


def test_nothing_is_asked_or_shown_until_every_seat_is_taken():
    match = LiveMatch(Series(first_to_bid()), TWO_PEOPLE)
    table = TableController(match, seating=Seating(set_by="Mary", holders=["Mary", "", "", ""]))
    assert asked(table, 0) == {"id": "wait", "text": "", "options": []}
    with pytest.raises(ff.FortyFivesError, match="every seat is taken"):
        table.send(0, "pass")
    table.sit(Person("a phone"), 2, "Zoë")
    assert asked(table, 0)["id"] == "bid" and asked(table, 2)["text"] == "Waiting for Mary."
    assert match.seats.names[2] == "Zoë"


def test_a_store_that_someone_else_edits_is_left_and_the_match_goes_on_in_another():
    store, spare = MemoryStore(), MemoryStore()
    table = table_of(ALONE, saving=Autosave(store, lambda name: spare))
    store.text = "A note"
    table.send(0, "bid 20")
    assert store.text == "A note" and "bid 20" in spare.text


def test_tables_share_nothing_and_every_move_is_saved_to_its_file(tmp_path):
    games = first_to_bid(), ff.Game(ff.load("nova-scotia"), 2)
    tables = [TableController(new_match(game, TWO_PEOPLE)) for game in games]
    for table in tables * 15:
        settle(table)
        step(table)
    for table in tables:
        table.match.close()
        again = resumed_match(file_of(table.match).path, lambda record: record.seats)
        assert (again.game.events, again.seats) == (table.match.game.events, TWO_PEOPLE)
        again.close()


@pytest.mark.parametrize(
    "change",
    [lambda path: path.write_text(f"{path.read_text()}# A note\n"), lambda path: path.chmod(0o444)],
)
def test_a_match_whose_file_is_edited_or_made_read_only_goes_on_in_a_copy(tmp_path, change):
    table = TableController(match := new_match(first_to_bid(), ALONE, tmp_path / "m.toml"))
    step(table)
    change(tmp_path / "m.toml")
    as_left = (tmp_path / "m.toml").read_text()
    step(table)
    step(table)
    match.close()
    copy = file_of(match).path
    assert (tmp_path / "m.toml").read_text() == as_left
    assert ff.load_match(copy).events == match.game.events
    assert sum(str(copy) in news for news in match.news) == 1
